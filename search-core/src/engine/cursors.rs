//! Dijkstra's algorithm without a priority queue, for a few constant costs.
//!
//! The settled states are listed in order of cost, so the moves of any one cost arrive in that
//! order too. Each cost has a cursor in the list, and the one that arrives earliest goes next.

use std::collections::VecDeque;

use super::{Context, Flood, Hit};
use crate::cost::{Key, Keyed};
use crate::error::Outcome;
use crate::moves::Moves;
use crate::table::Keep;

pub(crate) struct Cursors {
    all: Vec<Cursor>,
    /// The layers that some cursor has yet to leave. Never empty.
    layers: VecDeque<Layer>,
    /// How many layers all cursors have left.
    finished: usize,
}

struct Cursor {
    step: Key,
    /// The next state to try the moves of this cost on.
    next: usize,
    /// The layer of that state, or an earlier one, counting the finished layers.
    layer: usize,
}

/// A stretch of the list whose states cost the same.
struct Layer {
    start: usize,
    cost: Key,
}

impl Cursors {
    pub const QUEUE: &str = "one cursor a cost";

    pub fn new(steps: &[Key]) -> Self {
        Self {
            all: steps.iter().map(|&step| Cursor { step, next: 0, layer: 0 }).collect(),
            layers: [Layer { start: 0, cost: 0 }].into(),
            finished: 0,
        }
    }

    pub fn run<S: Moves, K: Keep>(
        &mut self,
        cx: &mut Context<'_, '_, S>,
        flood: &mut Flood<S, K>,
        goal: &mut impl FnMut(&S) -> bool,
    ) -> Outcome<Option<Hit<S>>> {
        while let Some(earliest) = self.earliest::<S>(flood.end()) {
            let cursor = &mut self.all[earliest];
            let (layer, start) = (cursor.layer - self.finished, flood.end());
            let end = self.layers.get(layer + 1).map_or(start, |after| after.start);
            let costs = (self.layers[layer].cost, cursor.step);
            let hit = flood.spread(cx, (&mut cursor.next, end), costs, goal)?;

            let cost = flood.cost();
            if flood.end() > start && self.layers.back().is_some_and(|last| last.cost != cost) {
                self.layers.push_back(Layer { start, cost });
            }
            if hit.is_some() {
                return Ok(hit);
            }
            while self.all.iter().all(|cursor| cursor.layer > self.finished) {
                self.layers.pop_front();
                self.finished += 1;
            }
            flood.release(self.layers[0].start);
        }
        Ok(None)
    }

    /// The cursor whose moves arrive first. Sums that overflow come after all others.
    #[inline]
    fn earliest<S: Moves>(&mut self, end: usize) -> Option<usize> {
        let mut earliest = None;
        for (index, cursor) in self.all.iter_mut().enumerate() {
            let layer = |layer: usize| self.layers.get(layer - self.finished);
            while layer(cursor.layer + 1).is_some_and(|after| after.start <= cursor.next) {
                cursor.layer += 1;
            }
            if cursor.next < end {
                let now = self.layers[cursor.layer - self.finished].cost;
                let arrival = S::Cost::add_keys(now, cursor.step).map_or(u128::MAX, u128::from);
                if earliest.is_none_or(|(least, _)| arrival < least) {
                    earliest = Some((arrival, index));
                }
            }
        }
        earliest.map(|(_, index)| index)
    }
}
