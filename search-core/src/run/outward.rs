//! A search outward from its starts, by the engine that the declared costs call for.

use std::task::Poll;

use super::{Index, Run, Starts};
use crate::budget::Budget;
use crate::cost::Cost;
use crate::declare::{Declaration, Moves};
use crate::engine::{BestFirst, Dijkstra, Kind, Layers, Reusable, Settled, StopAlways, Visitor};
use crate::error::Outcome;
use crate::problem::{Deadline, Problem};
use crate::space::SearchSpace;
use crate::store::{Hashed, Label, Link, Parent, Table};
use crate::strategy::{Needs, finished_table, is_layered};

/// `L` says what layers keep of a cost; Dijkstra's algorithm keeps it regardless. `P` says whether
/// parents are kept. The choice is a constant, so a build holds the chosen engine alone.
#[allow(clippy::large_enum_variant)]
pub(crate) enum Outward<S: SearchSpace, C: Cost, L: Label<C>, P: Parent> {
    Layers(Run<Layers<S, C, L, P>>),
    Dijkstra(Run<BestFirst<S, C, P, Dijkstra>>),
}

/// Evaluates `$body` with the run, and is compiled for the engine that the problem gets.
macro_rules! chosen {
    ($search:expr, $problem:ty, |$run:ident| $body:expr) => {
        match $search {
            Outward::Layers($run) if const { is_layered::<$problem>() } => $body,
            Outward::Dijkstra($run) if const { !is_layered::<$problem>() } => $body,
            _ => unreachable!("a search keeps its problem"),
        }
    };
}

impl<S: SearchSpace, C: Cost, L: Label<C>, P: Parent> Outward<S, C, L, P> {
    #[inline(always)]
    pub fn new<Q: Problem<State = S, Cost = C>>(_: &Q) -> Self {
        if const { is_layered::<Q>() } {
            Self::Layers(Run::new())
        } else {
            Self::Dijkstra(Run::new())
        }
    }

    /// Like [`Run::start`].
    #[inline]
    pub fn start<Q: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &Q,
        starts: Starts<S, C>,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        chosen!(self, Q, |run| run.start(problem, starts, &mut StopAlways::<false>, budget))
    }

    /// Like [`Run::next_goal`].
    #[inline]
    pub fn next_goal<Q: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &Q,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Option<Settled<S, C, P>>> {
        chosen!(self, Q, |run| run.next_goal(problem, visitor, budget))
    }

    /// Like [`Run::poll`].
    #[inline]
    pub fn poll<Q: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &Q,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
        fuel: u64,
    ) -> Outcome<Poll<Option<Settled<S, C, P>>>> {
        chosen!(self, Q, |run| run.poll(problem, visitor, budget, fuel))
    }

    /// Like [`Run::start_cost`].
    #[inline]
    pub fn start_cost(&self, _: &impl Problem<State = S>, start: &S) -> C {
        match self {
            Self::Layers(run) => run.start_cost(start),
            Self::Dijkstra(run) => run.start_cost(start),
        }
    }

    pub fn trail(&self) -> &[(S, P)] {
        match self {
            Self::Layers(run) => run.engine.trail(),
            Self::Dijkstra(run) => run.engine.trail(),
        }
    }
}

impl<S: SearchSpace, C: Cost, L: Label<C>, P: Parent> Reusable for Outward<S, C, L, P> {
    fn renew(&mut self) {
        match self {
            Self::Layers(run) => run.renew(),
            Self::Dijkstra(run) => run.renew(),
        }
    }
}

#[allow(clippy::mismatching_type_param_order)]
impl<S: SearchSpace, C: Cost, P: Parent> Outward<S, C, C, P> {
    /// Takes out the cost of each visited state.
    #[inline(always)]
    pub fn take_table(&mut self) -> Table<S, C> {
        let (Self::Layers(Run { table, .. }) | Self::Dijkstra(Run { table, .. })) = self;
        std::mem::replace(table, Table::new())
    }

    pub fn into_trail(self) -> Vec<(S, P)> {
        match self {
            Self::Layers(run) => run.engine.into_trail(),
            Self::Dijkstra(run) => run.engine.into_trail(),
        }
    }
}

impl<S: Moves, L: Label<S::Cost>> Outward<S, S::Cost, L, ()> {
    /// The cost of the nearest goal. Which of several it is does not show, so a kernel may take
    /// over, and the search cannot go on afterward.
    #[inline]
    pub fn finish(
        &mut self,
        problem: &Declaration<'_, S>,
        visitor: &mut impl Visitor<S, S::Cost>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Option<S::Cost>> {
        #[cfg(not(omit = "shift_kernel"))]
        if const { Declaration::<S>::COSTS.shifts && is_layered::<Declaration<S>>() } {
            if let Self::Layers(run) = self {
                return super::shifts::finish(run, problem, visitor, budget);
            }
        }
        Ok(self.next_goal(problem, visitor, budget)?.map(|goal| goal.cost))
    }
}

/// A table from each state of a trail to its link.
pub(crate) fn links_of<P: Problem>(
    problem: &P,
    trail: &[(P::State, Link)],
    budget: &mut Budget<'_>,
) -> Outcome<Index<P::State>> {
    Index::new(trail.iter().map(|(state, _)| state), problem.bounds(), budget)
}

/// A table of these states, each with its cost, which must have a key.
pub(crate) fn tabulate<S: SearchSpace, C: Cost>(
    problem: &impl Problem<State = S>,
    states: &[S],
    costs: &[C],
    budget: &mut Budget<'_>,
) -> Outcome<Table<S, C>> {
    let (mut table, keys) = (Table::new(), || costs.iter().map(|cost| cost.to_key()));
    table.begin_at(C::from_key(keys().min().unwrap_or_default()));
    let (greatest, len) = (keys().max().map_or(0, |key| key - table.base), states.len() as u64);
    let hashed_bytes = Hashed::<S, C>::bytes(len);
    let needs = Needs { kind: Kind::Dijkstra, labels: true, states: len, hashed_bytes, greatest };
    let layout = problem.bounds().count().and_then(|count| finished_table(count, needs, budget));
    table.change(layout, problem.bounds(), budget)?;
    budget.for_each(states.iter().zip(costs), |(state, &cost), budget| {
        table.insert(problem.bounds(), state, cost, budget).map(drop)
    })?;
    Ok(table)
}
