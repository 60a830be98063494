//! A radix heap, for keys that never fall below the last one popped.
//!
//! A key is read as digits of six bits. An item waits in the bucket of the highest digit in which
//! its key differs from the least key, and moves to a lower digit each time that bucket comes up.
//! The lowest digit has one bucket for each key, so small costs get Dial's buckets.
//!
//! The buckets are linked lists in one vector. So moving an item copies nothing, and no bucket
//! allocates.

use crate::budget::Budget;
use crate::cost::Key;
use crate::error::Outcome;

const DIGIT_BITS: u32 = 6;
const BASE: usize = 1 << DIGIT_BITS;
const DIGITS: usize = Key::BITS.div_ceil(DIGIT_BITS) as usize;
/// Ends a list.
const NONE: u32 = u32::MAX;

pub(super) struct RadixHeap<T> {
    /// The least key that may be pushed. Its lowest digit is 0.
    floor: Key,
    nodes: Vec<Node<T>>,
    /// The first node without an item.
    free: u32,
    /// The first node of each bucket, by the digit's place and then its value.
    heads: [[u32; BASE]; DIGITS],
    /// For each place, a bit for each bucket that holds an item.
    filled: [u64; DIGITS],
    /// A bit for each place above the lowest that holds an item.
    places: u32,
}

struct Node<T> {
    key: Key,
    next: u32,
    item: Option<T>,
}

impl<T> RadixHeap<T> {
    #[inline]
    pub fn new() -> Self {
        let (nodes, heads) = (Vec::new(), [[NONE; BASE]; DIGITS]);
        Self { floor: 0, nodes, free: NONE, heads, filled: [0; DIGITS], places: 0 }
    }

    pub fn reserve(&mut self, items: usize, budget: &mut Budget<'_>) -> Outcome {
        budget.reserve(&mut self.nodes, items)
    }

    #[inline(always)]
    pub fn takes(&self, key: Key) -> bool {
        key >= self.floor
    }

    #[inline(always)]
    pub fn push(&mut self, key: Key, item: T, budget: &mut Budget<'_>) -> Outcome {
        debug_assert!(self.takes(key));
        let index = self.free;
        if let Some(node) = self.nodes.get_mut(index as usize) {
            (self.free, node.key, node.item) = (node.next, key, Some(item));
            self.nodes[index as usize].next = self.link(index, key);
            return Ok(());
        }
        let next = self.link(self.nodes.len() as u32, key);
        budget.push(&mut self.nodes, Node { key, next, item: Some(item) })
    }

    /// Makes a node the head of its key's bucket, and gives the former head.
    #[inline(always)]
    fn link(&mut self, index: u32, key: Key) -> u32 {
        if key ^ self.floor < BASE as Key {
            self.filled[0] |= 1 << (key % BASE as Key);
            return std::mem::replace(&mut self.heads[0][key as usize % BASE], index);
        }
        let place = ((key ^ self.floor).ilog2() / DIGIT_BITS) as usize;
        let digit = (key >> (place as u32 * DIGIT_BITS)) as usize % BASE;
        self.filled[place] |= 1 << digit;
        self.places |= 1 << place;
        std::mem::replace(&mut self.heads[place][digit], index)
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Key, T)> {
        let index = if self.filled[0] == 0 { self.raise_floor()? } else { self.unlink_least() };
        let node = &mut self.nodes[index as usize];
        node.next = std::mem::replace(&mut self.free, index);
        Some((node.key, node.item.take()?))
    }

    /// Takes a node of the least key out of the lowest place, which must hold one.
    #[inline(always)]
    fn unlink_least(&mut self) -> u32 {
        let digit = self.filled[0].trailing_zeros() as usize % BASE;
        let index = self.heads[0][digit];
        let next = self.nodes[index as usize].next;
        self.heads[0][digit] = next;
        self.filled[0] ^= u64::from(next == NONE) << digit;
        index
    }

    /// Raises the floor to the least key, which spreads the first bucket over the lower places,
    /// and takes out a node of that key. The lowest place must be empty.
    #[inline(always)]
    fn raise_floor(&mut self) -> Option<u32> {
        let place = self.places.trailing_zeros() as usize;
        let filled = self.filled.get_mut(place)?;
        let digit = filled.trailing_zeros() as usize % BASE;
        *filled &= *filled - 1;
        self.places ^= u32::from(*filled == 0) << place;

        let first = std::mem::replace(&mut self.heads[place][digit], NONE);
        let Node { key, next, .. } = self.nodes[first as usize];
        if next == NONE {
            self.floor = key - key % BASE as Key;
            return Some(first);
        }
        Some(self.spread(first))
    }

    fn spread(&mut self, first: u32) -> u32 {
        let (mut least, mut least_key, mut index) = (first, Key::MAX, first);
        while let Some(node) = self.nodes.get(index as usize) {
            least = std::hint::select_unpredictable(node.key < least_key, index, least);
            (least_key, index) = (least_key.min(node.key), node.next);
        }
        (self.floor, index) = (least_key - least_key % BASE as Key, first);
        while let Some(&Node { key, next, .. }) = self.nodes.get(index as usize) {
            if index != least {
                self.nodes[index as usize].next = self.link(index, key);
            }
            index = next;
        }
        least
    }

    /// Whether some key is `key` or less. It may raise the floor to the least key.
    pub fn has_at_most(&mut self, key: Key) -> bool {
        if !self.takes(key) {
            return false;
        }
        if self.filled[0] == 0 {
            let Some(index) = self.raise_floor() else { return false };
            self.nodes[index as usize].next = self.link(index, self.nodes[index as usize].key);
        }
        self.floor + Key::from(self.filled[0].trailing_zeros()) <= key
    }

    pub fn iter(&self) -> impl Iterator<Item = (Key, &T)> {
        self.nodes.iter().filter_map(|node| Some((node.key, node.item.as_ref()?)))
    }
}
