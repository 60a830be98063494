//! A search outward from its starts, by the engine that the declared costs call for.

use super::{Run, Starts};
use crate::budget::Budget;
use crate::cost::Cost;
use crate::declare::{Declaration, Moves};
use crate::engine::{BestFirst, Dijkstra, Layers, Settled, StopAlways, Visitor};
use crate::error::Outcome;
use crate::problem::Problem;
use crate::space::SearchSpace;
use crate::store::{Label, Parent, Table};
use crate::strategy::is_layered;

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

    pub fn trail(&self) -> &[(S, P)] {
        match self {
            Self::Layers(run) => run.engine.trail(),
            Self::Dijkstra(run) => run.engine.trail(),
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
