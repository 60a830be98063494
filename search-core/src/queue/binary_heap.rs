//! The standard binary heap, least item first, under the memory limit.

use std::cmp::Ordering;
use std::collections;

use crate::error::Outcome;
use crate::limits::Budget;

pub(crate) struct BinaryHeap<C, T>(collections::BinaryHeap<Entry<C, T>>);

struct Entry<C, T> {
    priority: C,
    item: T,
}

impl<C: Copy + PartialOrd, T> BinaryHeap<C, T> {
    #[inline]
    pub fn new() -> Self {
        Self(collections::BinaryHeap::new())
    }

    #[inline]
    pub fn push(&mut self, priority: C, item: T, budget: &mut Budget<'_>) -> Outcome {
        let entry = Entry { priority, item };
        if self.0.len() < self.0.capacity() {
            self.0.push(entry);
        } else {
            let mut entries = std::mem::take(&mut self.0).into_vec();
            budget.push(&mut entries, entry)?;
            self.0 = entries.into();
        }
        Ok(())
    }

    #[inline(always)]
    pub fn least(&self) -> Option<C> {
        self.0.peek().map(|entry| entry.priority)
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(C, T)> {
        self.0.pop().map(|entry| (entry.priority, entry.item))
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The items in no order.
    pub fn unordered(&self) -> impl Iterator<Item = &T> {
        self.0.iter().map(|entry| &entry.item)
    }
}

impl<C: PartialOrd, T> Ord for Entry<C, T> {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        // No cost is NaN.
        other.priority.partial_cmp(&self.priority).unwrap_or(Ordering::Equal)
    }
}

impl<C: PartialOrd, T> PartialOrd for Entry<C, T> {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    /// The heap asks little else, and a priority can answer this without a branch.
    #[inline(always)]
    fn le(&self, other: &Self) -> bool {
        other.priority <= self.priority
    }
}

impl<C: PartialOrd, T> PartialEq for Entry<C, T> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<C: PartialOrd, T> Eq for Entry<C, T> {}
