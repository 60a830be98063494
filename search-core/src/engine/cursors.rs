//! Dijkstra's algorithm without a priority queue, for a few constant costs.
//!
//! The settled states are listed in order of cost, so the moves of any one cost arrive in that
//! order too. Each cost has a cursor in the list, and the one that arrives earliest goes next.

use super::flood::{Flow, Front, Order};
use crate::cost::{Key, Keyed};
use crate::limits::bytes;
use crate::moves::Moves;

pub(crate) struct Cursors {
    all: Vec<Cursor>,
    /// Never empty.
    layers: Vec<Layer>,
}

struct Cursor {
    step: Key,
    /// The next state to try the moves of this cost on.
    next: usize,
    /// The layer of that state, or an earlier one.
    layer: usize,
}

/// A stretch of the list whose states cost the same.
struct Layer {
    start: usize,
    cost: Key,
}

impl Cursors {
    pub fn new(steps: &[Key]) -> Self {
        Self {
            all: steps.iter().map(|&step| Cursor { step, next: 0, layer: 0 }).collect(),
            layers: vec![Layer { start: 0, cost: 0 }],
        }
    }

    /// The cursor whose moves arrive first. Sums that overflow come after all others.
    #[inline]
    fn earliest<S: Moves>(&mut self, len: usize) -> Option<usize> {
        let mut earliest = None;
        for (index, cursor) in self.all.iter_mut().enumerate() {
            while self.layers.get(cursor.layer + 1).is_some_and(|it| it.start <= cursor.next) {
                cursor.layer += 1;
            }
            let arrival = S::Cost::add_keys(self.layers[cursor.layer].cost, cursor.step);
            let arrival = arrival.map_or(u128::MAX, u128::from);
            if cursor.next < len && earliest.is_none_or(|(least, _)| arrival < least) {
                earliest = Some((arrival, index));
            }
        }
        earliest.map(|(_, index)| index)
    }
}

impl Order for Cursors {
    const NAME: &str = "one cursor a cost";

    #[inline(always)]
    fn run<S: Moves>(&mut self, front: &mut impl Front) -> Flow {
        while let Some(earliest) = self.earliest::<S>(front.len()) {
            let (Cursor { step, next, layer }, start) = (&mut self.all[earliest], front.len());
            let end = self.layers.get(*layer + 1).map_or(start, |after| after.start);
            let flow = front.spread(next, end, self.layers[*layer].cost, *step);

            let cost = front.cost();
            if front.len() > start && self.layers.last().is_some_and(|last| last.cost != cost) {
                self.layers.push(Layer { start, cost });
            }
            flow?;
        }
        Ok(())
    }

    fn finished(&self) -> usize {
        self.all.iter().map(|cursor| cursor.next).min().unwrap_or(0)
    }

    fn release(&mut self, count: usize) {
        let left = self.all.iter().map(|cursor| cursor.layer).min().unwrap_or(0);
        self.layers.drain(..left);
        for layer in &mut self.layers {
            layer.start = layer.start.saturating_sub(count);
        }
        for cursor in &mut self.all {
            cursor.next -= count;
            cursor.layer -= left;
        }
    }

    fn bytes(&self) -> usize {
        bytes(&self.layers)
    }
}
