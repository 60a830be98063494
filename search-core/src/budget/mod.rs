//! What a search may spend, and what it has spent.

mod clock;
#[cfg(omit = "clock")]
mod no_clock;
mod shared;

#[cfg(not(omit = "clock"))]
use clock::Clock;
pub use clock::Progress;
#[cfg(omit = "clock")]
use no_clock::Clock;
#[cfg(any(feature = "rayon", feature = "__cluster"))]
pub(crate) use shared::Share;
pub(crate) use shared::{Shared, lock};

use crate::error::{Fault, Outcome, SearchError};
use crate::problem::Deadline;

/// Engines refer to the items of their lists by 32-bit indices.
const MOST_ITEMS: usize = u32::MAX as usize;

/// The limits of a search, and its counters of states and bytes.
///
/// Every table and queue grows through it, so no limit is noticed only afterward.
pub(crate) struct Budget<'r> {
    pub max_states: u64,
    pub max_memory: u64,
    /// Only a search with a timeout or a progress callback has one.
    pub clock: Option<Box<Clock<'r>>>,
    states: u64,
    bytes: u64,
}

/// The counters of a budget at one moment.
#[derive(Clone, Copy)]
pub(crate) struct Spent {
    pub states: u64,
    pub bytes: u64,
}

impl<'r> Budget<'r> {
    pub const DEFAULT: Self =
        Self { max_states: u64::MAX, max_memory: 4 << 30, clock: None, states: 0, bytes: 0 };

