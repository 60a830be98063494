//! Permutations, numbered by their rank in dictionary order.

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

#[diagnostic::do_not_recommend]
impl<const N: usize> Within<[u8; N]> for Permutations {
    #[inline(always)]
    fn axis(&self) -> Axis {
        Axis { permutation: true, ..Axis::with_leaves(N as u64) }.of_field::<[u8; N]>()
    }
}

/// The longest permutation that is ranked: a nibble a value. No table could hold 17! states.
pub(super) const LONGEST: usize = 16;
/// Nibble `v` holds `v`.
pub(super) const ASCENDING: u64 = 0xFEDC_BA98_7654_3210;

/// For each value, a 1 in every nibble above its own. A value without a nibble spoils nibble 0.
pub(super) const ABOVE: &[u64; 256] = &{
    let (mut above, mut value) = ([1; 256], 0);
    while value < LONGEST {
        above[value] = 0x1111_1111_1111_1110 << (4 * value);
        value += 1;
    }
    above
};

#[inline]
pub(super) fn count(len: usize) -> u64 {
    if len > LONGEST { u64::MAX } else { (1..=len as u64).product() }
}

#[inline(always)]
pub(super) fn rank<T: Field, B: Blame, const N: usize>(values: &[T; N]) -> Result<u64, B> {
    let refused = || B::outside(|| format!("it does not hold each of 0..{N} once"));
    // Every byte passes, so this costs no test. A value that is too large leaves another one
    // unused.
    let axis = &Axis::with_leaves(256);
    if N > LONGEST {
        let mut seen = [false; 256];
        for value in values {
            seen[value.number(axis)? as usize] = true;
        }
        return if seen.iter().take_while(|&&it| it).count() == N { Ok(0) } else { Err(refused()) };
    }
    // Nibble `v` counts the unused values below `v`, which needs no `count_ones`.
    let without = |below: u64, value: u64| below.wrapping_sub(ABOVE[value as usize]);
    let (mut rank, mut below) = (0, ASCENDING);
    for (at, value) in values.iter().enumerate() {
        let value = value.number(axis)?;
        rank = rank * (N - at) as u64 + (below.wrapping_shr(4 * value as u32) & 0xF);
        below = without(below, value);
    }
    // Only taking each value once leaves this word.
    if below == (0..N as u64).fold(ASCENDING, without) { Ok(rank) } else { Err(refused()) }
}

#[inline(always)]
#[allow(clippy::range_plus_one)]
pub(super) fn unrank<const N: usize>(mut rank: u64) -> [u64; N] {
    // Plain loops of a constant length are unrolled, and each division becomes a multiplication.
    let mut values = [0; N];
    for base in 1..N + 1 {
        values[N - base] = rank % base as u64;
        rank /= base as u64;
    }
    select(values)
}

/// Turns each digit into the value that has so many unused ones below it.
#[inline(always)]
pub(super) fn select<const N: usize>(mut values: [u64; N]) -> [u64; N] {
    let mut unused = ASCENDING;
    for value in &mut values {
        let (shift, lower) = (4 * *value, (1 << (4 * *value)) - 1);
        *value = unused >> shift & 0xF;
        unused = unused & lower | unused >> 4 & !lower;
    }
    values
}
