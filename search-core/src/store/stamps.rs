//! A link for each numbered state, which can be cleared in constant time.

use std::cell::Cell;

use super::Link;
use crate::error::Outcome;
use crate::limits::{Budget, bytes_of};
use crate::strategy::{SCRATCH_BYTES, SCRATCH_KERNEL};

/// A stamp is a link plus the base, so raising the base above every stamp takes all links.
#[derive(Default)]
pub(crate) struct Stamps {
    cells: Vec<u32>,
    /// How many of them are in use, and booked.
    count: usize,
    base: u32,
    /// The greatest stamp, which is the last.
    top: u32,
    /// Whether it goes to the thread's next search when it is dropped.
    is_scratch: bool,
}

thread_local! {
    /// The stamps of the thread's last search, and the greatest of them.
    static SCRATCH: Cell<(Vec<u32>, u32)> = const { Cell::new((Vec::new(), 0)) };
}

impl Stamps {
    /// The most links. With a base below it too, no stamp overflows.
    pub const MOST: usize = i32::MAX as usize;

    pub fn new(count: usize, budget: &mut Budget<'_>) -> Outcome<Self> {
        Ok(Self { cells: budget.zeroed(0, count)?, count, base: 0, top: 0, is_scratch: false })
    }

    /// Whether so many stamps may be the thread's scratch space. It depends on no earlier search,
    /// so neither do the limits.
    #[inline]
    pub fn fit_scratch(count: u64, budget: &Budget<'_>) -> bool {
        count <= SCRATCH_BYTES.min(budget.room() / 64) / 4
    }

    /// The thread's scratch space, which is made if it is too small or in use.
    pub fn scratch(count: usize, budget: &mut Budget<'_>) -> Outcome<Self> {
        #[cfg(feature = "__trace")]
        crate::kernel::trace("scratch");
        let (cells, top) = SCRATCH.try_with(Cell::take).unwrap_or_default();
        let mut scratch = if cells.len() < count {
            Self::new(count, budget)?
        } else {
            budget.claim(bytes_of::<u32>(count))?;
            Self { cells, count, base: 0, top, is_scratch: false }
        };
        scratch.is_scratch = true;
        scratch.clear();
        Ok(scratch)
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.count
    }

    /// The link of a state, or 0.
    #[inline(always)]
    pub fn get(&self, number: u64) -> Link {
        self.cells[number as usize].saturating_sub(self.base)
    }

    /// No link so far may be greater.
    #[inline(always)]
    pub fn set(&mut self, number: u64, link: Link) {
        self.top = self.base + link;
        self.cells[number as usize] = self.top;
    }

    #[inline]
    pub fn clear(&mut self) {
        if self.top as usize >= Self::MOST {
            self.cells.fill(0);
            self.top = 0;
        }
        self.base = self.top;
    }

    pub fn free(self, budget: &mut Budget<'_>) {
        budget.release(bytes_of::<u32>(self.count));
    }
}

impl Drop for Stamps {
    #[inline]
    fn drop(&mut self) {
        if const { SCRATCH_KERNEL } && self.is_scratch {
            // A thread that is ending has no next search.
            let _ = SCRATCH.try_with(|it| it.set((std::mem::take(&mut self.cells), self.top)));
        }
    }
}
