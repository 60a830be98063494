//! Vectors that grow under a budget, and whose allocation may fail.

use super::{Budget, too_many_states};
use crate::error::Outcome;

/// Engines refer to the items of their lists by 32-bit indices.
const MOST_ITEMS: usize = u32::MAX as usize;

#[inline]
pub(crate) fn bytes_of<T>(items: usize) -> u64 {
    (items as u64).saturating_mul(size_of::<T>() as u64)
}

impl Budget<'_> {
    /// Appends to a vector that grows through this budget.
    #[inline(always)]
    pub fn push<T>(&mut self, vector: &mut Vec<T>, item: T) -> Outcome {
        if vector.len() == vector.capacity() {
            // No call is given the vector's address, so its owner may keep it in registers.
            let mut full = std::mem::take(vector);
            let grown = self.grow(&mut full);
            std::mem::forget(std::mem::replace(vector, full));
            grown?;
        }
        if vector.len() != vector.capacity() {
            vector.push(item);
        }
        Ok(())
    }

    /// Appends clones of some items.
    #[inline]
    pub fn extend<T: Clone>(&mut self, vector: &mut Vec<T>, items: &[T]) -> Outcome {
        while vector.capacity() - vector.len() < items.len() {
            self.grow(vector)?;
        }
        vector.extend_from_slice(items);
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn grow<T>(&mut self, vector: &mut Vec<T>) -> Outcome {
        if vector.capacity() >= MOST_ITEMS {
            return Err(too_many_states(MOST_ITEMS as u64));
        }
        let doubled = vector.capacity().saturating_mul(2).min(MOST_ITEMS);
        self.reserve(vector, doubled.max(self.first_capacity::<T>(1024)))
    }

    /// Makes room in `vector` for `capacity` items in all.
    #[inline]
    pub fn reserve<T>(&mut self, vector: &mut Vec<T>, capacity: usize) -> Outcome {
        let bytes = bytes_of::<T>(capacity.saturating_sub(vector.capacity()));
        self.claim(bytes)?;
        let more = capacity.saturating_sub(vector.len());
        vector.try_reserve_exact(more).map_err(|_| self.refused(bytes))
    }

    /// How many items a new buffer of about `bytes` holds. A tight limit makes it smaller.
    #[inline]
    pub fn first_capacity<T>(&self, bytes: u64) -> usize {
        (bytes.min(self.room() / 16) as usize / size_of::<T>().max(1)).max(1)
    }

    /// A table of `len` copies of `zero`. For integers, the pages of a large one cost nothing until
    /// they are used.
    pub fn zeroed<T: Clone>(&mut self, zero: T, len: usize) -> Outcome<Vec<T>> {
        let mut table = Vec::new();
        self.reserve(&mut table, len)?;
        if bytes_of::<T>(len) <= 128 << 10 {
            table.resize(len, zero);
            return Ok(table);
        }
        // `vec!` aborts if the allocator refuses, and has no fallible twin that zeroes lazily.
        drop(std::hint::black_box(table));
        Ok(vec![zero; len])
    }

    /// A vector of these items.
    pub fn collected<T>(&mut self, items: impl IntoIterator<Item = T>) -> Outcome<Vec<T>> {
        let (mut items, mut vector) = (items.into_iter(), Vec::new());
        let known = items.size_hint().0;
        self.reserve(&mut vector, known)?;
        vector.extend(items.by_ref().take(known));
        items.try_for_each(|item| self.push(&mut vector, item))?;
        Ok(vector)
    }

    /// A vector with the same items.
    pub fn copy<T: Clone>(&mut self, items: &[T]) -> Outcome<Vec<T>> {
        let mut copy = Vec::new();
        self.reserve(&mut copy, items.len())?;
        copy.extend_from_slice(items);
        Ok(copy)
    }

    /// Appends a vector's items to another, and frees it. Both grow through this budget.
    #[cfg(feature = "rayon")]
    pub fn append<T>(&mut self, vector: &mut Vec<T>, mut items: Vec<T>) -> Outcome {
        let len = vector.len() + items.len();
        if len > MOST_ITEMS {
            return Err(too_many_states(MOST_ITEMS as u64));
        } else if len > vector.capacity() {
            self.reserve(vector, len + len / 4)?;
        }
        vector.append(&mut items);
        self.free(items);
        Ok(())
    }

    /// Frees a vector that grew through this budget.
    #[inline]
    pub fn free<T>(&mut self, vector: Vec<T>) {
        self.release(bytes_of::<T>(vector.capacity()));
        drop(vector);
    }
}
