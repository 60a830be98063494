//! The algorithms, one to a file.

mod a_star;
mod bellman_ford;
mod bfs;
mod current_path;
mod dijkstra;
mod estimate;
mod ida_star;
mod layers;
mod recent;
mod shifts;
mod staggered;
mod zero_one_bfs;

pub(crate) use a_star::AStar;
pub(crate) use bellman_ford::{BellmanFord, Cycle};
pub(crate) use dijkstra::Dijkstra;
pub(crate) use estimate::{checked, exceeds, total};
pub(crate) use ida_star::ida_star;
pub(crate) use layers::{Cursor, Layers};
pub(crate) use shifts::Shifts;
pub(crate) use staggered::{NextStarts, Staggered, cheapest_first, next_starts};

use crate::cost::Cost;
use crate::error::Outcome;
use crate::limits::Budget;
use crate::problem::Problem;
use crate::space::{Bounds, SearchSpace};
use crate::store::{Link, Parent};

/// An algorithm that settles states outward from its starts, and can pause.
///
/// It owns its table and its frontier, and borrows everything else for one call. So a paused search
/// borrows nothing.
pub(crate) trait Engine {
    type State: SearchSpace;
    type Cost: Cost;
    type Parent: Parent;

    /// An engine for problems of the type `Q`.
    fn new<Q: Problem>() -> Self;

    /// Makes the states that cost more unreachable.
    fn limit(&mut self, max_cost: Option<Self::Cost>);

    /// Makes its table flat if that pays for so many states, and says whether it is.
    fn review<Q: Problem<State = Self::State, Cost = Self::Cost>>(
        &mut self,
        problem: &Q,
        states: u64,
        budget: &mut Budget<'_>,
    ) -> Outcome<bool>;

    /// Adds a start, which is within bounds but need not be valid.
    fn seed<Q: Problem<State = Self::State, Cost = Self::Cost>>(
        &mut self,
        problem: &Q,
        start: (Self::State, Self::Cost),
        visitor: &mut impl Visitor<Self::State, Self::Cost>,
        budget: &mut Budget<'_>,
    ) -> Outcome;

    /// Settles states until one is a goal, or it has expanded and discovered about `fuel` of them
    /// together. It expands no more than that. The next call goes on from there.
    fn advance<Q: Problem<State = Self::State, Cost = Self::Cost>>(
        &mut self,
        problem: &Q,
        visitor: &mut impl Visitor<Self::State, Self::Cost>,
        budget: &mut Budget<'_>,
        fuel: usize,
    ) -> Outcome<Status<Self::State, Self::Cost, Self::Parent>>;

    /// How many states it has discovered, and the cost that it has come to. Under a heuristic that
    /// includes the estimate.
    fn progress(&self) -> (u64, Self::Cost);

    /// For an engine that must get its starts in order of cost: its cursor, and the end of the list
    /// that this points into.
    fn cursor<Q: Problem>(&mut self) -> Option<(&mut Cursor<Self::Cost>, usize)> {
        None
    }
}

/// An engine that can serve another search with the memory of its last.
pub(crate) trait Reusable<S: SearchSpace> {
    /// Makes it ready for a search within these bounds.
    fn reuse(&mut self, bounds: &Bounds<S>, budget: &mut Budget<'_>);

    /// Forgets a search within these bounds. One that has failed may have left its lists short.
    fn clear(&mut self, bounds: &Bounds<S>, has_failed: bool);
}

/// Why [`Engine::advance`] returned.
pub(crate) enum Status<S, C, P> {
    Found(Settled<S, C, P>),
    Paused,
    Exhausted,
}

/// A state at its final cost.
#[derive(Clone)]
pub(crate) struct Settled<S, C, P> {
    pub state: S,
    pub cost: C,
    /// Its own place in the trail.
    pub link: P,
}

/// What a question asks about the states that an engine meets.
pub(crate) trait Visitor<S, C: Cost> {
    /// Whether it may ever stop. If not, moves may be run early.
    const HAS_GOAL: bool = true;
    /// Whether it wants to hear of ties.
    const TIES: bool = false;

    /// Whether to stop at a settled state.
    fn is_goal(&mut self, state: &S, cost: C) -> bool;

    /// The estimated cost from a state to a goal. Only A* asks.
    #[inline(always)]
    fn estimate(&mut self, _state: &S) -> C {
        C::ZERO_COST
    }

    /// The greatest cost plus estimate that a state may have. Only A* asks.
    #[inline(always)]
    fn max_total(&self) -> Option<C> {
        None
    }

    /// Hears from Dijkstra's algorithm that a state has a new label.
    #[inline(always)]
    fn labelled(&mut self, _state: &S, _cost: C) {}

    /// Hears from Dijkstra's algorithm of a further way to a state, as cheap as its label.
    fn tied(&mut self, _state: S, _cost: C, _parent: Link, _: &mut Budget<'_>) -> Outcome {
        Ok(())
    }
}

/// A visitor that stops where a function says.
pub(crate) struct StopIf<F>(pub F);

impl<S, C: Cost, F: FnMut(&S) -> bool> Visitor<S, C> for StopIf<F> {
    #[inline(always)]
    fn is_goal(&mut self, state: &S, _: C) -> bool {
        self.0(state)
    }
}

/// A visitor that stops at every state, or at none.
pub(crate) struct StopAlways<const STOPS: bool>;

impl<S, C: Cost, const STOPS: bool> Visitor<S, C> for StopAlways<STOPS> {
    const HAS_GOAL: bool = STOPS;

    #[inline(always)]
    fn is_goal(&mut self, _: &S, _: C) -> bool {
        STOPS
    }
}
