//! Breadth-first search, for moves that all cost the same: each layer leads to the next.

use super::{Context, Flood, Hit};
use crate::cost::Key;
use crate::error::Outcome;
use crate::moves::{Moves, costs};
use crate::table::Keep;

#[derive(Default)]
pub(crate) struct Bfs {
    /// The next state to expand.
    next: usize,
    layer_end: usize,
    layer_cost: Key,
}

impl Bfs {
    pub const QUEUE: &str = "layers";

    pub fn run<S: Moves, K: Keep>(
        &mut self,
        cx: &mut Context<'_, '_, S>,
        flood: &mut Flood<S, K>,
        goal: &mut impl FnMut(&S) -> bool,
    ) -> Outcome<Option<Hit<S>>> {
        let step = const { costs::<S>().most };
        while self.next < flood.end() {
            if self.next == self.layer_end {
                flood.release(self.next);
                (self.layer_end, self.layer_cost) = (flood.end(), flood.cost());
            }
            let layer = (&mut self.next, self.layer_end);
            if let Some(hit) = flood.spread(cx, layer, (self.layer_cost, step), goal)? {
                return Ok(Some(hit));
            }
        }
        Ok(None)
    }
}
