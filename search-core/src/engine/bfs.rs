//! Breadth-first search, for moves that all cost the same: each layer leads to the next.

use super::layers::{Frontier, Recorder};
use super::{Status, Visitor};
use crate::cost::Cost;
use crate::error::Outcome;
use crate::kernel::{Chunk, Kernels};
use crate::limits::Budget;
use crate::problem::Problem;
use crate::space::SearchSpace;
use crate::store::{Label, Parent, Relaxed};
use crate::strategy::HAS_LAYER_KERNELS;

impl<S: SearchSpace, C: Cost, P: Parent> Frontier<S, C, P> {
    #[inline(never)]
    pub(super) fn bfs<Q: Problem<State = S, Cost = C>, L: Label<C>>(
        &mut self,
        problem: Q,
        visited: &mut impl Kernels<S, L>,
        mut recorder: Recorder<'_, S, L, impl Visitor<S, C>>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Status<S, C, P>> {
        loop {
            if let Some(stop) = self.settle(&problem, &mut recorder, budget)? {
                return Ok(stop);
            }
            if self.cursor.layer.is_empty() && !self.cursor.next_layer::<Q>(self.lists.states.len())
            {
                return Ok(Status::Exhausted);
            }
            let chunk = self.chunk(self.cursor.layer.clone(), self.cursor.now, None);
            self.cursor.layer.start = self.expand(&problem, visited, chunk, budget)?;
        }
    }

    /// Makes the moves of a chunk of states, and lists each result that is not visited yet. Gives
    /// the first state that it has not come to.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn expand<L: Label<C>>(
        &mut self,
        problem: &impl Problem<State = S, Cost = C>,
        visited: &mut impl Kernels<S, L>,
        chunk: Chunk<C>,
        budget: &mut Budget<'_>,
    ) -> Outcome<usize> {
        if const { HAS_LAYER_KERNELS } {
            let end = visited.expand(problem, &mut self.lists, &chunk, budget)?;
            if let Some(end) = end {
                return Ok(self.burn(chunk.states.start..end));
            }
        }
        let (states, label) = (&mut self.lists.states, L::of(chunk.arrival));
        let mut parent = chunk.states.start;
        loop {
            problem.successors(
                &states[parent].0.clone(),
                chunk.now,
                chunk.only,
                budget,
                #[cfg_attr(not(debug_assertions), inline(always))]
                |next, _, budget| {
                    let Some(place) = visited.place(problem, &next) else { return Ok(()) };
                    match visited.relax(problem, (&next, place), label, budget)? {
                        Relaxed::New => budget.push(states, (next, P::at(parent))),
                        _ => Ok(()),
                    }
                },
            )?;
            parent += 1;
            if parent >= chunk.states.end || states.len() >= chunk.full {
                return Ok(self.burn(chunk.states.start..parent));
            }
        }
    }
}
