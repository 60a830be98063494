//! The index of a hash table, whose entries are a list that its owner keeps.
//!
//! The entries lie in the order of their discovery, so no answer owes anything to the hasher's
//! seed. A search mostly meets recent states again, so the index is its only cache miss.

use super::{Link, ones};
use crate::error::Outcome;
use crate::limits::Budget;
use crate::problem::Deadline;

/// The half of a slot that has the top of its entry's hash, so that growing hashes nothing again.
/// The other half has a link that is not 0.
const TAG: u64 = !0 << 32;

/// A power of two of slots, at most half in use, probed linearly.
#[derive(Clone, Default)]
pub(crate) struct Slots(pub Vec<u64>);

impl Slots {
    #[inline(always)]
    fn wrap(&self, slot: usize) -> usize {
        slot & self.0.len().wrapping_sub(1)
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        self.wrap((hash >> 32) as usize)
    }

    /// The slot of the entry that `is_it` accepts and its link, or else an empty slot and 0.
    #[inline(always)]
    pub fn find(&self, hash: u64, is_it: impl Fn(usize) -> bool) -> (usize, Link) {
        let mut slot = self.home(hash);
        while let Some(&filled @ 1..) = self.0.get(slot) {
            if (filled ^ hash) & TAG == 0 && is_it(filled as Link as usize) {
                return (slot, filled as Link);
            }
            slot = self.wrap(slot + 1);
        }
        (slot, 0)
    }

    /// Puts a link in the slot that `find` gave. No link so far may be greater.
    #[inline(always)]
    pub fn set(&mut self, slot: usize, hash: u64, link: Link, budget: &mut Budget<'_>) -> Outcome {
        let filled = hash & TAG | u64::from(link);
        let is_crowded = 2 * link as usize > self.0.len();
        match self.0.get_mut(slot) {
            Some(place) => *place = filled,
            None => return self.grow(link as usize, &[filled], budget),
        }
        if is_crowded { self.grow(link as usize, &[], budget) } else { Ok(()) }
    }

    /// Makes room for more than `links` entries, and fills further slots.
    #[cold]
    pub fn grow(&mut self, links: usize, further: &[u64], budget: &mut Budget<'_>) -> Outcome {
        // A short search should neither grow its table often nor meet many collisions.
        let roomy = budget.first_capacity::<u64>((64 * links as u64).clamp(2048, 1 << 19));
        let len = (roomy / 2 + 1).max(2 * links + 1).next_power_of_two();
        let mut grown = Self(budget.zeroed(0, len)?);
        for block in self.0.chunks(64).chain([further]) {
            // A mask of the slots in use saves a branch on each.
            let used = block.iter().rfold(0, |mask, &filled| 2 * mask + u64::from(filled != 0));
            for filled in ones(used).map(|at| block[at]) {
                let (slot, _) = grown.find(filled, |_| false);
                grown.0[slot] = filled;
            }
            budget.tick()?;
        }
        budget.free(std::mem::replace(self, grown).0);
        Ok(())
    }

    /// Empties a slot, and moves up the later ones that could no longer be found.
    pub fn vacate(&mut self, mut hole: usize) {
        let mut slot = self.wrap(hole + 1);
        while let filled @ 1.. = self.0[slot] {
            if self.wrap(slot.wrapping_sub(self.home(filled))) >= self.wrap(slot.wrapping_sub(hole))
            {
                self.0[std::mem::replace(&mut hole, slot)] = filled;
            }
            slot = self.wrap(slot + 1);
        }
        self.0[hole] = 0;
    }

    /// Loads what `find` will read first.
    #[inline(always)]
    pub fn touch(&self, hash: u64) -> u64 {
        self.0.get(self.home(hash)).copied().unwrap_or(0)
    }

    /// Empties the slots, in time that follows their entries. These have the given hashes.
    pub fn clear(&mut self, hashes: impl ExactSizeIterator<Item = u64>) {
        if 16 * hashes.len() >= self.0.len() {
            return self.0.fill(0);
        }
        // An entry's slot is in the run of filled ones that begins at its home.
        for hash in hashes {
            let mut slot = self.home(hash);
            while std::mem::take(&mut self.0[slot]) != 0 {
                slot = self.wrap(slot + 1);
            }
        }
    }
}
