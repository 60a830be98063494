//! The priority queue of the best-first engine.

mod binary_heap;
mod radix_heap;
mod stacks;

use std::hint::select_unpredictable;

pub(crate) use binary_heap::BinaryHeap;
use radix_heap::RadixHeap;

use crate::budget::Budget;
use crate::cost::Cost;
use crate::error::Outcome;

/// Gives back the item of least priority.
///
/// It begins as a list that is scanned for its least item, and turns into a radix heap once that is
/// too long. The radix heap takes no priority below the last one popped. Only a heuristic produces
/// those, and they go to a binary heap beside it. Costs without keys have a binary heap alone.
pub(crate) struct Queue<C, T> {
    /// In no order.
    list: Vec<(C, T)>,
    /// The most items that the list takes.
    short: usize,
    /// The items in a block of the radix heap.
    block: u32,
    radix: Option<Box<RadixHeap<T>>>,
    /// An empty radix heap from an earlier search.
    spare: Option<Box<RadixHeap<T>>>,
    behind: BinaryHeap<(C, C), T>,
    keyless: BinaryHeap<C, T>,
}

impl<C: Cost, T> Queue<C, T> {
    #[inline]
    pub fn new(short: usize, block: u32) -> Self {
        let (behind, keyless) = (BinaryHeap::new(), BinaryHeap::new());
        Self { list: Vec::new(), short, block, radix: None, spare: None, behind, keyless }
    }

    /// Whether `push` can take this priority and keep the newest first, as it can from the last one
    /// popped upward.
    #[inline(always)]
    pub fn is_ahead(&self, priority: C) -> bool {
        C::HAS_KEYS && self.radix.as_ref().is_none_or(|radix| radix.takes(priority.to_key()))
    }

    /// Adds an item. Of equal priorities, the newest tends to come first.
    #[inline(always)]
    pub fn push(&mut self, priority: C, item: T, budget: &mut Budget<'_>) -> Outcome {
        if !C::HAS_KEYS {
            return self.keyless.push(priority, item, budget);
        }
        if self.radix.is_none() && self.list.len() == self.list.capacity() {
            self.grow(budget)?;
        }
        if let Some(radix) = &mut self.radix {
            return radix.push(priority.to_key(), item, budget);
        }
        self.list.push((priority, item));
        Ok(())
    }

    /// Makes the list, or replaces it once it is full.
    #[cold]
    #[inline(never)]
    fn grow(&mut self, budget: &mut Budget<'_>) -> Outcome {
        if self.list.is_empty() {
            let capacity = budget.first_capacity::<(C, T)>(16 << 10).min(self.short);
            return budget.reserve(&mut self.list, capacity);
        }
        let radix = self.spare.take().unwrap_or_else(|| Box::new(RadixHeap::new(self.block)));
        let radix = self.radix.insert(radix);
        self.list.drain(..).try_for_each(|(it, item)| radix.push(it.to_key(), item, budget))
    }

    /// Adds an item of any priority. Of equal priorities, the least `tie` comes first.
    pub fn push_any(&mut self, priority: C, tie: C, item: T, budget: &mut Budget<'_>) -> Outcome {
        self.behind.push((priority, tie), item, budget)
    }

    /// Takes the least item. `any` says whether `push_any` may have been called.
    #[inline(always)]
    pub fn pop(&mut self, any: bool, budget: &mut Budget<'_>) -> Outcome<Option<(C, T)>> {
        if let Some((least, _)) = self.behind.least().filter(|_| any) {
            if !self.has_at_most(least, budget)? {
                return Ok(self.behind.pop().map(|(_, item)| (least, item)));
            }
        }
        if !C::HAS_KEYS {
            return Ok(self.keyless.pop());
        }
        if let Some(radix) = &mut self.radix {
            return Ok(radix.pop(budget)?.map(|(key, item)| (C::from_key(key), item)));
        }
        let Some(first) = self.list.first() else { return Ok(None) };
        let (mut least, mut place) = (first.0, 0);
        for (at, &(priority, _)) in self.list.iter().enumerate().skip(1) {
            (least, place) =
                select_unpredictable(priority <= least, (priority, at), (least, place));
        }
        Ok(Some(self.list.swap_remove(place)))
    }

    /// Whether `push` has added an item of this priority or less.
    fn has_at_most(&mut self, priority: C, budget: &mut Budget<'_>) -> Outcome<bool> {
        match &mut self.radix {
            Some(radix) => radix.has_at_most(priority.to_key(), budget),
            None => Ok(self.list.iter().any(|entry| entry.0 <= priority)),
        }
    }

    /// Empties the queue and keeps its memory. It is a list again, so ties fall as in a new one.
    pub fn clear(&mut self) {
        if let Some(mut radix) = self.radix.take() {
            radix.clear();
            self.spare = Some(radix);
        }
        self.list.clear();
        self.behind.clear();
        self.keyless.clear();
    }

    /// The items that `push` added, in no order.
    pub fn iter(&self) -> impl Iterator<Item = (C, &T)> {
        let radix = self.radix.iter().flat_map(|radix| radix.iter());
        let list = self.list.iter().map(|(priority, item)| (*priority, item));
        list.chain(radix.map(|(key, item)| (C::from_key(*key), item)))
            .chain(self.keyless.unordered())
    }
}
