//! Dial's buckets: a ring with one bucket for each key that a move can reach.

use crate::cost::Key;
use crate::limits::bytes;

pub(super) struct Buckets<T> {
    /// A power of two of them, so that a mask finds a key's bucket.
    ring: Vec<Vec<T>>,
    least: Key,
}

impl<T> Buckets<T> {
    pub fn new(keys: usize) -> Self {
        let buckets = if keys == 0 { 0 } else { keys.next_power_of_two() };
        Self { ring: (0..buckets).map(|_| Vec::new()).collect(), least: 0 }
    }

    #[inline(always)]
    fn bucket(&mut self, key: Key) -> &mut Vec<T> {
        let mask = self.ring.len() - 1;
        &mut self.ring[key as usize & mask]
    }

    #[inline(always)]
    pub fn push(&mut self, key: Key, item: T) {
        self.bucket(key).push(item);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Key, T)> {
        for ahead in 0..self.ring.len() as Key {
            let key = self.least.wrapping_add(ahead);
            if let Some(item) = self.bucket(key).pop() {
                self.least = key;
                return Some((key, item));
            }
        }
        None
    }

    #[inline(always)]
    pub fn has_tie(&mut self) -> bool {
        !self.bucket(self.least).is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.ring.iter().map(bytes).sum()
    }
}
