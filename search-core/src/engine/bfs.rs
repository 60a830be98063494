//! Breadth-first search, for moves that all cost the same: each layer leads to the next.

use super::flood::{Flow, Front, Order};
use crate::cost::Key;
use crate::moves::{Moves, costs};

#[derive(Default)]
pub(crate) struct Bfs {
    /// The next state to expand.
    next: usize,
    layer_end: usize,
    layer_cost: Key,
}

impl Order for Bfs {
    const NAME: &str = "layers";

    #[inline(always)]
    fn run<S: Moves>(&mut self, front: &mut impl Front) -> Flow {
        let step = const { costs::<S>().most };
        while self.next < front.len() {
            if self.next == self.layer_end {
                (self.layer_end, self.layer_cost) = (front.len(), front.cost());
            }
            front.spread(&mut self.next, self.layer_end, self.layer_cost, step)?;
        }
        Ok(())
    }

    fn finished(&self) -> usize {
        self.next
    }

    fn release(&mut self, count: usize) {
        self.next -= count;
        self.layer_end -= count;
    }
}
