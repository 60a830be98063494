//! A hash table that books its memory before it grows.
//!
//! The entries lie in the order of their discovery, behind an index of four bytes a slot. A search
//! mostly meets recent states again, so the index is its only cache miss, where the standard table
//! has two.

use std::hash::{BuildHasher, Hash};

use super::FastHash;
use crate::error::Outcome;
use crate::limits::{Budget, too_many_states};

/// Enough for a query of a few steps to meet few collisions.
const FIRST_CAPACITY: usize = 128;
/// The most entries that a slot can tell apart.
const MOST: usize = 1 << 31;

#[derive(Clone)]
pub(super) struct Hashed<S, V> {
    pub entries: Vec<(S, V)>,
    /// A power of two of them, at most half in use, probed linearly. A slot in use has an entry's
    /// index plus one in as many bits as number the slots, and some of its hash in the rest.
    slots: Vec<u32>,
}

/// Where a state that the table lacks would go.
#[derive(Clone, Copy)]
pub(super) struct Vacancy {
    slot: usize,
    tag: u32,
}

impl<S: Eq + Hash, V> Hashed<S, V> {
    pub fn new() -> Self {
        Self { entries: Vec::new(), slots: Vec::new() }
    }

    /// The index of a state's entry.
    #[inline(always)]
    pub fn find(&self, state: &S) -> Result<usize, Vacancy> {
        self.probe(state, |index| self.entries[index].0 == *state)
    }

    /// Where the probing for a state begins.
    #[inline(always)]
    fn home(&self, state: &S) -> Vacancy {
        let hash = FastHash::default().hash_one(state);
        let mask = self.slots.len().wrapping_sub(1);
        Vacancy { slot: (hash >> 32) as usize & mask, tag: hash as u32 & !(mask as u32) }
    }

    #[inline(always)]
    fn probe(&self, state: &S, is_it: impl Fn(usize) -> bool) -> Result<usize, Vacancy> {
        let Vacancy { mut slot, tag } = self.home(state);
        let mask = self.slots.len().wrapping_sub(1);
        while let Some(&filled @ 1..) = self.slots.get(slot) {
            let index = ((filled ^ tag) as usize).wrapping_sub(1);
            if index < mask && is_it(index) {
                return Ok(index);
            }
            slot = (slot + 1) & mask;
        }
        Err(Vacancy { slot, tag })
    }

    #[inline(always)]
    pub fn touch(&self, state: &S) -> u8 {
        self.slots.get(self.home(state).slot).map_or(0, |&filled| filled as u8)
    }

    #[inline(always)]
    pub fn contains(&self, state: &S) -> bool {
        !self.entries.is_empty() && self.find(state).is_ok()
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        2 * self.entries.len() == self.slots.len()
    }

    /// Adds a state that `find` has just missed.
    #[inline(always)]
    pub fn insert(&mut self, at: Vacancy, entry: (S, V), budget: &mut Budget<'_>) -> Outcome {
        if self.is_full() {
            return self.grow(entry, budget);
        }
        self.entries.push(entry);
        self.slots[at.slot] = at.tag | self.entries.len() as u32;
        Ok(())
    }

    pub fn set(&mut self, state: S, value: V, budget: &mut Budget<'_>) -> Outcome {
        match self.find(&state) {
            Ok(index) => self.entries[index].1 = value,
            Err(vacancy) => self.insert(vacancy, (state, value), budget)?,
        }
        Ok(())
    }

    /// The bytes that the table takes now, and that its next growth adds.
    pub fn bytes(&self) -> u64 {
        Self::bytes_for(self.slots.len() / 2)
    }

    fn bytes_for(capacity: usize) -> u64 {
        capacity as u64 * (size_of::<(S, V)>() + 2 * size_of::<u32>()) as u64
    }

    #[cold]
    fn grow(&mut self, entry: (S, V), budget: &mut Budget<'_>) -> Outcome {
        let len = self.entries.len();
        if len == MOST {
            return Err(too_many_states(MOST as u64));
        }
        let roomy = Self::bytes_for(FIRST_CAPACITY) <= budget.room() / 4;
        let capacity = (2 * len).max(if roomy { FIRST_CAPACITY } else { 1 });
        budget.claim(Self::bytes_for(capacity - len))?;
        self.slots = Vec::new();
        self.entries.reserve_exact(capacity - len);
        self.entries.push(entry);
        self.slots = vec![0; 2 * capacity];
        for ((state, _), place) in self.entries.iter().zip(1..) {
            if let Err(Vacancy { slot, tag }) = self.probe(state, |_| false) {
                self.slots[slot] = tag | place;
            }
        }
        Ok(())
    }

    /// Empties the table and gives its memory back.
    pub fn take(&mut self, budget: &mut Budget<'_>) -> Vec<(S, V)> {
        budget.release(self.bytes());
        std::mem::replace(self, Self::new()).entries
    }
}
