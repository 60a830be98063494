//! Some of the states that IDA* has lately queued, so that it can skip a second way to one.

use crate::cost::Cost;
use crate::limits::{Budget, bytes_of};
use crate::strategy::{RECENT_BYTES, RECENT_STATES};

/// It only saves work, so it may forget any state at any time.
pub(super) struct Recent<S, C> {
    /// A power of two of them. Each has its cheapest state, which has the most below it, and its
    /// latest.
    buckets: Vec<[Option<Entry<S, C>>; 2]>,
    pub iteration: u32,
    /// The visits at which it grows, so that a short search never pays for it.
    next_growth: u64,
}

struct Entry<S, C> {
    state: S,
    cost: C,
    /// The high half of the state's hash.
    tag: u32,
    iteration: u32,
}

impl<S: Clone + Eq, C: Cost> Recent<S, C> {
    pub fn new() -> Self {
        Self { buckets: Vec::new(), iteration: 0, next_growth: 32 }
    }

    /// Grows with the work, and gives way when the search needs the memory. It is not charged to
    /// the budget, so it never causes a `MemoryLimit`.
    #[inline(always)]
    pub fn review(&mut self, budget: &Budget<'_>) {
        if budget.states() >= self.next_growth || Self::bytes(self.buckets.len()) > budget.room() {
            self.resize(budget);
        }
    }

    fn bytes(buckets: usize) -> u64 {
        bytes_of::<Option<Entry<S, C>>>(2 * buckets)
    }

    #[cold]
    fn resize(&mut self, budget: &Budget<'_>) {
        let wanted = (2 * budget.states()).min(RECENT_STATES / 2);
        let fitting = RECENT_BYTES.min(budget.room() / 4) / Self::bytes(1);
        let len = wanted.min(fitting).checked_ilog2().map_or(0, |bits| 1 << bits);
        self.next_growth = if 2 * wanted < RECENT_STATES { 4 * budget.states() } else { u64::MAX };
        self.buckets = Vec::new();
        if self.buckets.try_reserve_exact(len).is_ok() {
            self.buckets.resize_with(len, || [None, None]);
        }
    }

    /// Notes a way to a state, and says whether to take it.
    ///
    /// One as cheap was taken already if it was noted in this iteration. A cheaper one from an
    /// earlier iteration is taken in this one too, since bounds only rise.
    #[inline(always)]
    pub fn admits(&mut self, state: &S, hash: u64, cost: C) -> bool {
        let (place, tag) =
            (hash as usize & self.buckets.len().wrapping_sub(1), (hash >> 32) as u32);
        let (Some(bucket), iteration) = (self.buckets.get_mut(place), self.iteration) else {
            return true;
        };
        for known in bucket.iter_mut().flatten() {
            if known.tag == tag && known.state == *state {
                let is_better =
                    cost < known.cost || (cost == known.cost && known.iteration != iteration);
                if is_better {
                    (known.cost, known.iteration) = (cost, iteration);
                }
                return is_better;
            }
        }
        let is_dearer = bucket[0].as_ref().is_some_and(|cheapest| cheapest.cost < cost);
        match &mut bucket[usize::from(is_dearer)] {
            Some(entry) => {
                entry.state.clone_from(state);
                (entry.cost, entry.tag, entry.iteration) = (cost, tag, iteration);
            }
            empty => *empty = Some(Entry { state: state.clone(), cost, tag, iteration }),
        }
        true
    }
}
