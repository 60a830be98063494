//! Problems whose moves are turned round, so that a search from the starts finds the ways to them.

use super::Explored;
use crate::cost::CostSet;
use crate::error::Outcome;
use crate::limits::{Budget, bytes_of};
use crate::problem::{Adapter, Deadline, Problem};
use crate::store::Index;
use crate::store::{Arcs, Link};

/// A problem whose moves undo each other, and so are their own reverse.
pub(crate) struct Undone<P>(pub P);

impl<P: Problem> Adapter for Undone<P> {
    type Inner = P;
    type Cost = P::Cost;

    const COSTS: CostSet = P::COSTS;

    #[inline(always)]
    fn inner(&self) -> &P {
        &self.0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn adapted<D: Deadline>(
        &self,
        to: &P::State,
        now: P::Cost,
        only: Option<P::Cost>,
        deadline: &mut D,
        visit: impl FnMut(P::State, P::Cost, &mut D) -> Outcome,
    ) -> Outcome {
        // Moves may leave an invalid start, but none enters it.
        if self.0.is_valid(to) { self.0.successors(to, now, only, deadline, visit) } else { Ok(()) }
    }
}

/// A bounded problem, with the moves into each valid state listed.
pub(crate) struct Reversed<'a, P: Problem> {
    problem: &'a P,
    states: Vec<P::State>,
    index: Index<P::State>,
    arcs: Arcs<P::Cost>,
}

impl<'a, P: Problem> Reversed<'a, P> {
    /// Runs the moves of every valid state once.
    pub fn new(problem: &'a P, budget: &mut Budget<'_>) -> Outcome<Self> {
        let (bounds, before) = (problem.bounds(), budget.spent());
        // Bounds that the memory could not even index are refused before they are gone through.
        budget.claim(bounds.combinations().saturating_mul(bytes_of::<Link>(1)))?;
        budget.rewind(before);

        budget.note("listing the valid states; no queue; a list")?;
        let mut states = Vec::new();
        budget.for_each(0..bounds.combinations(), |number, budget| {
            let state = bounds.state(number);
            if !problem.admits(&state) {
                return Ok(());
            }
            budget.spend(1, 0.0)?;
            budget.push(&mut states, state)
        })?;
        let index = Index::new(states.iter(), bounds, budget)?;
        let mut explored = Explored { states, index, start_costs: Vec::new(), arcs: Arcs::NONE };
        budget.note("reversing the moves; no queue; a list of arcs")?;
        explored.link(problem, false, budget)?;
        let Explored { states, index, arcs: forward, .. } = explored;
        let arcs = forward.reversed(budget)?;
        forward.free(budget);
        budget.recount();
        Ok(Self { problem, states, index, arcs })
    }
}

impl<P: Problem> Adapter for Reversed<'_, P> {
    type Inner = P;
    type Cost = P::Cost;

    const COSTS: CostSet = P::COSTS;

    #[inline(always)]
    fn inner(&self) -> &P {
        self.problem
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn adapted<D: Deadline>(
        &self,
        to: &P::State,
        _: P::Cost,
        only: Option<P::Cost>,
        deadline: &mut D,
        mut visit: impl FnMut(P::State, P::Cost, &mut D) -> Outcome,
    ) -> Outcome {
        let Some(vertex) = self.index.get(self.problem.bounds(), to) else { return Ok(()) };
        deadline.for_each(self.arcs.from(vertex), |arc, deadline| match only {
            Some(only) if only != arc.cost => Ok(()),
            _ => visit(self.states[arc.to as usize].clone(), arc.cost, deadline),
        })
    }
}
