//! One bit for each numbered state, for the engines whose first visit to a state is the cheapest.

use super::{Relaxed, Store};
use crate::cost::Keyed;
use crate::error::Outcome;
use crate::limits::Budget;
use crate::problem::Problem;

/// It keeps no costs, so every label reads as zero.
impl<S, L: Keyed> Store<S, L> for [u64] {
    #[inline(always)]
    fn place(&self, problem: &impl Problem<State = S>, state: &S) -> Option<u64> {
        problem.number(state)
    }

    #[inline(always)]
    fn get(&self, problem: &impl Problem<State = S>, state: &S) -> Option<L> {
        is_marked(self, problem.number(state)?).then(|| L::from_key(L::ZERO_KEY))
    }

    #[inline(always)]
    fn relax(
        &mut self,
        problem: &impl Problem<State = S>,
        (state, number): (&S, u64),
        _: L,
        _: &mut Budget<'_>,
    ) -> Outcome<Relaxed> {
        if is_marked(self, number) || !problem.is_valid(state) {
            return Ok(Relaxed::Refused);
        }
        mark(self, number);
        Ok(Relaxed::New)
    }
}

#[inline(always)]
pub(crate) fn is_marked(bits: &[u64], number: u64) -> bool {
    bits[(number / 64) as usize] >> (number % 64) & 1 == 1
}

/// Sets a bit, and says without a branch whether it was clear.
#[inline(always)]
pub(crate) fn mark(bits: &mut [u64], number: u64) -> bool {
    let was_clear = !is_marked(bits, number);
    bits[(number / 64) as usize] |= 1 << (number % 64);
    was_clear
}

/// The places of a word's set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}
