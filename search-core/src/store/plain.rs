//! A table in few lines, for bundles that have no room for the tuned engines.

use super::Recorded;
#[cfg(not(omit = "hashing_kernel"))]
use super::hashed::Hashed;
#[cfg(omit = "hashing_kernel")]
use super::plain_hashed::Hashed;
use crate::budget::Budget;
use crate::cost::{Key, Keyed};
use crate::error::Outcome;
use crate::space::{Bounds, SearchSpace};

/// The cell of a state whose label is too large for it, or negative, or has no key.
const WIDE: u32 = 1;
/// The cell of a state that no move may enter.
const INVALID: u32 = u32::MAX;

/// A lower key has a greater cell, so one comparison refuses most moves. No label is 0.
#[inline]
fn pack<L: Keyed>(label: L) -> u32 {
    let key = if L::HAS_KEYS { label.to_key() ^ L::ZERO_KEY } else { Key::MAX };
    INVALID - 1 - key.min(Key::from(INVALID - 1 - WIDE)) as u32
}

/// A label for each visited state. It is hashed at first, and flat once that pays.
#[derive(Clone)]
pub(crate) struct PlainTable<S, L: Copy> {
    hashed: Hashed<S, L>,
    /// The cells by number, if the table is flat.
    narrow: Vec<u32>,
    /// The labels of the `WIDE` cells, by number.
    wide: Vec<L>,
}

impl<S: SearchSpace, L: Keyed> PlainTable<S, L> {
    pub fn new() -> Self {
        Self { hashed: Hashed::new(), narrow: Vec::new(), wide: Vec::new() }
    }

    pub fn get(&self, bounds: &Bounds<S>, state: &S) -> Option<L> {
        if self.narrow.is_empty() { self.hashed.get(state) } else { self.at(bounds.number(state)?) }
    }

    pub fn iter<'a>(&'a self, bounds: &'a Bounds<S>) -> impl Iterator<Item = (S, L)> + 'a {
        let numbers = 0..self.narrow.len() as u64;
        let flat = numbers.filter_map(|at| self.at(at).map(|label| (bounds.state(at), label)));
        flat.chain(self.hashed.iter().map(|(state, label)| (state.clone(), label)))
    }

    /// Whether it is plain at a glance that `insert` would refuse this label.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn refuses(&self, number: u64, label: L) -> bool {
        let is_negative = label.to_key() < L::ZERO_KEY;
        let least = if is_negative { INVALID } else { pack(label).max(WIDE + 1) };
        self.narrow.get(number as usize).is_some_and(|&cell| cell >= least)
    }

    /// Labels a state if it is valid and has no label as low.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn insert(
        &mut self,
        bounds: &Bounds<S>,
        (state, number): (&S, u64),
        label: L,
        is_valid: bool,
        budget: &mut Budget<'_>,
    ) -> Outcome<Recorded> {
        if !is_valid {
            if let Some(cell @ 0) = self.narrow.get_mut(number as usize) {
                *cell = INVALID;
            }
            return Ok(Recorded::Refused);
        }
        if self.narrow.is_empty() {
            return self.insert_hashed(bounds, state, label, budget);
        }
        let known = self.at(number);
        if known.is_some_and(|known| known <= label) {
            return Ok(Recorded::Refused);
        }
        self.set(number as usize, label, budget)?;
        Ok(if known.is_none() { Recorded::New } else { Recorded::Lowered })
    }

    #[inline]
    fn at(&self, number: u64) -> Option<L> {
        match self.narrow[number as usize] {
            0 | INVALID => None,
            WIDE => Some(self.wide[number as usize]),
            cell => Some(L::from_key(Key::from(INVALID - 1 - cell) ^ L::ZERO_KEY)),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn set(&mut self, number: usize, label: L, budget: &mut Budget<'_>) -> Outcome {
        self.narrow[number] = pack(label);
        if pack(label) == WIDE {
            if self.wide.is_empty() {
                self.wide = budget.zeroed(L::from_key(L::ZERO_KEY), self.narrow.len())?;
            }
            self.wide[number] = label;
        }
        Ok(())
    }

    #[inline(never)]
    fn insert_hashed(
        &mut self,
        bounds: &Bounds<S>,
        state: &S,
        label: L,
        budget: &mut Budget<'_>,
    ) -> Outcome<Recorded> {
        let recorded = self.hashed.insert(state, label, budget)?;
        // Clearing the flat table must take no longer than hashing has so far, and the table must
        // be small or about the size of the hashed one. Both of its vectors must fit the limit.
        let len = self.hashed.len() as u64;
        let most = (512 * len).min((4 << 20) + 8 * len).min(budget.room() / 24);
        if let Some(count) = bounds.count().filter(|&count| count <= most) {
            self.narrow = budget.zeroed(0, count as usize)?;
            let hashed = std::mem::replace(&mut self.hashed, Hashed::new());
            for (state, label) in hashed.iter() {
                if let Some(number) = bounds.number(state) {
                    self.set(number as usize, label, budget)?;
                }
            }
            #[cfg(not(omit = "hashing_kernel"))]
            hashed.free(budget);
        }
        Ok(recorded)
    }
}
