//! Ranges of integers and characters as bounds.

use std::fmt::Debug;
use std::ops::{self, Bound, RangeBounds};

use super::{Axis, Blame, Field, Holds, Is, Within};
use crate::error::rare;

/// An integer or a character, as its place among the `u128`s.
///
/// The low 64 bits of two ordinals differ by as much as the values do.
pub trait Ordinal: Copy + Debug {
    const ENDS: [Self; 2];

    fn ordinal(self) -> u128;
    fn from_ordinal(ordinal: u128) -> Self;
}

#[inline(always)]
fn range_axis<F: Field, T: Ordinal>(range: &impl RangeBounds<T>) -> Axis {
    let [min, max] = T::ENDS;
    let first = match range.start_bound() {
        Bound::Included(start) => start.ordinal(),
        _ => min.ordinal(),
    };
    let (end, is_open) = match range.end_bound() {
        Bound::Included(last) => (last.ordinal(), false),
        Bound::Excluded(end) => (end.ordinal(), true),
        Bound::Unbounded => (max.ordinal(), false),
    };
    // For `0..end` this comes to `end` itself, so a loop can evaluate it again for nothing.
    let gap = u64::try_from(end.saturating_sub(first)).unwrap_or(u64::MAX);
    let leaves = if is_open { gap } else { gap.saturating_add((first <= end).into()) };
    let (last, is_whole_word) = (end.wrapping_sub(is_open.into()), !is_open && gap == u64::MAX);
    let axis = Axis { first, last, is_whole_word, ..Axis::with_leaves(leaves) };
    axis.of_field::<F>()
}

macro_rules! ranges {
    ($($range:ident)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<F: Holds<Leaf: Is<T>>, T: Ordinal> Within<F> for ops::$range<T> {
            #[inline(always)]
            fn axis(&self) -> Axis {
                range_axis::<F, T>(self)
            }
        }
    )*};
}
ranges!(Range RangeInclusive RangeFrom RangeTo RangeToInclusive);

#[diagnostic::do_not_recommend]
impl<F: Holds<Leaf: Ordinal>> Within<F> for ops::RangeFull {
    #[inline(always)]
    fn axis(&self) -> Axis {
        range_axis::<F, F::Leaf>(self)
    }
}

#[inline(always)]
fn number_in_range<T: Ordinal, B: Blame>(value: T, axis: &Axis) -> Result<u64, B> {
    let ordinal = value.ordinal();
    let number = (ordinal as u64).wrapping_sub(axis.first as u64);
    // One comparison settles it, except where `leaves` has saturated.
    let is_inside = match size_of::<T>() {
        0..8 => number < axis.leaves,
        8 => {
            number < axis.leaves || {
                rare();
                axis.is_whole_word
            }
        }
        _ => axis.leaves > 0 && axis.first <= ordinal && ordinal <= axis.last,
    };
    if is_inside {
        return Ok(number);
    }
    Err(B::outside(|| {
        if axis.leaves == 0 {
            return format!("{value:?} is not in its range, which is empty");
        }
        let [first, last] = [axis.first, axis.last].map(T::from_ordinal);
        format!("{value:?} is not in {first:?}..={last:?}")
    }))
}

macro_rules! leaves {
    ($($leaf:ty)*) => {$(
        impl Field for $leaf {
            #[inline(always)]
            fn number<B: Blame>(&self, axis: &Axis) -> Result<u64, B> {
                number_in_range(*self, axis)
            }

            #[inline]
            fn decode(number: u64, axis: &Axis) -> Self {
                Self::from_ordinal(axis.first + u128::from(number))
            }
        }

        impl Holds for $leaf {
            type Leaf = Self;
        }
    )*};
}

/// Flipping the top bit of a signed number puts the negative ones first.
macro_rules! integers {
    ($flip:expr; $($integer:ty)*) => {$(
        #[allow(clippy::cast_lossless)]
        impl Ordinal for $integer {
            const ENDS: [Self; 2] = [Self::MIN, Self::MAX];

            #[inline(always)]
            fn ordinal(self) -> u128 {
                self as u128 ^ $flip
            }

            #[inline]
            fn from_ordinal(ordinal: u128) -> Self {
                (ordinal ^ $flip) as Self
            }
        }
        leaves!($integer);
    )*};
}
integers!(0; u8 u16 u32 u64 u128 usize);
integers!(1 << 127; i8 i16 i32 i64 i128 isize);

impl Ordinal for char {
    const ENDS: [Self; 2] = [Self::MIN, Self::MAX];

    #[inline(always)]
    fn ordinal(self) -> u128 {
        self.into()
    }

    fn from_ordinal(ordinal: u128) -> Self {
        // Only the last value of a range that ends just after the surrogates lands among them.
        Self::from_u32(ordinal as u32).unwrap_or('\u{D7FF}')
    }
}
leaves!(char);
