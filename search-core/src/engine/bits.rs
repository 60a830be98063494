//! Words as small sets, which let a loop note its finds without branching.

/// The finds that one word holds.
pub(super) const BITS: usize = u64::BITS as usize;

/// The places of a word's set bits.
#[inline(always)]
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}
