//! Priority queues for keys that never fall below the last one popped.

mod buckets;
mod radix_heap;

use std::marker::PhantomData;

use buckets::Buckets;
pub(super) use radix_heap::RadixHeap;

use crate::cost::{Key, Keyed};
use crate::moves::{Moves, costs};

/// The queue that fits the costs of `S`. The other stays empty and is never touched.
pub(super) struct Queue<S, T> {
    buckets: Buckets<T>,
    heap: RadixHeap<T>,
    moves: PhantomData<fn() -> S>,
}

impl<S: Moves, T> Queue<S, T> {
    /// Passing empty buckets takes time, so they serve small whole costs only.
    const SMALL: bool = S::Cost::WHOLE && costs::<S>().most < 128;
    pub const NAME: &'static str = if Self::SMALL { "buckets" } else { "a radix heap" };

    pub fn new() -> Self {
        let buckets =
            if Self::SMALL { const { (costs::<S>().most as usize).saturating_add(1) } } else { 0 };
        Self { buckets: Buckets::new(buckets), heap: RadixHeap::new(), moves: PhantomData }
    }

    /// `key` is at most one move beyond the last key popped.
    #[inline(always)]
    pub fn push(&mut self, key: Key, item: T) {
        if Self::SMALL { self.buckets.push(key, item) } else { self.heap.push(key, item) }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Key, T)> {
        if Self::SMALL { self.buckets.pop() } else { self.heap.pop() }
    }

    /// Whether the next key is the same as the last one popped.
    #[inline(always)]
    pub fn has_tie(&mut self) -> bool {
        if Self::SMALL { self.buckets.has_tie() } else { self.heap.has_tie() }
    }

    pub fn bytes(&self) -> usize {
        if Self::SMALL { self.buckets.bytes() } else { self.heap.bytes() }
    }
}
