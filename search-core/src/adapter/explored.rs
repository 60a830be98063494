//! A problem that has been explored whole, and is now a list of states and arcs.

use crate::cost::Cost;
use crate::drive::Starts;
use crate::error::Outcome;
use crate::limits::Budget;
use crate::problem::{Deadline, Problem};
use crate::space::{Bounds, SearchSpace};
use crate::store::Index;
use crate::store::{Arc, Arcs, Hashed};

/// A state's vertex is its place in the list. The starts come first.
pub(crate) struct Explored<S, C> {
    pub states: Vec<S>,
    pub index: Index<S>,
    /// The least cost that each start was given.
    pub start_costs: Vec<C>,
    /// The moves into valid states, in the order of declaration.
    pub arcs: Arcs<C>,
}

impl<S: SearchSpace, C: Cost> Explored<S, C> {
    /// Explores all that the starts reach, whatever it costs.
    pub fn whole(
        problem: &impl Problem<State = S, Cost = C>,
        starts: Starts<S, C>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Self> {
        let mut explored = Self::of_starts(problem.bounds(), starts, budget)?;
        explored.link(problem, true, budget)?;
        Ok(explored)
    }

    /// Lists the starts, and no arcs yet.
    pub fn of_starts(
        bounds: &Bounds<S>,
        starts: Starts<S, C>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Self> {
        let index = Index::Hashed(Hashed::new());
        let mut explored =
            Self { states: Vec::new(), index, start_costs: Vec::new(), arcs: Arcs::NONE };
        budget.for_each(starts.with_costs(), |(start, cost), budget| {
            let vertex = explored.add(bounds, start, budget)?;
            match explored.start_costs.get_mut(vertex as usize) {
                Some(known) if cost < *known => *known = cost,
                Some(_) => {}
                None => budget.push(&mut explored.start_costs, cost)?,
            }
            Ok(())
        })?;
        Ok(explored)
    }

    /// The vertex of a state within bounds, which is listed if it is new.
    #[inline]
    pub fn add(&mut self, bounds: &Bounds<S>, state: S, budget: &mut Budget<'_>) -> Outcome<u32> {
        if let Some(vertex) = self.index.get(bounds, &state) {
            return Ok(vertex);
        }
        budget.spend(1, 0.0)?;
        let vertex = self.states.len() as u32;
        self.index.add(bounds, (&state, bounds.number(&state)), vertex, budget)?;
        budget.push(&mut self.states, state)?;
        Ok(vertex)
    }

    /// Runs the moves of every listed state. A result that is not listed joins the list if it
    /// `grows`, and is otherwise dropped.
    pub fn link(
        &mut self,
        problem: &impl Problem<State = S, Cost = C>,
        grows: bool,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        while let Some(from) = self.states.get(self.arcs.vertices()).cloned() {
            problem.successors(
                &from,
                C::ZERO_COST,
                None,
                budget,
                #[cfg_attr(not(debug_assertions), inline(always))]
                |next, cost, budget| {
                    if !problem.admits(&next) {
                        return Ok(());
                    }
                    let to = match self.index.get(problem.bounds(), &next) {
                        Some(to) => to,
                        None if grows => self.add(problem.bounds(), next, budget)?,
                        None => return Ok(()),
                    };
                    budget.push(&mut self.arcs.all, Arc { to, cost })
                },
            )?;
            budget.push(&mut self.arcs.ends, self.arcs.all.len() as u32)?;
            budget.tick()?;
        }
        Ok(())
    }

    /// The vertices of the states that pass a test.
    pub fn find_all(
        &self,
        mut test: impl FnMut(&S) -> bool,
        budget: &mut Budget<'_>,
    ) -> Outcome<Vec<u32>> {
        let mut found = Vec::new();
        budget.for_each(self.states.iter().zip(0..), |(state, vertex), budget| {
            if test(state) { budget.push(&mut found, vertex) } else { Ok(()) }
        })?;
        Ok(found)
    }
}
