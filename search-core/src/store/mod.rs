//! What a search knows of each state.
//!
//! A [`Table`] owns that knowledge, in hashed or in flat form. An engine is lent the form in use as
//! a [`Store`], so its loop never asks which one it has.

mod cells;
mod flat;
mod hashed;
mod hasher;
mod table;
mod trail;

pub(crate) use cells::{Cell, Cells, Width};
pub(crate) use flat::{Labels, Marks};
pub(crate) use hashed::Hashed;
pub(crate) use hasher::StateHash;
pub(crate) use table::{Layout, Table};
pub(crate) use trail::{Link, Parent, route};

use crate::budget::Budget;
use crate::cost::{Key, Keyed};
use crate::error::Outcome;
use crate::problem::Problem;

/// Keeps a label for each visited state: its least known cost, or `()` where no cost is needed.
///
/// The result of a move is tested in two steps. `screen` is inlined into every move, and avoids the
/// branches that a processor cannot predict. `record` then decides on the results that passed, a
/// batch at a time, so that their cache misses overlap.
pub(crate) trait Store<S, L> {
    /// The state's place in the store, and whether `record` needs to see it. With `ties`, that
    /// includes a state whose label is equal. `None` refuses the state outright.
    fn screen(
        &mut self,
        problem: &impl Problem<State = S>,
        state: &S,
        label: L,
        ties: bool,
    ) -> Option<(u64, bool)>;

    /// Starts to load what `record` will read at these places.
    #[inline(always)]
    fn prefetch(&self, _places: impl Iterator<Item = u64>) {}

    /// Labels a screened state if it is valid, and new or known by a label whose key is more than
    /// `margin` greater.
    fn record(
        &mut self,
        problem: &impl Problem<State = S>,
        candidate: (&S, u64),
        label: L,
        margin: Key,
        budget: &mut Budget<'_>,
    ) -> Outcome<Recorded>;

    /// Labels valid, new states that are known by their numbers.
    #[cfg(not(omit = "shift_kernel"))]
    fn record_numbered(
        &mut self,
        problem: &impl Problem<State = S>,
        numbers: impl Iterator<Item = u64>,
        label: L,
        budget: &mut Budget<'_>,
    ) -> Outcome
    where
        S: crate::SearchSpace,
        L: Copy,
    {
        for state in numbers.map(|number| problem.bounds().state(number)) {
            if let Some((place, _)) = self.screen(problem, &state, label, false) {
                self.record(problem, (&state, place), label, 0, budget)?;
            }
        }
        Ok(())
    }

    /// Whether a state that was recorded with `label` has had a lower one since.
    fn is_stale(&self, problem: &impl Problem<State = S>, state: &S, label: L) -> bool;
}

/// What [`Store::record`] made of a state.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Recorded {
    New,
    Lowered,
    /// It has this very label already.
    Tied,
    Refused,
}

impl Recorded {
    /// What becomes of a state that has the label `known`, and is offered `label`.
    #[inline(always)]
    fn compare<L: Keyed>(known: L, label: L, margin: Key) -> Self {
        if label < known && (margin == 0 || known.to_key() - label.to_key() > margin) {
            Self::Lowered
        } else if label == known {
            Self::Tied
        } else {
            Self::Refused
        }
    }
}

/// What a store may keep of a cost `C`: the cost itself, or nothing.
pub(crate) trait Label<C>: Keyed {
    fn of(cost: C) -> Self;
}

impl<C: crate::cost::Cost> Label<C> for C {
    #[inline(always)]
    fn of(cost: C) -> Self {
        cost
    }
}

impl<C> Label<C> for () {
    #[inline(always)]
    fn of(_: C) {}
}

impl Keyed for () {
    #[inline(always)]
    fn to_key(self) -> Key {
        0
    }

    #[inline(always)]
    fn from_key(_: Key) {}
}
