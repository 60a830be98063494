//! The results of moves, between a store's two tests.

use crate::budget::Budget;
use crate::error::Outcome;
use crate::store::Store;

/// The result of a move that has passed [`Store::screen`].
pub(super) struct Candidate<S, X> {
    pub state: S,
    pub place: u64,
    /// What the engine will need if the store takes it.
    pub with: X,
}

/// Room for a batch of candidates. The engine counts the filled slots itself, in a register.
///
/// It writes every result into the next slot, and counts only those that passed, so that the
/// processor has no branch to mispredict.
pub(super) type Slots<S, X> = [Option<Candidate<S, X>>];

/// An engine expands no further state into a batch that has this many candidates.
pub(super) const ENOUGH: usize = 24;

/// Gives an engine its slots, before its first batch.
#[inline]
pub(super) fn provide<T>(slots: &mut Vec<Option<T>>, budget: &mut Budget<'_>) -> Outcome {
    if slots.is_empty() {
        let len = budget.first_capacity::<Option<T>>(16 << 10).min(ENOUGH + 8);
        budget.reserve(slots, len)?;
        slots.resize_with(len, || None);
    }
    Ok(())
}

/// Takes the candidates out of their slots, once the store has begun to load their places.
#[inline(always)]
pub(super) fn drain<'a, S, X, L, T: Store<S, L>>(
    slots: &'a mut Slots<S, X>,
    store: &T,
) -> impl Iterator<Item = Candidate<S, X>> + use<'a, S, X, L, T> {
    store.prefetch(slots.iter().flatten().map(|candidate| candidate.place));
    slots.iter_mut().map_while(Option::take)
}
