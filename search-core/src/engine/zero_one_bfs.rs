//! 0-1 BFS, for moves that are free or cost one other value.
//!
//! The textbook's deque holds two layers, and here they take turns: close the layer under the
//! free moves, then apply the paid ones to get the next. No paid move runs until the layer is
//! closed, so a state that it visits first has no cheaper way in.

use super::{Layers, Status, Stint, Visitor};
use crate::budget::Budget;
use crate::cost::Cost;
use crate::error::Outcome;
use crate::problem::Problem;
use crate::space::SearchSpace;
use crate::store::{Label, Parent, Recorded, Store};

impl<S: SearchSpace, C: Cost, L: Label<C>, P: Parent> Layers<S, C, L, P> {
    #[inline(never)]
    pub(super) fn zero_one_bfs<Q: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &Q,
        visited: &mut impl Store<S, L>,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
        stint: Stint<C>,
    ) -> Outcome<Status<S, C, P>> {
        let price = C::from_key(Q::COSTS.most);
        loop {
            if self.layer.is_empty() {
                while self.unclosed < self.list.len() {
                    let (open, free) =
                        (self.unclosed..self.list.len(), [self.next_cost, C::ZERO_COST]);
                    self.unclosed = self.spread(problem, visited, visitor, budget, open, free)?;
                    if self.must_pause() {
                        return Ok(Status::Paused);
                    }
                }
                if let Some(status) = self.next_layer(price, &stint) {
                    return Ok(status);
                }
            }
            let (layer, paid) = (self.layer.clone(), [self.layer_cost, price]);
            self.layer.start = self.spread(problem, visited, visitor, budget, layer, paid)?;
            if self.must_pause() {
                return Ok(Status::Paused);
            }
        }
    }

    /// The same for a move that declares `0..=1`, and so tells its cost only by running. Each state
    /// is expanded once, and the results of its paid moves wait until the layer is closed.
    #[inline(never)]
    pub(super) fn zero_one_bfs_at_once<Q: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &Q,
        visited: &mut impl Store<S, L>,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
        stint: Stint<C>,
    ) -> Outcome<Status<S, C, P>> {
        loop {
            let (now, label) = (self.next_cost, L::of(self.next_cost));
            if !self.layer.is_empty() {
                while let Some((next, parent)) = self.paid.pop() {
                    if visited.relax(problem, &next, label, 0, budget)? == Recorded::New {
                        self.list(next, parent, visitor, budget)?;
                    }
                    if self.must_pause() {
                        return Ok(Status::Paused);
                    }
                }
                self.layer.start = self.layer.end;
            } else if let Some((from, _)) =
                self.list.get(self.unclosed).filter(|_| self.waiting.is_empty()).cloned()
            {
                #[cfg(not(omit = "sieve_kernel"))]
                if self.suits_sieve(visited, &(self.unclosed..self.list.len())) {
                    let open = self.unclosed..self.list.len();
                    self.unclosed = self.sift(problem, visited, visitor, budget, open, [now; 2])?;
                    if self.must_pause() {
                        return Ok(Status::Paused);
                    }
                    continue;
                }
                let parent = P::at(self.unclosed);
                (self.unclosed, self.pause) = (self.unclosed + 1, self.pause - 1);
                problem.successors(
                    &from,
                    now,
                    None,
                    budget,
                    #[cfg_attr(not(debug_assertions), inline(always))]
                    |next, step, budget| {
                        if !visited.wants(problem, &next, label, step > C::ZERO_COST) {
                            Ok(())
                        } else if step > C::ZERO_COST {
                            budget.push(&mut self.paid, (next, parent))
                        } else if visited.relax(problem, &next, label, 0, budget)? == Recorded::New
                        {
                            self.list(next, parent, visitor, budget)
                        } else {
                            Ok(())
                        }
                    },
                )?;
            } else if let Some(status) = self.next_layer(C::from_key(Q::COSTS.most), &stint) {
                return Ok(status);
            } else {
                // Some tables drop a state's later arrivals and some keep them. The first one must
                // win, or the path would depend on the table.
                self.paid.reverse();
            }
            if self.must_pause() {
                return Ok(Status::Paused);
            }
        }
    }
}
