//! What a search knows of each state.
//!
//! A [`Table`] owns that knowledge, in hashed or in flat form. An engine is lent the form in use as
//! a [`Store`], so its loop never asks which one it has.

#[cfg(debug_assertions)]
mod any;
mod arcs;
mod cells;
mod flat;
mod hashed;
mod hasher;
#[cfg(omit = "engine_kernel")]
mod plain;
#[cfg(all(omit = "engine_kernel", omit = "hashing_kernel"))]
mod plain_hashed;
mod table;
mod touched;
mod trail;
mod two_bits;

#[cfg(debug_assertions)]
pub(crate) use any::AnyStore;
pub(crate) use arcs::{Arc, Arcs};
pub(crate) use cells::{Cell, Cells, Width};
pub(crate) use flat::{Labels, Marks, Values};
pub(crate) use hashed::Hashed;
pub(crate) use hasher::StateHash;
#[cfg(omit = "engine_kernel")]
pub(crate) use plain::PlainTable;
pub(crate) use table::{Layout, Table};
pub(crate) use touched::Touched;
pub(crate) use trail::{Link, Parent, parent, route};
#[cfg(feature = "__cluster")]
pub(crate) use two_bits::BLOCK;
pub(crate) use two_bits::TwoBits;
#[cfg(feature = "rayon")]
pub(crate) use two_bits::atomic_words;

use crate::budget::Budget;
use crate::cost::{Key, Keyed};
use crate::error::Outcome;
use crate::problem::Problem;

/// The table that a finished search leaves to its answer.
#[cfg(not(omit = "engine_kernel"))]
pub(crate) type Finished<S, L> = Table<S, L>;
#[cfg(omit = "engine_kernel")]
pub(crate) type Finished<S, L> = PlainTable<S, L>;

/// Keeps a label for each visited state: its least known cost, or `()` where no cost is needed.
pub(crate) trait Store<S, L: Copy> {
    /// Where a state belongs in the store. `None` says that no move may enter it.
    fn place(&self, problem: &impl Problem<State = S>, state: &S) -> Option<u64>;

    /// Labels a state if a move may enter it, and it is new or known by a label whose key is more
    /// than `margin` greater.
    #[inline(always)]
    fn relax(
        &mut self,
        problem: &impl Problem<State = S>,
        state: &S,
        label: L,
        margin: Key,
        budget: &mut Budget<'_>,
    ) -> Outcome<Recorded> {
        match self.place(problem, state) {
            Some(place) => self.relax_at(problem, (state, place), label, margin, budget),
            None => Ok(Recorded::Refused),
        }
    }

    /// The same for a state whose place is known.
    fn relax_at(
        &mut self,
        problem: &impl Problem<State = S>,
        placed: (&S, u64),
        label: L,
        margin: Key,
        budget: &mut Budget<'_>,
    ) -> Outcome<Recorded>;

    /// Whether `relax` is sure to refuse a state at every cost from `label` up.
    fn is_closed(&self, problem: &impl Problem<State = S>, state: &S, label: L) -> bool;

    /// Whether a result of 0-1 BFS is worth keeping. A store may note one that `is_paid`, and then
    /// refuse all further moves to it but the free ones.
    #[inline(always)]
    fn wants(&mut self, problem: &impl Problem<State = S>, state: &S, now: L, _paid: bool) -> bool {
        !self.is_closed(problem, state, now)
    }

    /// Whether it has `claim` and `confirm`, which together do for a layer what `relax_at` does.
    #[inline(always)]
    fn takes_claims(&self) -> bool {
        false
    }

    /// Whether the state at a place is unvisited, found without a branch. It counts as visited from
    /// now on, unless the move is `paid`: that is treated as in `wants`.
    fn claim(&mut self, _place: u64, _label: L, _paid: bool) -> bool {
        false
    }

    /// Must follow each successful claim. `is_valid` is `None` for a paid move.
    fn confirm(&mut self, _: &impl Problem<State = S>, _: &S, _: L, _is_valid: Option<bool>) {}

    /// Whether a state's neighbours lie so far apart in it that `prefetch` pays.
    #[inline(always)]
    fn is_scattered(&self) -> bool {
        false
    }

    /// Loads what `relax_at` will read at these places, so that their cache misses overlap.
    fn prefetch(&self, _places: impl Iterator<Item = u64>) {}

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
    {
        for state in numbers.map(|number| problem.bounds().state(number)) {
            self.relax(problem, &state, label, 0, budget)?;
        }
        Ok(())
    }

    /// Whether a state that was recorded with `label` has had a lower one since.
    fn is_stale(&self, problem: &impl Problem<State = S>, state: &S, label: L) -> bool;
}

/// What [`Store::relax`] made of a state.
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

/// What a cell holds of a label. Signed keys lie far from 0, so they count from the key `base`.
#[inline(always)]
fn cell_key<L: Keyed>(label: L, base: Key) -> Key {
    label.to_key() - if L::ZERO_KEY == 0 { 0 } else { base }
}

impl Keyed for () {
    #[inline(always)]
    fn to_key(self) -> Key {
        0
    }

    #[inline(always)]
    fn from_key(_: Key) {}
}
