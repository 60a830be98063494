//! A radix heap, for keys that never fall below the last one popped.
//!
//! A key is read as digits of six bits. An item waits in the bucket of the highest digit in which
//! its key differs from the least key, and moves to a lower digit each time that bucket comes up.
//! The lowest digit has one bucket for each key, so small costs get Dial's buckets.

use super::stacks::{EMPTY, Stacks, Top};
use crate::budget::Budget;
use crate::cost::Key;
use crate::error::Outcome;

const DIGIT_BITS: u32 = 6;
const BASE: usize = 1 << DIGIT_BITS;
const DIGITS: usize = Key::BITS.div_ceil(DIGIT_BITS) as usize;

pub(super) struct RadixHeap<T> {
    /// The least key that may be pushed. Its lowest digit is 0.
    floor: Key,
    stacks: Stacks<(Key, T)>,
    /// The stack of each bucket, by the digit's place and then its value.
    buckets: [[Top; BASE]; DIGITS],
    /// For each place, a bit for each bucket that holds an item.
    filled: [u64; DIGITS],
    /// A bit for each place above the lowest that holds an item.
    places: u32,
}

impl<T> RadixHeap<T> {
    #[inline]
    pub fn new(block: u32) -> Self {
        let (stacks, buckets) = (Stacks::new(block), [[EMPTY; BASE]; DIGITS]);
        Self { floor: 0, stacks, buckets, filled: [0; DIGITS], places: 0 }
    }

    #[inline(always)]
    pub fn takes(&self, key: Key) -> bool {
        key >= self.floor
    }

    #[inline(always)]
    pub fn push(&mut self, key: Key, item: T, budget: &mut Budget<'_>) -> Outcome {
        debug_assert!(self.takes(key));
        let place = (((key ^ self.floor) | 1).ilog2() / DIGIT_BITS) as usize;
        let digit = (key >> (place as u32 * DIGIT_BITS)) as usize % BASE;
        self.filled[place] |= 1 << digit;
        self.places |= 1 << place & !1;
        self.stacks.push(&mut self.buckets[place][digit], (key, item), budget)
    }

    #[inline(always)]
    pub fn pop(&mut self, budget: &mut Budget<'_>) -> Outcome<Option<(Key, T)>> {
        while self.filled[0] == 0 {
            let Some(mut top) = self.take_first_bucket() else { return Ok(None) };
            let Some((key, item)) = self.stacks.pop(&mut top) else { break };
            if top == EMPTY {
                self.floor = key - key % BASE as Key;
                return Ok(Some((key, item)));
            }
            self.spread((key, item), top, budget)?;
        }
        let digit = self.filled[0].trailing_zeros() as usize % BASE;
        let entry = self.stacks.pop(&mut self.buckets[0][digit]);
        self.filled[0] ^= u64::from(self.buckets[0][digit] == EMPTY) << digit;
        Ok(entry)
    }

    /// Empties the bucket of the least keys, which must not be in the lowest place.
    #[inline(always)]
    fn take_first_bucket(&mut self) -> Option<Top> {
        let place = self.places.trailing_zeros() as usize;
        let filled = self.filled.get_mut(place)?;
        let digit = filled.trailing_zeros() as usize % BASE;
        *filled &= *filled - 1;
        self.places ^= u32::from(*filled == 0) << place;
        Some(std::mem::replace(&mut self.buckets[place][digit], EMPTY))
    }

    /// Raises the floor to the least key of the first bucket, and spreads that over lower places.
    fn spread(&mut self, first: (Key, T), mut rest: Top, budget: &mut Budget<'_>) -> Outcome {
        let least = self.stacks.fold(rest, first.0, |least, entry| least.min(entry.0));
        debug_assert!(self.takes(least));
        self.floor = least - least % BASE as Key;
        let mut next = Some(first);
        while let Some((key, item)) = next {
            self.push(key, item, budget)?;
            next = self.stacks.pop(&mut rest);
        }
        Ok(())
    }

    /// Whether some key is `key` or less. It may raise the floor to the least key.
    pub fn has_at_most(&mut self, key: Key, budget: &mut Budget<'_>) -> Outcome<bool> {
        if !self.takes(key) {
            return Ok(false);
        }
        if self.filled[0] == 0 {
            let Some((least, item)) = self.pop(budget)? else { return Ok(false) };
            self.push(least, item, budget)?;
        }
        Ok(self.floor + Key::from(self.filled[0].trailing_zeros()) <= key)
    }

    pub fn clear(&mut self) {
        for (filled, buckets) in self.filled.iter_mut().zip(&mut self.buckets) {
            if std::mem::take(filled) != 0 {
                *buckets = [EMPTY; BASE];
            }
        }
        self.stacks.clear();
        (self.floor, self.places) = (0, 0);
    }

    pub fn iter(&self) -> impl Iterator<Item = &(Key, T)> {
        self.stacks.iter()
    }
}
