//! Dial's buckets: one for each of the next few keys, in a ring.
//!
//! The buckets are linked lists in one vector, so none of them allocates.

use crate::cost::Key;
use crate::error::Outcome;
use crate::limits::Budget;
use crate::strategy::RING;

/// Ends a list.
const END: u32 = u32::MAX;

pub(super) struct Ring<T> {
    /// The least key that it takes.
    pub floor: Key,
    /// A bit for each bucket that holds an item.
    filled: [u64; RING / 64],
    /// The newest item of each bucket.
    heads: Vec<u32>,
    /// Each item with the next older one of its bucket, or else an empty place with the next such.
    items: Vec<(Option<T>, u32)>,
    /// The first empty place.
    free: u32,
}

impl<T> Ring<T> {
    #[inline]
    pub fn new() -> Self {
        Self { floor: 0, filled: [0; RING / 64], heads: Vec::new(), items: Vec::new(), free: END }
    }

    #[inline(always)]
    pub fn takes(&self, key: Key) -> bool {
        key >= self.floor && key - self.floor < RING as Key
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.filled.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn push(&mut self, key: Key, item: T, budget: &mut Budget<'_>) -> Outcome {
        if self.free == END {
            self.grow(budget)?;
        }
        let (bucket, place) = (key as usize % RING, self.free);
        let older = std::mem::replace(&mut self.heads[bucket], place);
        self.free = std::mem::replace(&mut self.items[place as usize], (Some(item), older)).1;
        self.filled[bucket / 64] |= 1 << (bucket % 64);
        Ok(())
    }

    /// Adds a few empty places.
    #[cold]
    fn grow(&mut self, budget: &mut Budget<'_>) -> Outcome {
        if self.heads.is_empty() {
            self.heads = budget.zeroed(END, RING)?;
        }
        for _ in 0..budget.first_capacity::<(Option<T>, u32)>(512) {
            budget.push(&mut self.items, (None, self.free))?;
            self.free = self.items.len() as u32 - 1;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn least(&self) -> Option<Key> {
        let mut key = self.floor;
        loop {
            let later = self.filled[key as usize % RING / 64] >> (key % 64);
            if later != 0 {
                return Some(key + Key::from(later.trailing_zeros()));
            } else if self.is_empty() {
                return None;
            }
            key = (key | 63) + 1;
        }
    }

    /// Takes the newest item of the key that `least` gave.
    #[inline(always)]
    pub fn pop(&mut self, least: Key) -> Option<T> {
        let bucket = least as usize % RING;
        let place = self.heads[bucket];
        let (item, older) = std::mem::replace(&mut self.items[place as usize], (None, self.free));
        (self.floor, self.heads[bucket], self.free) = (least, older, place);
        self.filled[bucket / 64] ^= u64::from(older == END) << (bucket % 64);
        item
    }

    pub fn clear(&mut self) {
        self.heads.fill(END);
        self.items.clear();
        (self.floor, self.filled, self.free) = (0, [0; RING / 64], END);
    }

    /// The items in no order.
    pub fn unordered(&self) -> impl Iterator<Item = &T> {
        self.items.iter().filter_map(|(item, _)| item.as_ref())
    }
}
