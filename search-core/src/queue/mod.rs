//! The priority queue of the best-first engine.

mod binary_heap;
mod radix_heap;

use binary_heap::BinaryHeap;
use radix_heap::RadixHeap;

use crate::budget::Budget;
use crate::cost::Cost;
use crate::error::Outcome;

/// Gives back the item of least priority.
///
/// A radix heap takes the priorities that are no less than the last one popped, which is all of
/// them for Dijkstra's algorithm. A binary heap takes the rest, which only a heuristic produces.
pub(crate) struct Queue<C, T> {
    radix: RadixHeap<T>,
    binary: BinaryHeap<C, T>,
}

impl<C: Cost, T> Queue<C, T> {
    #[inline]
    pub fn new() -> Self {
        Self { radix: RadixHeap::new(), binary: BinaryHeap::new() }
    }

    /// Adds an item whose priority is no less than the last one popped. Of equal priorities, the
    /// newest tends to come first.
    #[inline(always)]
    pub fn push(&mut self, priority: C, item: T, budget: &mut Budget<'_>) -> Outcome {
        self.radix.push(priority.to_key(), item, budget)
    }

    /// Whether `push` can take this priority.
    #[inline(always)]
    pub fn is_ahead(&self, priority: C) -> bool {
        self.radix.takes(priority.to_key())
    }

    /// Adds an item of any priority. Of equal priorities, the least `tie` comes first.
    pub fn push_any(&mut self, priority: C, tie: C, item: T, budget: &mut Budget<'_>) -> Outcome {
        self.binary.push(priority, tie, item, budget)
    }

    /// Takes the least item. `any` says whether `push_any` may have been called.
    #[inline(always)]
    pub fn pop(&mut self, any: bool) -> Option<(C, T)> {
        if any && self.binary.least().is_some_and(|it| !self.radix.has_at_most(it.to_key())) {
            return self.binary.pop();
        }
        self.radix.pop().map(|(key, item)| (C::from_key(key), item))
    }

    /// Whether another item has the priority that was popped last.
    #[inline(always)]
    pub fn has_tie(&self, priority: C) -> bool {
        self.radix.has_tie(priority.to_key())
    }

    /// The items that `push` added, in no order.
    pub fn iter(&self) -> impl Iterator<Item = (C, &T)> {
        self.radix.iter().map(|(key, item)| (C::from_key(key), item))
    }
}
