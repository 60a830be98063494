//! 0-1 BFS, for moves that are free or cost one other value.
//!
//! The textbook's deque holds two layers, and here they take turns: close the layer under the
//! free moves, then apply the paid ones to get the next. No paid move runs until the layer is
//! closed, so whatever it finds new has no cheaper way in, and is final when first seen.

use super::flood::{Flow, Front, Order};
use crate::cost::Key;
use crate::moves::{Moves, costs};

#[derive(Default)]
pub(crate) struct ZeroOneBfs {
    /// The next state to try the free moves on. Once the layer is closed, this is its end.
    free: usize,
    /// The next state to try the paid moves on.
    paid: usize,
    closed: bool,
    layer_cost: Key,
}

impl Order for ZeroOneBfs {
    const NAME: &str = "layers, each closed under the free moves";

    #[inline(always)]
    fn run<S: Moves>(&mut self, front: &mut impl Front) -> Flow {
        let price = const { costs::<S>().most };
        while self.paid < front.len() {
            if !self.closed {
                front.spread(&mut self.free, usize::MAX, self.layer_cost, 0)?;
                self.closed = true;
            }
            front.spread(&mut self.paid, self.free, self.layer_cost, price)?;
            (self.closed, self.layer_cost) = (false, front.cost());
        }
        Ok(())
    }

    fn finished(&self) -> usize {
        self.paid
    }

    fn release(&mut self, count: usize) {
        self.free -= count;
        self.paid -= count;
    }
}
