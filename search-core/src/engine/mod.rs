//! The algorithms, one to a file.

mod a_star;
#[cfg(not(omit = "negative_costs"))]
mod bellman_ford;
mod best_first;
mod bfs;
mod current_path;
mod frontier;
mod ida_star;
mod layers;
#[cfg(not(omit = "sieve_kernel"))]
mod sieve;
mod zero_one_bfs;

pub(crate) use a_star::{AStar, checked, total};
#[cfg(not(omit = "negative_costs"))]
pub(crate) use bellman_ford::{BellmanFord, Cycle};
pub(crate) use best_first::BestFirst;
pub(crate) use frontier::Dijkstra;
pub(crate) use ida_star::ida_star;
pub(crate) use layers::Layers;

use crate::budget::Budget;
use crate::cost::{Cost, Key};
use crate::error::Outcome;
use crate::problem::Problem;
use crate::space::SearchSpace;
use crate::store::{Label, Link, Parent, Store};

/// An algorithm that settles states outward from its starts, and can pause.
///
/// It owns its frontier and borrows everything else for one call, so the store can be swapped
/// between calls, and a paused search borrows nothing.
pub(crate) trait Engine {
    type State: SearchSpace;
    type Cost: Cost;
    /// What its store keeps of a cost.
    type Label: Label<Self::Cost>;
    type Parent: Parent;

    const KIND: Kind;

    /// Adds a start, whose label the caller has stored. Starts come cheapest first. A layered
    /// engine gets a dearer one only when it has stopped short of that cost.
    fn seed(
        &mut self,
        start: Self::State,
        cost: Self::Cost,
        visitor: &mut impl Visitor<Self::State, Self::Cost>,
        budget: &mut Budget<'_>,
    ) -> Outcome;

    /// Settles states until one is a goal, or the stint is over. The next call goes on from there.
    fn advance<
        Q: Problem<State = Self::State, Cost = Self::Cost>,
        V: Visitor<Self::State, Self::Cost>,
    >(
        &mut self,
        problem: &Q,
        store: &mut impl Store<Self::State, Self::Label>,
        visitor: &mut V,
        budget: &mut Budget<'_>,
        stint: Stint<Self::Cost>,
    ) -> Outcome<Status<Self::State, Self::Cost, Self::Parent>>;

    /// How many states it has discovered.
    fn discovered(&self) -> u64;

    /// The cost that it has come to; under a heuristic, the estimate included.
    fn cost(&self) -> Self::Cost;

    /// The moves whose sums overflowed: the result, the cost so far and the move's cost.
    fn overflows(&self) -> &[(Self::State, Self::Cost, Self::Cost)] {
        &[]
    }
}

/// Something that can serve another search with the memory of its last.
pub(crate) trait Reusable {
    /// Makes it as good as new, whatever state an error has left it in.
    fn renew(&mut self);
}

/// The families of engines, as far as the choice of a table tells them apart.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    /// The first visit to a state is the cheapest.
    Layers,
    /// Labels may fall.
    Dijkstra,
    /// The same, under a heuristic.
    AStar,
    /// Layers of a grid's cells, in the kernel for shifts.
    #[cfg(not(omit = "shift_kernel"))]
    Shifts,
}

impl Kind {
    pub const fn is_layered(self) -> bool {
        !matches!(self, Self::Dijkstra | Self::AStar)
    }
}

/// How far one call of [`Engine::advance`] may go.
#[derive(Clone, Copy)]
pub(crate) struct Stint<C> {
    /// About how many states it may expand and discover, together. It expands no more than that.
    pub fuel: usize,
    /// The greatest key that both the store and `max_cost` allow.
    pub ceiling: Key,
    pub max_cost: Option<C>,
}

impl<C: Cost> Stint<C> {
    /// Whether a state may be stored at this cost.
    #[inline(always)]
    pub fn allows(&self, cost: C) -> bool {
        if C::HAS_KEYS {
            cost.to_key() <= self.ceiling
        } else {
            self.max_cost.is_none_or(|max| cost <= max)
        }
    }
}

/// Why [`Engine::advance`] returned.
pub(crate) enum Status<S, C, P> {
    Found(Settled<S, C, P>),
    Paused,
    /// It has paused before storing this cost, which is above the ceiling.
    Above(C),
    Exhausted,
}

/// A state at its final cost.
pub(crate) struct Settled<S, C, P> {
    pub state: S,
    pub cost: C,
    /// Its own place in the trail.
    pub link: P,
}

/// What a question asks about the states that an engine meets.
pub(crate) trait Visitor<S, C: Cost> {
    /// Whether it wants to hear of ties.
    const TIES: bool = false;

    /// Whether to stop at a settled state.
    fn is_goal(&mut self, state: &S, cost: C) -> bool;

    /// The estimated cost from a state to a goal. Only A* asks.
    #[inline(always)]
    fn estimate(&mut self, _state: &S) -> C {
        C::ZERO_COST
    }

    /// Hears from the best-first engine that a state has a new label.
    #[inline(always)]
    fn labelled(&mut self, _state: &S, _cost: C) {}

    /// Hears from the best-first engine of a further way to a state, as cheap as its label.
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
    #[inline(always)]
    fn is_goal(&mut self, _: &S, _: C) -> bool {
        STOPS
    }
}
