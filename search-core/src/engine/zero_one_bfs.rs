//! 0-1 BFS, for moves that are free or cost one other value.
//!
//! The textbook's deque holds two layers, and here they take turns: close the layer under the
//! free moves, then apply the paid ones to get the next. No paid move runs until the layer is
//! closed, so whatever it finds new has no cheaper way in, and is final when first seen.

use super::{Context, Flood, Hit};
use crate::cost::Key;
use crate::error::Outcome;
use crate::moves::{Moves, costs};
use crate::table::Keep;

#[derive(Default)]
pub(crate) struct ZeroOneBfs {
    /// The next state to try the free moves on. Once the layer is closed, this is its end.
    free: usize,
    /// The next state to try the paid moves on.
    paid: usize,
    closed: bool,
    layer_cost: Key,
}

impl ZeroOneBfs {
    pub const QUEUE: &str = "layers, each closed under the free moves";

    pub fn run<S: Moves, K: Keep>(
        &mut self,
        cx: &mut Context<'_, '_, S>,
        flood: &mut Flood<S, K>,
        goal: &mut impl FnMut(&S) -> bool,
    ) -> Outcome<Option<Hit<S>>> {
        let price = const { costs::<S>().most };
        while self.paid < flood.end() {
            if !self.closed {
                let growing = (&mut self.free, usize::MAX);
                if let Some(hit) = flood.spread(cx, growing, (self.layer_cost, 0), goal)? {
                    return Ok(Some(hit));
                }
            }
            let layer = (&mut self.paid, self.free);
            if let Some(hit) = flood.spread(cx, layer, (self.layer_cost, price), goal)? {
                self.closed = true;
                return Ok(Some(hit));
            }
            flood.release(self.paid);
            (self.closed, self.layer_cost) = (false, flood.cost());
        }
        Ok(None)
    }
}
