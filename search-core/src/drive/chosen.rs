//! The engine that the declared costs call for.

use super::{Run, Starts};
use crate::cost::Cost;
use crate::declare::{Declaration, Moves};
use crate::engine::{
    Cursor, Dijkstra, Engine, Layers, Reusable, Shifts, Status, StopAlways, Visitor,
};
use crate::error::Outcome;
use crate::limits::Budget;
use crate::problem::Problem;
use crate::space::{Bounds, SearchSpace};
use crate::store::{Index, Label, Link, Parent, Table};
use crate::strategy::{SHIFTS_KERNEL, is_layered};

/// A search by that engine. `L` says what layers keep of a cost; Dijkstra's algorithm keeps it
/// regardless. `P` says whether parents are kept.
pub(crate) type Chosen<S, C, L, P> = Run<Either<S, C, L, P>>;

/// The choice is a constant, so a build holds the loops of the chosen engine alone.
#[allow(clippy::large_enum_variant)]
pub(crate) enum Either<S, C: Copy, L: Copy, P> {
    Layers(Layers<S, C, L, P>),
    Dijkstra(Dijkstra<S, C, P>),
}

/// Evaluates `$body` with the engine. Given a problem, it is compiled for that one's engine alone.
macro_rules! either {
    ($either:expr, $($problem:ty,)? |$engine:ident| $body:expr) => {
        match $either {
            Either::Layers($engine) $(if const { is_layered::<$problem>() })? => $body,
            Either::Dijkstra($engine) $(if const { !is_layered::<$problem>() })? => $body,
            #[allow(unreachable_patterns)]
            _ => unreachable!(),
        }
    };
}

impl<S: SearchSpace, C: Cost, L: Label<C>, P: Parent> Engine for Either<S, C, L, P> {
    type State = S;
    type Cost = C;
    type Parent = P;

    #[inline(always)]
    fn new<Q: Problem>() -> Self {
        if const { is_layered::<Q>() } {
            Self::Layers(Layers::new::<Q>())
        } else {
            Self::Dijkstra(Dijkstra::new::<Q>())
        }
    }

    #[inline]
    fn limit(&mut self, max_cost: Option<C>) {
        either!(self, |engine| engine.limit(max_cost));
    }

    #[inline]
    fn review<Q: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &Q,
        states: u64,
        budget: &mut Budget<'_>,
    ) -> Outcome<bool> {
        either!(self, Q, |engine| engine.review(problem, states, budget))
    }

    #[inline]
    fn seed<Q: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &Q,
        start: (S, C),
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        either!(self, Q, |engine| engine.seed(problem, start, visitor, budget))
    }

    #[inline]
    fn advance<Q: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &Q,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
        fuel: usize,
    ) -> Outcome<Status<S, C, P>> {
        either!(self, Q, |engine| engine.advance(problem, visitor, budget, fuel))
    }

    #[inline]
    fn progress(&self) -> (u64, C) {
        either!(self, |engine| engine.progress())
    }

    #[inline]
    fn cursor<Q: Problem>(&mut self) -> Option<(&mut Cursor<C>, usize)> {
        either!(self, Q, |engine| engine.cursor::<Q>())
    }
}

impl<S: SearchSpace, C: Cost, P: Parent> Reusable<S> for Either<S, C, (), P> {
    fn reuse(&mut self, bounds: &Bounds<S>, budget: &mut Budget<'_>) {
        either!(self, |engine| engine.reuse(bounds, budget));
    }

    fn clear(&mut self, bounds: &Bounds<S>, has_failed: bool) {
        either!(self, |engine| engine.clear(bounds, has_failed));
    }
}

impl<S: SearchSpace, C: Cost, L: Label<C>, P: Parent> Chosen<S, C, L, P> {
    /// The settled states with their parents, if it keeps those.
    pub fn trail(&self) -> &[(S, P)] {
        match &self.engine {
            Either::Layers(layers) => &layers.frontier.lists.states,
            Either::Dijkstra(dijkstra) => &dijkstra.frontier.trail,
        }
    }
}

#[allow(clippy::mismatching_type_param_order)]
impl<S: SearchSpace, C: Cost, P: Parent> Chosen<S, C, C, P> {
    /// Takes out the cost of each visited state.
    #[inline(always)]
    pub fn take_table(&mut self) -> Table<S, C> {
        either!(&mut self.engine, |engine| std::mem::replace(&mut engine.table, Table::new()))
    }
}

impl<S: Moves, L: Label<S::Cost>> Chosen<S, S::Cost, L, ()> {
    /// The cost of the nearest goal. Which of several it is does not show, so the kernel for shifts
    /// may take over, and the search cannot go on afterward.
    #[inline]
    pub fn finish(
        &mut self,
        problem: &Declaration<'_, S>,
        visitor: &mut impl Visitor<S, S::Cost>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Option<S::Cost>> {
        let mut is_declined = false;
        loop {
            match self.advance(problem, visitor, budget, u64::MAX)? {
                Status::Found(goal) => return Ok(Some(goal.cost)),
                Status::Exhausted => return Ok(None),
                Status::Paused => {}
            }
            if const { SHIFTS_KERNEL && Declaration::<S>::COSTS.shifts && is_layered::<Declaration<S>>() }
            {
                let Either::Layers(layers) = &mut self.engine else { continue };
                if is_declined || !Shifts::pays(problem, layers) {
                    continue;
                }
                if let Some(shifts) = Shifts::take_over(problem, layers, budget)? {
                    return shifts.finish(problem, &mut layers.table, visitor, budget);
                }
                is_declined = true;
            }
        }
    }
}

/// The cost of each reachable state, and their trail if parents are kept.
pub(crate) type Everywhere<S, C, P> = (Table<S, C>, Vec<(S, P)>);

/// Searches until nothing is left.
pub(crate) fn settle_all<S: SearchSpace, C: Cost, P: Parent>(
    problem: &impl Problem<State = S, Cost = C>,
    starts: Starts<S, C>,
    budget: &mut Budget<'_>,
) -> Outcome<Everywhere<S, C, P>> {
    let mut search = Chosen::<S, C, C, P>::new(problem);
    search.start(problem, starts, budget)?;
    search.next_goal(problem, &mut StopAlways::<false>, budget)?;
    Ok(match search.engine {
        Either::Layers(layers) => (layers.table, layers.frontier.lists.states),
        Either::Dijkstra(dijkstra) => (dijkstra.table, dijkstra.frontier.trail),
    })
}

/// A table from each state of a trail to its link.
pub(crate) fn links_of<P: Problem>(
    problem: &P,
    trail: &[(P::State, Link)],
    budget: &mut Budget<'_>,
) -> Outcome<Index<P::State>> {
    Index::new(trail.iter().map(|(state, _)| state), problem.bounds(), budget)
}
