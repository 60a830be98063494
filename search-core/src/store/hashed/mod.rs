//! A hash table from states to labels.

#[cfg(any(feature = "rayon", feature = "__cluster"))]
mod batches;
mod removal;

use std::hash::Hash;

use super::{Link, Relaxed, Slots, StateHash, Store};
use crate::cost::Keyed;
use crate::error::Outcome;
use crate::limits::{Budget, bytes_of};
use crate::problem::Problem;

#[derive(Clone)]
pub(crate) struct Hashed<S, L: Copy> {
    /// An entry's link is its place plus one.
    entries: Vec<(S, Unaligned<L>)>,
    pub slots: Slots,
    hasher: StateHash,
}

/// A label that adds no padding to a state.
#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Unaligned<L>(L);

impl<S: Clone + Eq + Hash, L: Keyed> Hashed<S, L> {
    #[inline]
    pub fn new() -> Self {
        Self { entries: Vec::new(), slots: Slots::default(), hasher: StateHash::new() }
    }

    /// About how many bytes so many states take. Each has an entry and two slots, and a table is
    /// three quarters full on average.
    #[inline]
    pub fn bytes(states: u64) -> u64 {
        bytes_of::<(S, Unaligned<L>, [u32; 4])>(states as usize) / 3 * 4
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&S, L)> {
        self.entries.iter().map(|(state, label)| (state, label.0))
    }

    #[inline]
    pub fn get(&self, state: &S) -> Option<L> {
        let link = self.find(state, self.hasher.hash(state)).1;
        Some(self.entries[link.checked_sub(1)? as usize].1.0)
    }

    /// Labels a state that is new or has a greater label.
    pub fn insert(&mut self, state: &S, label: L, budget: &mut Budget<'_>) -> Outcome<Relaxed> {
        self.lower(state, self.hasher.hash(state), label, budget)
    }

    /// Empties the table, and keeps its memory.
    pub fn clear(&mut self) {
        self.slots.clear(self.entries.iter().map(|entry| self.hasher.hash(&entry.0)));
        self.entries.clear();
    }

    pub fn free(self, budget: &mut Budget<'_>) {
        budget.free(self.entries);
        budget.free(self.slots.0);
    }

    #[inline(always)]
    fn find(&self, state: &S, hash: u64) -> (usize, Link) {
        self.slots.find(hash, |link| self.entries[link - 1].0 == *state)
    }

    #[inline(always)]
    fn lower(
        &mut self,
        state: &S,
        hash: u64,
        label: L,
        budget: &mut Budget<'_>,
    ) -> Outcome<Relaxed> {
        let (slot, link) = self.find(state, hash);
        if link == 0 {
            budget.push(&mut self.entries, (state.clone(), Unaligned(label)))?;
            self.slots.set(slot, hash, self.entries.len() as Link, budget)?;
            return Ok(Relaxed::New);
        }
        let known = &mut self.entries[link as usize - 1].1;
        let relaxed = Relaxed::compare(known.0, label);
        if relaxed == Relaxed::Lowered {
            known.0 = label;
        }
        Ok(relaxed)
    }
}

/// A state's place is its hash. Invalid states are not kept: asking `#[valid]` again is usually
/// cheaper than hashing them.
impl<S: Clone + Eq + Hash, L: Keyed> Store<S, L> for Hashed<S, L> {
    #[inline(always)]
    fn place(&self, problem: &impl Problem<State = S>, state: &S) -> Option<u64> {
        problem.admits(state).then(|| self.hasher.hash(state))
    }

    #[inline]
    fn get(&self, _: &impl Problem<State = S>, state: &S) -> Option<L> {
        self.get(state)
    }

    #[inline]
    fn relax(
        &mut self,
        _: &impl Problem<State = S>,
        (state, hash): (&S, u64),
        label: L,
        budget: &mut Budget<'_>,
    ) -> Outcome<Relaxed> {
        self.lower(state, hash, label, budget)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;
    use std::hash::Hasher;

    use super::*;

    /// Every so many of these have the same hash.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    struct Colliding(u32, u32);

    impl Hash for Colliding {
        fn hash<H: Hasher>(&self, hasher: &mut H) {
            (self.0 / self.1).hash(hasher);
        }
    }

    #[test]
    fn it_keeps_the_least_labels_as_it_grows_and_is_cleared() {
        let (mut table, budget) = (Hashed::new(), &mut Budget::unlimited());
        for (count, alike) in [(5000, 1), (20, 7), (700, 40), (3, 1)] {
            let mut least = HashMap::new();
            for turn in 0..3 * count {
                let (state, label) = (Colliding(turn * 7919 % count, alike), turn * 31 % 17);
                let known = least.get(&state).copied();
                assert_eq!(table.get(&state), known);
                let expected = known.map_or(Relaxed::New, |known| Relaxed::compare(known, label));
                assert!(table.insert(&state, label, budget).ok() == Some(expected));
                least.insert(state, known.unwrap_or(label).min(label));
            }
            assert_eq!(
                table.iter().map(|(state, label)| (*state, label)).collect::<HashMap<_, _>>(),
                least
            );
            table.clear();
            assert!(table.slots.0.iter().all(|&slot| slot == 0));
        }
    }
}
