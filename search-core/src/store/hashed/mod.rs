//! A hash table from states to labels.
//!
//! The entries lie in the order of their discovery, behind an index of four bytes a slot. A search
//! mostly meets recent states again, so the index is its only cache miss, where the standard table
//! has two. That order also owes nothing to the hasher's seed.

#[cfg(any(feature = "rayon", feature = "__cluster"))]
mod batches;

use std::hash::Hash;

use super::{Recorded, StateHash, Store};
use crate::budget::{Budget, bytes_of, too_many_states};
use crate::cost::{Key, Keyed};
use crate::error::Outcome;
use crate::problem::{Deadline, Problem};

/// The most entries that a slot can tell apart.
const MOST: usize = 1 << 31;
/// An index with fewer slots stays in the cache.
const CACHED_SLOTS: usize = 1 << 16;

#[derive(Clone)]
pub(crate) struct Hashed<S, L: Copy> {
    entries: Vec<(S, Unaligned<L>)>,
    /// A power of two of them, at most half in use, probed linearly. A slot in use has an entry's
    /// index plus one in as many bits as number the slots, and some of its hash in the rest.
    slots: Vec<u32>,
    hasher: StateHash,
}

/// A label that adds no padding to a state.
#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Unaligned<L>(L);

impl<S: Clone + Eq + Hash, L: Keyed> Hashed<S, L> {
    pub fn new() -> Self {
        Self { entries: Vec::new(), slots: Vec::new(), hasher: StateHash::new() }
    }

    /// About how many bytes so many states take. Each has an entry and two slots, and a table is
    /// three quarters full on average.
    pub fn bytes(states: u64) -> u64 {
        bytes_of::<(S, L, [u32; 2])>(states as usize) / 3 * 4
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&S, L)> {
        self.entries.iter().map(|(state, label)| (state, label.0))
    }

    #[inline]
    pub fn get(&self, state: &S) -> Option<L> {
        self.find(state, self.hasher.hash(state)).ok().map(|index| self.entries[index].1.0)
    }

    /// Labels a state that is new or has a greater label.
    pub fn insert(&mut self, state: &S, label: L, budget: &mut Budget<'_>) -> Outcome<Recorded> {
        self.lower(state, self.hasher.hash(state), label, 0, budget)
    }

    /// Empties the table, in time that follows its entries and not its capacity.
    pub fn clear(&mut self) {
        if 16 * self.entries.len() >= self.slots.len() {
            self.slots.fill(0);
            self.entries.clear();
        }
        // An entry's slot is in the run of filled ones that begins at its home.
        while let Some((state, _)) = self.entries.pop() {
            let mut slot = self.home(self.hasher.hash(&state));
            while std::mem::take(&mut self.slots[slot]) != 0 {
                slot = (slot + 1) & self.mask();
            }
        }
    }

    pub fn free(self, budget: &mut Budget<'_>) {
        budget.free(self.entries);
        budget.free(self.slots);
    }

    #[inline(always)]
    fn lower(
        &mut self,
        state: &S,
        hash: u64,
        label: L,
        margin: Key,
        budget: &mut Budget<'_>,
    ) -> Outcome<Recorded> {
        match self.find(state, hash) {
            Ok(index) => {
                let known = &mut self.entries[index].1;
                let recorded = Recorded::compare(known.0, label, margin);
                if recorded == Recorded::Lowered {
                    known.0 = label;
                }
                return Ok(recorded);
            }
            Err(slot) if 2 * self.entries.len() < self.slots.len() => {
                self.entries.push((state.clone(), Unaligned(label)));
                self.slots[slot] = self.tag(hash) | self.entries.len() as u32;
            }
            Err(_) => self.grow(state, label, budget)?,
        }
        Ok(Recorded::New)
    }

    #[inline(always)]
    fn mask(&self) -> usize {
        self.slots.len().wrapping_sub(1)
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (hash >> 32) as usize & self.mask()
    }

    #[inline(always)]
    fn tag(&self, hash: u64) -> u32 {
        hash as u32 & !(self.mask() as u32)
    }

    /// The index of a state's entry, or else the empty slot where it would go.
    #[inline(always)]
    fn find(&self, state: &S, hash: u64) -> Result<usize, usize> {
        let (mut slot, tag) = (self.home(hash), self.tag(hash));
        while let Some(&filled @ 1..) = self.slots.get(slot) {
            let index = ((filled ^ tag) as usize).wrapping_sub(1);
            if self.entries.get(index).is_some_and(|entry| entry.0 == *state) {
                return Ok(index);
            }
            slot = (slot + 1) & self.mask();
        }
        Err(slot)
    }

    /// Multiplies the capacity, and adds one entry.
    #[cold]
    fn grow(&mut self, state: &S, label: L, budget: &mut Budget<'_>) -> Outcome {
        let len = self.entries.len();
        if len == MOST {
            return Err(too_many_states(MOST as u64));
        }
        // A query of a few steps should neither grow its table nor meet many collisions.
        let first = budget.first_capacity::<(S, L, u64)>(4096).min(128).next_power_of_two();
        let factor =
            if len < 2048 && bytes_of::<(S, L, u64)>(len) < budget.room() / 64 { 4 } else { 2 };
        let capacity = (factor * len).max(first);
        budget.free(std::mem::take(&mut self.slots));
        budget.reserve(&mut self.entries, capacity)?;
        self.entries.push((state.clone(), Unaligned(label)));
        self.index(capacity, budget)
    }

    /// Makes the slots anew, for a capacity that is a power of two.
    fn index(&mut self, capacity: usize, budget: &mut Budget<'_>) -> Outcome {
        self.slots = budget.zeroed(0, 2 * capacity)?;
        budget.for_each(0..self.entries.len(), |index, _| {
            let hash = self.hasher.hash(&self.entries[index].0);
            let mut slot = self.home(hash);
            while self.slots[slot] != 0 {
                slot = (slot + 1) & self.mask();
            }
            self.slots[slot] = self.tag(hash) | (index as u32 + 1);
            Ok(())
        })
    }
}

/// A state's place is its hash. Invalid states are not kept: asking `#[valid]` again is usually
/// cheaper than hashing them.
impl<S: Clone + Eq + Hash, L: Keyed> Store<S, L> for Hashed<S, L> {
    #[inline(always)]
    fn place(&self, problem: &impl Problem<State = S>, state: &S) -> Option<u64> {
        problem.admits(state).then(|| self.hasher.hash(state))
    }

    #[inline(always)]
    fn relax_at(
        &mut self,
        _: &impl Problem<State = S>,
        (state, hash): (&S, u64),
        label: L,
        margin: Key,
        budget: &mut Budget<'_>,
    ) -> Outcome<Recorded> {
        self.lower(state, hash, label, margin, budget)
    }

    #[inline(always)]
    fn is_scattered(&self) -> bool {
        self.slots.len() >= CACHED_SLOTS
    }

    #[inline]
    fn prefetch(&self, hashes: impl Iterator<Item = u64>) {
        std::hint::black_box(hashes.fold(0, |any, hash| any | self.slots[self.home(hash)]));
    }

    #[inline(always)]
    fn is_closed(&self, problem: &impl Problem<State = S>, state: &S, label: L) -> bool {
        !problem.admits(state) || self.get(state).is_some_and(|known| known <= label)
    }

    #[inline(always)]
    fn is_stale(&self, _: &impl Problem<State = S>, state: &S, label: L) -> bool {
        self.get(state).is_none_or(|known| known < label)
    }
}
