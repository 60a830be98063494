//! Hash tables that book their memory before they grow.

use std::collections::HashMap;
use std::hash::Hash;

use super::FastHash;
use crate::error::Outcome;
use crate::limits::Budget;

/// Enough for a query of a few steps to need one allocation.
const FIRST_CAPACITY: usize = 112;

#[derive(Clone)]
pub(super) struct Hashed<S, V> {
    pub map: HashMap<S, V, FastHash>,
    booked: u64,
}

impl<S: Eq + Hash, V> Hashed<S, V> {
    pub fn new() -> Self {
        Self { map: HashMap::default(), booked: 0 }
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.map.len() == self.map.capacity()
    }

    /// The standard table fills 7 buckets in 8, and has one byte of control for each.
    fn bytes_for(capacity: usize) -> u64 {
        let buckets = (capacity as u64 * 8).div_ceil(7).next_power_of_two();
        buckets * (size_of::<(S, V)>() as u64 + 1)
    }

    /// The bytes that the next `grow` claims, while the old table still stands.
    pub fn growth(&self) -> u64 {
        Self::bytes_for(self.map.len() + 1)
    }

    /// Makes room for one more entry.
    #[cold]
    pub fn grow(&mut self, budget: &mut Budget<'_>) -> Outcome {
        let roomy = self.map.is_empty() && Self::bytes_for(FIRST_CAPACITY) <= budget.room() / 4;
        let more = if roomy { FIRST_CAPACITY } else { 1 };
        let bytes = Self::bytes_for(self.map.len() + more);
        budget.claim(bytes)?;
        self.map.reserve(more);
        budget.release(std::mem::replace(&mut self.booked, bytes));
        Ok(())
    }

    /// Empties the table and gives its memory back.
    pub fn take(&mut self, budget: &mut Budget<'_>) -> HashMap<S, V, FastHash> {
        budget.release(std::mem::take(&mut self.booked));
        std::mem::take(&mut self.map)
    }
}
