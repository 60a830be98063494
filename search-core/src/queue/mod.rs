//! The priority queue of Dijkstra's algorithm and A*.

mod binary_heap;
mod radix_heap;
mod ring;
#[cfg(test)]
mod tests;

pub(crate) use binary_heap::BinaryHeap;
use radix_heap::RadixHeap;
use ring::Ring;

use crate::cost::{Cost, Key};
use crate::error::Outcome;
use crate::limits::Budget;
use crate::problem::Problem;
use crate::strategy::{suits_ring, tries_ring};

/// Gives back the item of least priority.
///
/// The costs of the problem `Q` choose its form at compile time: a ring of buckets for cheap moves,
/// a radix heap for others, and a binary heap for costs without keys.
pub(crate) struct Queue<C, T> {
    ring: Ring<T>,
    radix: RadixHeap<T>,
    keyless: BinaryHeap<C, T>,
    /// The items that the ring or the radix heap cannot take, by priority and then by a tie-break.
    others: BinaryHeap<(C, C), T>,
}

impl<C: Cost, T: Clone> Queue<C, T> {
    #[inline]
    pub fn new() -> Self {
        let (keyless, others) = (BinaryHeap::new(), BinaryHeap::new());
        Self { ring: Ring::new(), radix: RadixHeap::new(), keyless, others }
    }

    /// Adds an item whose priority is no less than the last one popped.
    #[inline(always)]
    pub fn push<Q: Problem>(&mut self, priority: C, item: T, budget: &mut Budget<'_>) -> Outcome {
        if const { suits_ring::<Q>() } {
            self.push_any::<Q>([priority; 2], item, budget)
        } else if const { C::HAS_KEYS } {
            self.radix.push(priority.to_key(), item, budget)
        } else {
            self.keyless.push(priority, item, budget)
        }
    }

    /// Adds an item of any priority. Of equal ones the newest comes first, or else the least `tie`.
    #[inline(always)]
    pub fn push_any<Q: Problem>(
        &mut self,
        [priority, tie]: [C; 2],
        item: T,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        let key = priority.to_key();
        if const { tries_ring::<Q>() } && (self.ring.takes(key) || self.moves_ring_to(key)) {
            return self.ring.push(key, item, budget);
        } else if const { C::HAS_KEYS && !suits_ring::<Q>() } && self.radix.takes(key) {
            return self.radix.push(key, item, budget);
        }
        self.push_tied([priority, tie], item, budget)
    }

    /// An empty queue's ring can begin anywhere.
    #[cold]
    fn moves_ring_to(&mut self, key: Key) -> bool {
        let is_empty =
            self.ring.is_empty() && self.radix.run.is_empty() && self.others.least().is_none();
        if is_empty {
            self.ring.floor = key;
        }
        is_empty
    }

    /// Adds an item of any priority. Of equal ones, the least `tie` comes first.
    #[inline(never)]
    pub fn push_tied(&mut self, rank: [C; 2], item: T, budget: &mut Budget<'_>) -> Outcome {
        self.others.push(rank.into(), item, budget)
    }

    /// Takes the least item of those that `push` has added.
    #[inline(always)]
    pub fn pop<Q: Problem>(&mut self, budget: &mut Budget<'_>) -> Outcome<Option<(C, T)>> {
        if const { suits_ring::<Q>() } {
            self.pop_any::<Q>(budget)
        } else if const { C::HAS_KEYS } {
            self.radix.refill(budget)?;
            Ok(self.radix.run.pop().map(|(key, item)| (C::from_key(key), item)))
        } else {
            Ok(self.keyless.pop())
        }
    }

    /// Takes the least item of those that `push_any` and `push_tied` have added.
    #[inline(always)]
    pub fn pop_any<Q: Problem>(&mut self, budget: &mut Budget<'_>) -> Outcome<Option<(C, T)>> {
        let other = self.others.least().map_or(Key::MAX, |(priority, _)| priority.to_key());
        let mut outside = other;
        if const { C::HAS_KEYS && !suits_ring::<Q>() } {
            self.radix.refill(budget)?;
            outside = self.radix.run.last().map_or(other, |(key, _)| other.min(*key));
        }
        if const { tries_ring::<Q>() } {
            match self.ring.least() {
                Some(key) if key <= outside => {
                    return Ok(self.ring.pop(key).map(|item| (C::from_key(key), item)));
                }
                Some(_) => self.ring.floor = self.ring.floor.max(outside),
                None => self.ring.floor = outside,
            }
        }
        if const { C::HAS_KEYS && !suits_ring::<Q>() } {
            if let Some((key, item)) = self.radix.run.pop_if(|(key, _)| *key <= other) {
                return Ok(Some((C::from_key(key), item)));
            }
        }
        Ok(self.pop_other())
    }

    #[inline(never)]
    fn pop_other(&mut self) -> Option<(C, T)> {
        self.others.pop().map(|((priority, _), item)| (priority, item))
    }

    /// Up to `most` of the items that will come next, once for each. Only a radix heap gives any.
    #[inline(always)]
    pub fn preview(&mut self, most: usize) -> &[(Key, T)] {
        let RadixHeap { run, unseen, .. } = &mut self.radix;
        if run.len() > *unseen {
            return &[];
        }
        *unseen = run.len().saturating_sub(most);
        &run[*unseen..]
    }

    /// Empties the queue and keeps its memory. Ties then fall as in a new one.
    pub fn clear(&mut self) {
        self.ring.clear();
        self.radix.clear();
        self.keyless.clear();
        self.others.clear();
    }

    /// The items in no order.
    pub fn unordered(&self) -> impl Iterator<Item = &T> {
        let heaps = self.keyless.unordered().chain(self.others.unordered());
        self.ring.unordered().chain(self.radix.unordered()).chain(heaps)
    }
}
