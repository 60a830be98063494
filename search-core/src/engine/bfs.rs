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
        let step = C::from_key(Q::COSTS.most);
        loop {
            if self.layer.is_empty() {
                if let Some(status) = self.next_layer(step, &stint) {
                    return Ok(status);
                }
            }
            let (layer, costs) = (self.layer.clone(), [self.layer_cost, step]);
            self.layer.start = self.spread(problem, visited, visitor, budget, layer, costs)?;
            if self.must_pause() {
                return Ok(Status::Paused);
            }
        }
    }
}
