//! Breadth-first search, for moves that all cost the same: each layer leads to the next.

use super::{Layers, Status, Stint, Visitor};
use crate::budget::Budget;
use crate::cost::Cost;
use crate::error::Outcome;
use crate::problem::Problem;
use crate::space::SearchSpace;
use crate::store::{Label, Parent, Store};

impl<S: SearchSpace, C: Cost, L: Label<C>, P: Parent> Layers<S, C, L, P> {
    #[inline(never)]
    pub(super) fn bfs<Q: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &Q,
        visited: &mut impl Store<S, L>,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
        stint: Stint<C>,
    ) -> Outcome<Status<S, C, P>> {
        let (step, mut fuel) = (C::from_key(Q::COSTS.most), stint.fuel);
        loop {
            if let Some(goal) = self.find_goal(visitor) {
                return Ok(Status::Found(goal));
            }
            if fuel == 0 {
                return Ok(Status::Paused);
            }
            if self.layer.is_empty() {
                if let Some(status) = self.next_layer(step, &stint) {
                    return Ok(status);
                }
            }
            let (layer, costs) = (self.layer.clone(), [self.cost, step]);
            self.layer.start = self.spread(problem, visited, budget, layer, costs, &mut fuel)?;
        }
    }
}
