//! The custom costs that come with the library.

use std::cmp::Ordering;
use std::fmt::{self, Debug, Display};

use super::CustomCost;

/// A cost under which a path costs as much as its dearest step. `T` is an unsigned integer.
///
/// ```
/// use search_core::{Bottleneck, prelude::*};
///
/// #[derive(SearchSpace, Clone, PartialEq, Eq, Hash)]
/// struct Camp(#[within(0..=3)] u32);
///
/// #[moves(cost_type = Bottleneck<u32>)]
/// impl Camp {
///     #[step(cost = ..)]
///     fn march(&self, #[each(1..=3)] miles: u32) -> (Self, Bottleneck<u32>) {
///         (Self(self.0 + miles), Bottleneck(miles))
///     }
/// }
///
/// assert_eq!(Camp(0).search().to(Camp(3)).cost()?, Some(Bottleneck(1)));
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bottleneck<T>(pub T);

impl<T: Display> Display for Bottleneck<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

macro_rules! bottlenecks {
    ($($integer:ty)*) => {$(
        #[allow(clippy::cast_lossless)]
        impl CustomCost for Bottleneck<$integer> {
            const ZERO: Self = Self(0);
            const __MAX_KEY: Option<u64> =
                if <$integer>::BITS <= 64 { Some(<$integer>::MAX as u64) } else { None };

            #[inline(always)]
            fn extend(self, step: Self) -> Option<Self> {
                Some(Self(self.0.max(step.0)))
            }
            #[inline]
            fn to_f64(self) -> f64 {
                self.0 as f64
            }
            #[inline(always)]
            fn __to_key(self) -> u64 {
                Self::__MAX_KEY.map_or(0, |_| self.0 as u64)
            }
            #[inline(always)]
            fn __from_key(key: u64) -> Self {
                Self(Self::__MAX_KEY.map_or(0, |_| key as $integer))
            }
        }
    )*};
}
bottlenecks!(u8 u16 u32 u64 u128 usize);

/// Two integer costs that both add up, of which the second breaks ties in the first.
///
/// The second part of a step may be negative if the first is positive, which is how to prefer the
/// path that gains the most.
///
/// ```
/// use search_core::{Lex, prelude::*};
///
/// #[derive(SearchSpace, Clone, PartialEq, Eq, Hash)]
/// struct Camp(#[within(0..=3)] u32);
///
/// #[moves(cost_type = Lex<u32, i32>)]
/// impl Camp {
///     #[step(cost = ..)]
///     fn march(&self, #[each(1..=3)] miles: u32) -> (Self, Lex<u32, i32>) {
///         (Self(self.0 + miles), Lex(miles, -1))
///     }
/// }
///
/// assert_eq!(Camp(0).search().to(Camp(3)).cost()?, Some(Lex(3, -3)));
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Lex<A, B>(pub A, pub B);

impl<A: Ord, B: Ord> Ord for Lex<A, B> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (&self.0, &self.1).cmp(&(&other.0, &other.1))
    }
}

/// The derived comparisons branch, and a heap mispredicts every other one.
impl<A: Ord, B: Ord> PartialOrd for Lex<A, B> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    #[inline(always)]
    fn lt(&self, other: &Self) -> bool {
        !other.le(self)
    }

    #[inline(always)]
    fn le(&self, other: &Self) -> bool {
        (self.0 < other.0) | ((self.0 == other.0) & (self.1 <= other.1))
    }
}

impl<A: Display, B: Display> Display for Lex<A, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("({}, {})", self.0, self.1))
    }
}

impl<A: Integer, B: Integer> CustomCost for Lex<A, B> {
    const ZERO: Self = Self(A::NOUGHT, B::NOUGHT);

    #[inline(always)]
    fn extend(self, step: Self) -> Option<Self> {
        Some(Self(self.0.plus(step.0)?, self.1.plus(step.1)?))
    }

    #[inline]
    fn to_f64(self) -> f64 {
        self.0.float()
    }
}

/// A primitive integer.
pub trait Integer: Copy + Ord + Debug + Display + Send + Sync + 'static {
    const NOUGHT: Self;

    fn plus(self, other: Self) -> Option<Self>;
    fn float(self) -> f64;
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        #[allow(clippy::cast_lossless)]
        impl Integer for $integer {
            const NOUGHT: Self = 0;

            #[inline(always)]
            fn plus(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }
            #[inline]
            fn float(self) -> f64 {
                self as f64
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
