//! Fills a hash table a batch at a time, under a budget that threads share.

use std::hash::Hash;

use super::Hashed;
#[cfg(feature = "rayon")]
use super::Unaligned;
#[cfg(feature = "rayon")]
use crate::cost::Keyed;
use crate::error::Outcome;
use crate::limits::{Budget, Shared};
#[cfg(feature = "rayon")]
use crate::problem::Deadline;
#[cfg(feature = "rayon")]
use crate::store::Link;
use crate::store::Relaxed;

impl<S: Clone + Eq + Hash> Hashed<S, ()> {
    /// The state at this place in the order of discovery.
    #[cfg(feature = "__cluster")]
    pub fn state(&self, place: usize) -> &S {
        &self.entries[place].0
    }

    /// Enters states, each with something of the caller's and its hash, and drops the known ones.
    /// The budget is shared, and asked only if the table grows.
    pub fn discover<T>(
        &mut self,
        batch: &mut Vec<(S, T, u64)>,
        shared: &Shared<'_, '_>,
    ) -> Outcome {
        let may_grow =
            self.entries.capacity().min(self.slots.0.len() / 2) < self.len() + batch.len();
        let mut enter = |budget: &mut Budget<'_>| {
            std::hint::black_box(batch.iter().fold(0, |any, it| any | self.slots.touch(it.2)));
            let mut kept = 0;
            for place in 0..batch.len() {
                if self.lower(&batch[place].0, batch[place].2, (), budget)? == Relaxed::New {
                    batch.swap(kept, place);
                    kept += 1;
                }
            }
            batch.truncate(kept);
            Ok(())
        };
        if may_grow { shared.grow(enter) } else { enter(&mut { Budget::DEFAULT }) }
    }
}

#[cfg(feature = "rayon")]
impl<S: Clone + Eq + Hash, L: Keyed> Hashed<S, L> {
    /// Lists states that are known to be new. None can be looked up until `finish_listing`.
    pub fn list(
        &mut self,
        states: impl ExactSizeIterator<Item = S>,
        label: L,
        shared: &Shared<'_, '_>,
    ) -> Outcome {
        let len = self.entries.len() + states.len();
        if len > Link::MAX as usize {
            return Err(crate::limits::too_many_states(Link::MAX.into()));
        } else if len > self.entries.capacity() {
            shared.with(|budget| budget.reserve(&mut self.entries, len + len / 4))?;
        }
        self.entries.extend(states.map(|state| (state, Unaligned(label))));
        Ok(())
    }

    pub fn finish_listing(&mut self, budget: &mut Budget<'_>) -> Outcome {
        budget.free(std::mem::take(&mut self.slots.0));
        self.slots.grow(self.entries.len(), &[], budget)?;
        budget.for_each((1..).zip(&self.entries), |(link, (state, _)), budget| {
            let hash = self.hasher.hash(state);
            self.slots.set(self.slots.find(hash, |_| false).0, hash, link, budget)
        })
    }
}
