//! Code that is there for speed alone. Each kernel has one switch in `strategy.rs`.

mod batched;
mod board;
mod branchless;
pub(crate) mod look_ahead;
mod stencil;
mod tiny;
#[cfg(feature = "__trace")]
mod trace;

use std::ops::Range;

pub(crate) use board::Board;
pub(crate) use stencil::Stencil;
pub(crate) use tiny::{TINY, Tiny};
#[cfg(feature = "__trace")]
pub use trace::kernels_run;
#[cfg(feature = "__trace")]
pub(crate) use trace::trace;

use crate::cost::{Algorithm, Cost, Keyed};
use crate::error::Outcome;
use crate::limits::Budget;
use crate::problem::Problem;
use crate::space::{Bounds, SearchSpace};
use crate::store::{Hashed, Label, Marks, Parent, Store};
use crate::strategy::{
    BATCHED_KERNEL, BRANCHLESS_KERNEL, CACHED_STATES, LONG_SEARCH, LOOK_AHEAD_KERNEL, WIDE_LAYER,
    is_large_graph, is_plain, is_scattered,
};

/// The lists of BFS and 0-1 BFS, and what their kernels keep between calls.
pub(crate) struct Lists<S, P> {
    /// Each visited state with its parent. Where parents are kept, this is the trail too.
    pub states: Vec<(S, P)>,
    /// The results of paid moves that wait for their layer.
    pub paid: Vec<(S, P)>,
    batch: Vec<(S, P, u64)>,
    slots: Vec<(S, P)>,
    /// The branchless kernel is used while this is positive.
    credit: i32,
    reviews: u32,
    looks_ahead: bool,
}

/// A few consecutive states of a list, and the moves to make from them.
pub(crate) struct Chunk<C> {
    /// Never empty.
    pub states: Range<usize>,
    /// Their cost, and that of the results.
    pub now: C,
    pub arrival: C,
    /// The cost of the moves, unless all are to be made.
    pub only: Option<C>,
    /// No further state is expanded once the list is this long.
    pub full: usize,
}

impl<C: Cost> Chunk<C> {
    /// A kernel gets a copy, so that the engine's own can stay in registers.
    #[inline(always)]
    fn copy(&self) -> Self {
        Self { states: self.states.clone(), ..*self }
    }
}

impl<S: SearchSpace, P> Lists<S, P> {
    #[inline]
    pub fn new() -> Self {
        let (states, paid, batch, slots) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        Self { states, paid, batch, slots, credit: 0, reviews: 0, looks_ahead: false }
    }

    /// Chooses the kernels for the next while.
    #[inline]
    pub fn review(&mut self, bounds: &Bounds<S>, discovered: u64, has_goal: bool) {
        if const { BRANCHLESS_KERNEL || LOOK_AHEAD_KERNEL } && discovered >= LONG_SEARCH {
            self.looks_ahead = !has_goal && is_large_graph(bounds);
            branchless::offer_trial(self);
        }
    }

    pub fn clear(&mut self) {
        self.states.clear();
        self.paid.clear();
        self.batch.clear();
        (self.credit, self.reviews, self.looks_ahead) = (0, 0, false);
    }
}

/// A store of visited states that may have a faster way to do a layer's work. Whichever way it is
/// done, the states are listed in the same order.
pub(crate) trait Kernels<S, L>: Store<S, L> {
    /// Expands a chunk and gives the first state that it has not come to, or else declines.
    fn expand<Q: Problem<State = S>>(
        &mut self,
        problem: &Q,
        lists: &mut Lists<S, impl Parent>,
        chunk: &Chunk<Q::Cost>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Option<usize>>
    where
        L: Label<Q::Cost>;

    /// Lists the new states among a chunk of paid results, and says whether it has.
    #[inline(always)]
    fn arrive<C: Cost>(
        &mut self,
        _: &impl Problem<State = S>,
        _: &mut Lists<S, impl Parent>,
        _: &Chunk<C>,
        _: &mut Budget<'_>,
    ) -> Outcome<bool> {
        Ok(false)
    }
}

/// Whether a move tells only by running whether it is free, so that paid results must wait.
pub(crate) const fn defers<Q: Problem>() -> bool {
    Q::COSTS.ranged && matches!(Q::COSTS.algorithm, Algorithm::ZeroOneBfs)
}

impl<S: SearchSpace, L: Keyed, const PACKED: bool> Kernels<S, L> for Marks<'_, PACKED> {
    #[inline(always)]
    fn expand<Q: Problem<State = S>>(
        &mut self,
        problem: &Q,
        lists: &mut Lists<S, impl Parent>,
        chunk: &Chunk<Q::Cost>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Option<usize>>
    where
        L: Label<Q::Cost>,
    {
        if chunk.states.len() < WIDE_LAYER {
            return Ok(None);
        }
        if const { LOOK_AHEAD_KERNEL } && lists.looks_ahead {
            look_ahead::in_list(problem.view(), &lists.states[chunk.states.clone()], chunk.now);
        }
        if const { BATCHED_KERNEL && is_scattered::<S>() && !defers::<Q>() } {
            batched::expand::<_, _, L, _>(problem.view(), self, lists, chunk.copy(), budget)
                .map(Some)
        } else if const { BRANCHLESS_KERNEL && is_plain::<S>() } && lists.credit > 0 {
            branchless::expand(problem.view(), Marks::<PACKED>(self.0), lists, chunk.copy(), budget)
                .map(Some)
        } else {
            Ok(None)
        }
    }

    #[inline(always)]
    fn arrive<C: Cost>(
        &mut self,
        problem: &impl Problem<State = S>,
        lists: &mut Lists<S, impl Parent>,
        chunk: &Chunk<C>,
        budget: &mut Budget<'_>,
    ) -> Outcome<bool> {
        if const { BRANCHLESS_KERNEL && is_plain::<S>() }
            && lists.credit > 0
            && !lists.slots.is_empty()
        {
            return branchless::arrive(
                problem.view(),
                Marks::<PACKED>(self.0),
                lists,
                chunk.states.clone(),
                budget,
            )
            .map(|()| true);
        }
        Ok(false)
    }
}

impl<S: SearchSpace, L: Keyed> Kernels<S, L> for Hashed<S, L> {
    #[inline(always)]
    fn expand<Q: Problem<State = S>>(
        &mut self,
        problem: &Q,
        lists: &mut Lists<S, impl Parent>,
        chunk: &Chunk<Q::Cost>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Option<usize>>
    where
        L: Label<Q::Cost>,
    {
        let pays = chunk.states.len() >= WIDE_LAYER && self.len() >= CACHED_STATES;
        if const { BATCHED_KERNEL && !defers::<Q>() } && pays {
            return batched::expand(problem.view(), self, lists, chunk.copy(), budget).map(Some);
        }
        Ok(None)
    }
}
