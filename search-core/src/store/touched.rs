//! Which states of a flat table have been written, so that a short search is quick to clear.

use crate::budget::Budget;
use crate::error::Outcome;

/// The numbers of those states, until the list is full. Only a table that is reused has room in it.
#[derive(Clone, Default)]
pub(crate) struct Touched(Vec<u64>);

impl Touched {
    /// A list for a table of so many bytes, which may already have been written anywhere.
    ///
    /// Clearing one state takes about as long as clearing 128 bytes in a row.
    pub fn for_table(bytes: u64, budget: &mut Budget<'_>) -> Outcome<Self> {
        budget.zeroed(0, (bytes / 128) as usize).map(Self)
    }

    #[inline(always)]
    pub fn has_room(&self) -> bool {
        self.0.len() < self.0.capacity()
    }

    #[inline(always)]
    pub fn note(&mut self, number: u64) {
        if self.has_room() {
            self.0.push(number);
        }
    }

    /// `None` if there were too many to list.
    pub fn numbers(&self) -> Option<&[u64]> {
        self.has_room().then_some(&self.0)
    }

    pub fn forget(&mut self) {
        self.0.clear();
    }

    pub fn free(self, budget: &mut Budget<'_>) {
        budget.free(self.0);
    }
}