    /// The clock, which is made if there is none.
    #[cfg(not(omit = "clock"))]
    pub fn clock(&mut self) -> &mut Clock<'r> {
        self.clock.get_or_insert_default()
    }

    /// To be called when the question is asked.
    #[inline]
    pub fn start(&mut self) -> Outcome {
        self.clock.as_mut().map_or(Ok(()), |clock| clock.start())
    }

    /// The states discovered so far.
    #[inline]
    pub fn states(&self) -> u64 {
        self.states
    }

    /// How much work an engine may do before the next call of `check_time`.
    #[inline]
    pub fn fuel(&self) -> u64 {
        let stride = self.clock.as_ref().map_or(u64::MAX, |clock| clock.stride);
        stride.min(self.max_states.saturating_sub(self.states).saturating_add(1))
    }

    /// Counts the states that some work has discovered up to `cost`, and ticks.
    #[inline]
    pub fn spend(&mut self, states: u64, cost: f64) -> Outcome {
        self.states += states;
        if self.states > self.max_states {
            return Err(too_many_states(self.max_states));
        }
        let Some(clock) = &mut self.clock else { return Ok(()) };
        clock.cost = cost;
        clock.tick(self.states)
    }

    /// Looks at the clock, if there is one, after a whole stride of work.
    #[inline]
    pub fn check_time(&mut self) -> Outcome {
        self.clock.as_mut().map_or(Ok(()), |clock| clock.check(self.states))
    }

    /// Notes the engine, queue and table in use, for progress reports.
    #[inline]
    pub fn note(&mut self, strategy: &'static str) -> Outcome {
        self.clock.as_mut().map_or(Ok(()), |clock| clock.note(strategy, self.states))
    }

    /// What has been spent so far.
    pub fn spent(&self) -> Spent {
        Spent { states: self.states, bytes: self.bytes }
    }

    /// Forgets what was spent since `earlier`, on a search whose tables have been dropped.
    pub fn rewind(&mut self, earlier: Spent) {
        (self.states, self.bytes) = (earlier.states, earlier.bytes);
    }

    /// Counts states from 0 again, for a second pass over the same ones.
    pub fn recount(&mut self) {
        self.states = 0;
    }

    /// The bytes that are still free.
    #[inline]
    pub fn room(&self) -> u64 {
        self.max_memory.saturating_sub(self.bytes)
    }

    /// Books bytes that are about to be allocated.
    #[inline]
    pub fn claim(&mut self, bytes: u64) -> Outcome {
        let needed = self.bytes.saturating_add(bytes);
        if needed > self.max_memory.min(u64::MAX - 1) {
            return Err(out_of_memory(self.max_memory, needed));
        }
        self.bytes = needed;
        Ok(())
    }

    /// Frees a vector that grew through this budget.
    pub fn free<T>(&mut self, vector: Vec<T>) {
        self.bytes -= bytes_of::<T>(vector.capacity());
        drop(vector);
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

    /// Makes room in `vector` for `capacity` items in all.
    pub fn reserve<T>(&mut self, vector: &mut Vec<T>, capacity: usize) -> Outcome {
        let bytes = bytes_of::<T>(capacity.saturating_sub(vector.capacity()));
        self.claim(bytes)?;
        let more = capacity.saturating_sub(vector.len());
        vector.try_reserve_exact(more).map_err(|_| self.refused(bytes))
    }

    /// A vector with the same items.
    pub fn copy<T: Clone>(&mut self, items: &[T]) -> Outcome<Vec<T>> {
        let mut copy = Vec::new();
        self.reserve(&mut copy, items.len())?;
        copy.extend_from_slice(items);
        Ok(copy)
    }

    /// Appends to a vector that grows through this budget.
    #[inline(always)]
    pub fn push<T>(&mut self, vector: &mut Vec<T>, item: T) -> Outcome {
        if vector.len() == vector.capacity() {
            self.grow(vector)?;
        }
        vector.push(item);
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn grow<T>(&mut self, vector: &mut Vec<T>) -> Outcome {
        if vector.len() == MOST_ITEMS {
            return Err(too_many_states(MOST_ITEMS as u64));
        }
        let doubled = vector.len().saturating_mul(2).min(MOST_ITEMS);
        self.reserve(vector, doubled.max(self.first_capacity::<T>(1024)))
    }

    /// How many items a new buffer of about `bytes` holds. A tight limit makes it smaller.
    #[inline]
    pub fn first_capacity<T>(&self, bytes: u64) -> usize {
        (bytes.min(self.room() / 16) as usize / size_of::<T>().max(1)).max(1)
    }

    /// A table of `len` copies of `zero`. For integers, its pages cost nothing until they are used.
    pub fn zeroed<T: Clone>(&mut self, zero: T, len: usize) -> Outcome<Vec<T>> {
        let bytes = bytes_of::<T>(len);
        self.claim(bytes)?;
        // `vec!` aborts if the allocator refuses, and has no fallible twin that zeroes lazily.
        if bytes > 1 << 20 {
            let mut trial = Vec::<T>::new();
            trial.try_reserve_exact(len).map_err(|_| self.refused(bytes))?;
            std::hint::black_box(trial);
        }
        Ok(vec![zero; len])
    }

    /// The allocator has refused bytes that were claimed, so the real limit is what is in use.
    #[cold]
    fn refused(&mut self, bytes: u64) -> Fault {
        self.bytes -= bytes;
        self.max_memory = self.bytes;
        out_of_memory(self.bytes, self.bytes + bytes)
    }
}

impl Deadline for Budget<'_> {
    #[inline(always)]
    fn is_timed(&self) -> bool {
        self.clock.is_some()
    }

    #[inline]
    fn tick(&mut self) -> Outcome {
        self.clock.as_mut().map_or(Ok(()), |clock| clock.tick(self.states))
    }
}

#[inline]
pub(crate) fn bytes_of<T>(items: usize) -> u64 {
    (items as u64).saturating_mul(size_of::<T>() as u64)
}

#[cold]
pub(crate) fn too_many_states(limit: u64) -> Fault {
    SearchError::StateLimit { limit }.into()
}

#[cold]
fn out_of_memory(limit: u64, needed: u64) -> Fault {
    SearchError::MemoryLimit { limit, needed }.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_is_no_clock_unless_a_limit_needs_one() {
        let mut budget = Budget { max_states: 9, ..Budget::DEFAULT };
        let uses = [
            budget.start(),
            budget.note("BFS; layers; flat"),
            budget.spend(9, 0.0),
            budget.tick(),
            budget.check_time(),
        ];
        assert!(uses.iter().all(Result::is_ok));
        assert!(!budget.is_timed());

        budget.clock().timeout = Some(std::time::Duration::MAX);
        assert!(budget.is_timed());
    }
}
