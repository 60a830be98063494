//! What a search knows of each state.

mod arcs;
mod cells;
mod hashed;
mod hasher;
mod index;
mod marks;
mod slots;
mod stamps;
mod table;
mod trail;
mod two_bits;

pub(crate) use arcs::{Arc, Arcs};
pub(crate) use cells::{Cells, filled_cells, width_for};
pub(crate) use hashed::Hashed;
pub(crate) use hasher::StateHash;
pub(crate) use index::Index;
pub(crate) use marks::{Marks, Visited};
pub(crate) use slots::Slots;
pub(crate) use stamps::Stamps;
pub(crate) use table::Table;
pub(crate) use trail::{Link, Parent, Trail, parent, route};
#[cfg(feature = "__cluster")]
pub(crate) use two_bits::BLOCK;
pub(crate) use two_bits::TwoBits;
#[cfg(feature = "rayon")]
pub(crate) use two_bits::atomic_words;

use crate::cost::{Cost, Key, Keyed};
use crate::error::Outcome;
use crate::limits::Budget;
use crate::problem::Problem;

/// Keeps a label for each visited state: its least known cost, or `()` where no cost is needed.
///
/// An engine's loop is compiled for each store that it may get, and never asks which one it has.
pub(crate) trait Store<S, L> {
    /// Where a state belongs in the store. `None` says that no move may enter it.
    fn place(&self, problem: &impl Problem<State = S>, state: &S) -> Option<u64>;

    /// The label of a visited state.
    fn get(&self, problem: &impl Problem<State = S>, state: &S) -> Option<L>;

    /// Labels the state at a place, if it is valid and has no label as low.
    fn relax(
        &mut self,
        problem: &impl Problem<State = S>,
        placed: (&S, u64),
        label: L,
        budget: &mut Budget<'_>,
    ) -> Outcome<Relaxed>;
}

/// What [`Store::relax`] made of a state.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Relaxed {
    New,
    Lowered,
    /// It has this very label already.
    Tied,
    Refused,
}

impl Relaxed {
    /// What becomes of a state that has the label `known`, and is offered `label`.
    #[inline(always)]
    fn compare<L: Keyed>(known: L, label: L) -> Self {
        if label < known {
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

impl<C: Cost> Label<C> for C {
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

/// The places of a word's set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}
