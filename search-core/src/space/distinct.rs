//! Arrays of different values, numbered by their rank in dictionary order.

use std::ops::Range;

use super::{Axis, Blame, Field, Within};

/// Bounds a `[u8; N]` that holds each of `0..N` once, so that it has `N!` values, not `N^N`.
///
/// ```
/// use search_core::prelude::*;
///
/// #[derive(SearchSpace, Clone, PartialEq, Eq, Hash)]
/// struct Pancakes(#[within(Permutations)] [u8; 5]);
///
/// #[moves]
/// impl Pancakes {
///     #[step(cost = 1)]
///     fn flip(mut self, #[each(2..=5)] top: usize) -> Self {
///         self.0[..top].reverse();
///         self
///     }
/// }
///
/// assert_eq!(Pancakes([0, 1, 2, 3, 4]).search().distances()?.len(), 120);
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Permutations;

/// Bounds a `[u8; K]` that holds `K` different values of a range, such as the cells of some tiles.
/// Seven of `0..16` have `16!/9!` values, not `16^7`.
///
/// ```
/// use search_core::Distinct;
/// use search_core::prelude::*;
///
/// #[derive(SearchSpace, Clone, PartialEq, Eq, Hash)]
/// struct Parked(#[within(Distinct(1..6))] [u8; 3]);
///
/// #[moves]
/// impl Parked {
///     // A move to a bay that is taken leaves the bounds, and is dropped.
///     #[step(cost = 1)]
///     fn drive(mut self, #[each(0..3)] car: usize, #[each(1..6)] bay: u8) -> Self {
///         self.0[car] = bay;
///         self
///     }
/// }
///
/// assert_eq!(Parked([1, 2, 3]).search().distances()?.len(), 5 * 4 * 3);
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Distinct(pub Range<u8>);

#[diagnostic::do_not_recommend]
impl<const N: usize> Within<[u8; N]> for Permutations {
    #[inline(always)]
    fn axis(&self) -> Axis {
        Axis { distinct: true, ..Axis::with_leaves(N as u64) }.of_field::<[u8; N]>()
    }
}

#[diagnostic::do_not_recommend]
impl<const N: usize> Within<[u8; N]> for Distinct {
    #[inline(always)]
    fn axis(&self) -> Axis {
        let (first, leaves) = (self.0.start.into(), self.0.end.saturating_sub(self.0.start).into());
        Axis { distinct: true, first, ..Axis::with_leaves(leaves) }.of_field::<[u8; N]>()
    }
}

/// How many nibbles a word has. No longer array is ranked: no table could hold 17! states.
const NIBBLES: usize = 16;
/// Nibble `v` holds `v`.
const ASCENDING: u64 = 0xFEDC_BA98_7654_3210;

/// For each value, a 1 in every nibble above its own. A value without a nibble spoils nibble 0.
const ABOVE: &[u64; 256] = &{
    let (mut above, mut value) = ([1; 256], 0);
    while value < NIBBLES {
        above[value] = 0x1111_1111_1111_1110 << (4 * value);
        value += 1;
    }
    above
};

#[inline]
pub(super) fn count(len: usize, leaves: u64) -> u64 {
    let least = if len > NIBBLES { u64::MAX } else { 1 };
    (0..len as u64).fold(least, |count, at| count.saturating_mul(leaves.saturating_sub(at)))
}

#[inline(always)]
pub(super) fn rank<T: Field, B: Blame, const N: usize>(
    array: &[T; N],
    axis: &Axis,
) -> Result<u64, B> {
    let (first, leaves, mut values) = (axis.first as u8, axis.leaves, [0; N]);
    for (value, byte) in values.iter_mut().zip(array) {
        // Every byte passes, so this costs no test.
        *value = (byte.number(&Axis::with_leaves(256))? as u8).wrapping_sub(first);
    }
    // A permutation gets a copy of the code in which every base is a constant.
    let rank = if leaves == N as u64 { rank_of(values, N as u64) } else { rank_of(values, leaves) };
    rank.ok_or_else(|| {
        B::outside(|| {
            let at = stray(&values, leaves).unwrap_or(0);
            let fault = if u64::from(values[at]) < leaves { "repeated" } else { "outside" };
            let (value, end) = (values[at].wrapping_add(first), u64::from(first) + leaves);
            format!("it must hold different values of {first}..{end}, and {value} is {fault}")
        })
    })
}

/// The place of the first value that is repeated or too large.
#[inline]
fn stray(values: &[u8], leaves: u64) -> Option<usize> {
    let mut seen = [false; 256];
    values.iter().position(|&it| {
        u64::from(it) >= leaves || std::mem::replace(&mut seen[usize::from(it)], true)
    })
}

/// Each digit of a rank counts the unused values below one value.
#[inline(always)]
fn rank_of<const N: usize>(values: [u8; N], leaves: u64) -> Option<u64> {
    if N > NIBBLES || N as u64 > leaves {
        return stray(&values, leaves).is_none().then_some(0);
    }
    let mut rank = 0_u64;
    if leaves > NIBBLES as u64 {
        let mut is_stray = false;
        for (at, &value) in values.iter().enumerate() {
            let mut digit = u64::from(value);
            is_stray |= digit >= leaves;
            for &earlier in &values[..at] {
                digit = digit.wrapping_sub((earlier < value).into());
                is_stray |= earlier == value;
            }
            rank = rank.wrapping_mul(leaves - at as u64).wrapping_add(digit);
        }
        return (!is_stray).then_some(rank);
    }
    // Nibble `v` counts the unused values below `v`, which needs no `count_ones`.
    let without = |below: u64, value: u8| below.wrapping_sub(ABOVE[usize::from(value)]);
    let (mut below, mut bits, mut sum, mut all) = (ASCENDING, 0, 0, 0);
    for (at, &value) in values.iter().enumerate() {
        rank = rank * (leaves - at as u64) + (below.wrapping_shr(4 * u32::from(value)) & 0xF);
        below = without(below, value);
        let bit = 1_u32.wrapping_shl(value.into());
        (bits, sum, all) = (bits | bit, bit.wrapping_add(sum), all | value);
    }
    let is_inside = if leaves == N as u64 {
        // Only taking each value once leaves this word.
        below == (0..N as u8).fold(ASCENDING, without)
    } else {
        // A repeated bit carries.
        bits == sum && bits >> leaves == 0 && usize::from(all) < NIBBLES
    };
    is_inside.then_some(rank)
}

#[inline(always)]
pub(super) fn unrank<const N: usize>(rank: u64, leaves: u64) -> [u64; N] {
    if leaves == N as u64 { values_of(rank, N as u64) } else { values_of(rank, leaves) }
}

#[inline(always)]
fn values_of<const N: usize>(mut rank: u64, leaves: u64) -> [u64; N] {
    // Plain loops of a constant length are unrolled, and each division by a constant becomes a
    // multiplication.
    let mut values = [0; N];
    for later in 0..N {
        let at = N - 1 - later;
        values[at] = rank % (leaves - at as u64);
        rank /= leaves - at as u64;
    }
    if leaves > NIBBLES as u64 {
        for at in (0..N).rev() {
            for later in at + 1..N {
                values[later] += u64::from(values[later] >= values[at]);
            }
        }
        return values;
    }
    let mut unused = ASCENDING;
    for value in &mut values {
        let (shift, lower) = (4 * *value, (1 << (4 * *value)) - 1);
        *value = unused >> shift & 0xF;
        unused = unused & lower | unused >> 4 & !lower;
    }
    values
}
