//! 0-1 BFS, for moves that are free or cost one other value.
//!
//! The textbook's deque holds two layers, and here they take turns: close the layer under the
//! free moves, then apply the paid ones to get the next. No paid move arrives until the layer is
//! closed, so a state that it visits first has no cheaper way in.

use super::layers::{Frontier, Recorder};
use super::{Status, Visitor};
use crate::cost::Cost;
use crate::error::Outcome;
use crate::kernel::{Chunk, Kernels, Lists};
use crate::limits::Budget;
use crate::problem::Problem;
use crate::space::SearchSpace;
use crate::store::{Label, Parent, Relaxed};
use crate::strategy::HAS_LAYER_KERNELS;

impl<S: SearchSpace, C: Cost, P: Parent> Frontier<S, C, P> {
    #[inline(never)]
    pub(super) fn zero_one_bfs<Q: Problem<State = S, Cost = C>, L: Label<C>>(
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
            let (open, end) =
                (self.cursor.closed..self.lists.states.len(), self.source::<Q>().len());
            if self.cursor.layer.is_empty() && !open.is_empty() {
                let free = if const { Q::COSTS.ranged } { None } else { Some(C::ZERO_COST) };
                let chunk = self.chunk(open, self.cursor.arrival(), free);
                self.cursor.closed = if const { Q::COSTS.ranged } {
                    self.expand_and_defer(&problem, visited, chunk, budget)?
                } else {
                    self.expand(&problem, visited, chunk, budget)?
                };
            } else if !self.cursor.layer.is_empty() || self.cursor.next_layer::<Q>(end) {
                let paid = Some(C::from_key(Q::COSTS.most));
                let chunk = self.chunk(self.cursor.layer.clone(), self.cursor.now, paid);
                self.cursor.layer.start = if const { Q::COSTS.ranged } {
                    self.arrive(&problem, visited, chunk, budget)?
                } else {
                    self.expand(&problem, visited, chunk, budget)?
                };
            } else {
                return Ok(Status::Exhausted);
            }
        }
    }

    /// Like `expand`, for a move that declares `0..=1` and so tells its cost only by running. Each
    /// state is expanded once, and the results of its paid moves wait until the layer is closed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn expand_and_defer<L: Label<C>>(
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
        let (Lists { states, paid, .. }, label) = (&mut self.lists, L::of(chunk.now));
        let mut parent = chunk.states.start;
        loop {
            problem.successors(
                &states[parent].0.clone(),
                chunk.now,
                None,
                budget,
                #[cfg_attr(not(debug_assertions), inline(always))]
                |next, step, budget| {
                    let Some(place) = visited.place(problem, &next) else { return Ok(()) };
                    if step > C::ZERO_COST {
                        if visited.get(problem, &next).is_none() {
                            budget.push(paid, (next, P::at(parent)))?;
                        }
                    } else if visited.relax(problem, (&next, place), label, budget)? == Relaxed::New
                    {
                        budget.push(states, (next, P::at(parent)))?;
                    }
                    Ok(())
                },
            )?;
            parent += 1;
            if parent >= chunk.states.end || states.len() >= chunk.full {
                return Ok(self.burn(chunk.states.start..parent));
            }
        }
    }

    /// Lists those of a chunk of paid results that are still not visited, and gives its end.
    #[inline(always)]
    fn arrive<L: Label<C>>(
        &mut self,
        problem: &impl Problem<State = S, Cost = C>,
        visited: &mut impl Kernels<S, L>,
        chunk: Chunk<C>,
        budget: &mut Budget<'_>,
    ) -> Outcome<usize> {
        if const { !HAS_LAYER_KERNELS }
            || !visited.arrive(problem, &mut self.lists, &chunk, budget)?
        {
            let (Lists { states, paid, .. }, label) = (&mut self.lists, L::of(chunk.arrival));
            for result in &paid[chunk.states.clone()] {
                let Some(place) = visited.place(problem, &result.0) else { continue };
                if visited.relax(problem, (&result.0, place), label, budget)? == Relaxed::New {
                    budget.push(states, result.clone())?;
                }
            }
        }
        Ok(self.burn(chunk.states))
    }
}
