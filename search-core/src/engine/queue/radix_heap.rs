//! A radix heap: an item waits in the bucket of the first digit in which its key differs from
//! the least key, and moves to a lower digit each time that bucket comes up.

use crate::cost::Key;
use crate::limits::bytes;

const DIGIT_BITS: u32 = 4;
const BASE: usize = 1 << DIGIT_BITS;
const BUCKETS: usize = Key::BITS.div_ceil(DIGIT_BITS) as usize * BASE;

/// Among equal keys the last item pushed comes first, which A* relies on.
pub(in crate::engine) struct RadixHeap<T> {
    least: Key,
    /// The items whose key is `least`.
    ready: Vec<(Key, T)>,
    /// By the digit's place and then its value, and so in order of key. Made on first use.
    buckets: Vec<Vec<(Key, T)>>,
    /// A bit for each bucket that holds an item.
    filled: [u64; BUCKETS / 64],
}

impl<T> RadixHeap<T> {
    pub fn new() -> Self {
        Self { least: 0, ready: Vec::new(), buckets: Vec::new(), filled: [0; BUCKETS / 64] }
    }

    #[inline(always)]
    pub fn push(&mut self, key: Key, item: T) {
        let Some(bit) = (key ^ self.least).checked_ilog2() else {
            return self.ready.push((key, item));
        };
        let place = bit / DIGIT_BITS;
        let bucket = place as usize * BASE + (key >> (place * DIGIT_BITS)) as usize % BASE;
        if bucket >= self.buckets.len() {
            self.buckets.resize_with(bucket + 1, Vec::new);
        }
        self.buckets[bucket].push((key, item));
        self.filled[bucket / 64] |= 1 << (bucket % 64);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Key, T)> {
        if self.ready.is_empty() {
            self.advance()?;
        }
        self.ready.pop()
    }

    /// Moves on to the next key, if there is one.
    fn advance(&mut self) -> Option<()> {
        let (word, bits) = self.filled.iter_mut().enumerate().find(|(_, bits)| **bits != 0)?;
        let bucket = 64 * word + bits.trailing_zeros() as usize;
        *bits &= *bits - 1;

        let mut items = std::mem::take(&mut self.buckets[bucket]);
        self.least = items.iter().map(|(key, _)| *key).min()?;
        for (key, item) in items.drain(..) {
            self.push(key, item);
        }
        self.buckets[bucket] = items;
        Some(())
    }

    #[inline(always)]
    pub fn has_tie(&self) -> bool {
        !self.ready.is_empty()
    }

    pub fn bytes(&self) -> usize {
        bytes(&self.ready) + self.buckets.iter().map(bytes).sum::<usize>()
    }
}
