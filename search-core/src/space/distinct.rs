//! Arrays of different values, numbered by their rank among all such arrays.
//!
//! The first value is the lowest digit, as it is under a range, so the same states lie close in a
//! table. Permutations have a numbering of their own, which is faster and smaller in a bundle.

use std::ops::Range;

use super::permutations::{ABOVE, ASCENDING, LONGEST, select};
use super::{Axis, Blame, Field, Within};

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
impl<const N: usize> Within<[u8; N]> for Distinct {
    #[inline(always)]
    fn axis(&self) -> Axis {
        let Range { start, end } = self.0;
        let leaves = Axis::with_leaves(end.saturating_sub(start).into());
        Axis { distinct_from: Some(start), ..leaves }.of_field::<[u8; N]>()
    }
}

#[inline]
pub(super) fn count(len: usize, leaves: u64) -> u64 {
    let least = if len > LONGEST { u64::MAX } else { 1 };
    (0..len as u64).fold(least, |count, at| count.saturating_mul(leaves.saturating_sub(at)))
}

/// Each digit of a rank counts the values below one value that no later place holds.
#[inline(always)]
pub(super) fn rank<T: Field, B: Blame, const N: usize>(
    array: &[T; N],
    first: u8,
    leaves: u64,
) -> Result<u64, B> {
    let mut values = [0; N];
    for (value, byte) in values.iter_mut().zip(array) {
        // Every byte passes, so this costs no test.
        *value = (byte.number(&Axis::with_leaves(256))? as u8).wrapping_sub(first);
    }
    let rank = if N > LONGEST || N as u64 > leaves {
        stray(&values, leaves).is_none().then_some(0)
    } else if leaves > LONGEST as u64 {
        rank_by_pairs(values, leaves)
    } else {
        rank_by_nibbles(values, leaves)
    };
    rank.ok_or_else(|| {
        B::outside(|| {
            let value = stray(&values, leaves).unwrap_or_default();
            let fault = if u64::from(value) < leaves { "repeated" } else { "outside" };
            let (value, end) = (value.wrapping_add(first), u64::from(first) + leaves);
            format!("it must hold different values of {first}..{end}, and {value} is {fault}")
        })
    })
}

/// The first value that is repeated or too large.
fn stray(values: &[u8], leaves: u64) -> Option<u8> {
    let mut seen = [false; 256];
    let mut is_repeated = |value: u8| std::mem::replace(&mut seen[usize::from(value)], true);
    values.iter().copied().find(|&value| u64::from(value) >= leaves || is_repeated(value))
}

#[inline(always)]
fn rank_by_pairs<const N: usize>(values: [u8; N], leaves: u64) -> Option<u64> {
    let (mut rank, mut is_stray) = (0_u64, false);
    for used in 0..N {
        let value = values[N - 1 - used];
        let mut digit = u64::from(value);
        is_stray |= digit >= leaves;
        for &later in &values[N - used..] {
            digit = digit.wrapping_sub((later < value).into());
            is_stray |= later == value;
        }
        rank = rank.wrapping_mul(leaves - used as u64).wrapping_add(digit);
    }
    (!is_stray).then_some(rank)
}

#[inline(always)]
fn rank_by_nibbles<const N: usize>(values: [u8; N], leaves: u64) -> Option<u64> {
    // Nibble `v` counts the unused values below `v`.
    let (mut rank, mut below) = (0, ASCENDING);
    for used in 0..N {
        let value = values[N - 1 - used];
        rank = rank * (leaves - used as u64) + (below.wrapping_shr(4 * u32::from(value)) & 0xF);
        below = below.wrapping_sub(ABOVE[usize::from(value)]);
    }
    // Nibble `v + 1` of `uses` counts `v`. The top nibble of `taken` counts all but the 15s.
    let taken = ASCENDING.wrapping_sub(below);
    let uses = taken.wrapping_sub(taken << 4);
    let allowed = ABOVE[0] - ABOVE[leaves.min(15) as usize];
    (uses & !allowed == 0 && (taken >> 60) + leaves / 16 >= N as u64).then_some(rank)
}

#[inline(always)]
pub(super) fn unrank<const N: usize>(mut rank: u64, first: u8, leaves: u64) -> [u64; N] {
    // These are in the order in which they were ranked, which is last first.
    let mut values = [0; N];
    for used in (0..N).rev() {
        let base = leaves - used as u64;
        (values[used], rank) = (rank % base, rank / base);
    }
    if leaves > LONGEST as u64 {
        for used in (0..N).rev() {
            for next in used + 1..N {
                values[next] += u64::from(values[next] >= values[used]);
            }
        }
    } else {
        values = select(values);
    }
    std::array::from_fn(|at| values[N - 1 - at] + u64::from(first))
}
