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
use crate::store::{Label, Parent, Store};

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
        let (price, mut fuel) = (C::from_key(Q::COSTS.most), stint.fuel);
        loop {
            if let Some(goal) = self.find_goal(visitor) {
                return Ok(Status::Found(goal));
            }
            if fuel == 0 {
                return Ok(Status::Paused);
            }
            if self.layer.is_empty() {
                let unclosed = self.unclosed..self.list.len();
                if !unclosed.is_empty() {
                    let free = [self.next_cost, C::ZERO_COST];
                    self.unclosed =
                        self.spread(problem, visited, budget, unclosed, free, &mut fuel)?;
                    continue;
                }
                if let Some(status) = self.next_layer(price, &stint) {
                    return Ok(status);
                }
            }
            let (layer, paid) = (self.layer.clone(), [self.cost, price]);
            self.layer.start = self.spread(problem, visited, budget, layer, paid, &mut fuel)?;
        }
    }
}
