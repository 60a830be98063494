//! Priority queues for keys that never fall below the last one popped.

mod buckets;
mod lanes;
mod radix_heap;

use buckets::Buckets;
use lanes::Lanes;
pub(super) use radix_heap::RadixHeap;

use crate::cost::{Key, Keyed};
use crate::moves::{Moves, costs};

/// The queue that fits the costs of `S`. The others stay empty and are never touched.
pub(super) struct Queue<S, T> {
    buckets: Buckets<T>,
    lanes: Lanes<S, T>,
    heap: RadixHeap<T>,
}

/// Calls a method of the queue in use.
macro_rules! chosen {
    ($queue:ident, $($call:tt)+) => {
        if Self::SMALL {
            $queue.buckets.$($call)+
        } else if Self::FEW {
            $queue.lanes.$($call)+
        } else {
            $queue.heap.$($call)+
        }
    };
}

impl<S: Moves, T> Queue<S, T> {
    /// Passing empty buckets takes time, so they serve small whole costs only.
    const SMALL: bool = S::Cost::WHOLE && costs::<S>().most < 128;
    const FEW: bool = !Lanes::<S, T>::STEPS.is_empty();
    pub const NAME: &'static str = if Self::SMALL {
        "buckets"
    } else if Self::FEW {
        "one lane a cost"
    } else {
        "a radix heap"
    };

    pub fn new() -> Self {
        let buckets =
            if Self::SMALL { const { (costs::<S>().most as usize).saturating_add(1) } } else { 0 };
        Self { buckets: Buckets::new(buckets), lanes: Lanes::new(), heap: RadixHeap::new() }
    }

    /// `key` is one move beyond the last key popped, or 0 for a start.
    #[inline(always)]
    pub fn push(&mut self, key: Key, item: T) {
        chosen!(self, push(key, item));
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Key, T)> {
        chosen!(self, pop())
    }

    /// Whether the next key is the same as the last one popped.
    #[inline(always)]
    pub fn has_tie(&mut self) -> bool {
        chosen!(self, has_tie())
    }

    pub fn bytes(&self) -> usize {
        chosen!(self, bytes())
    }
}
