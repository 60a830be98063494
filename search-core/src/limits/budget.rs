//! The limits of a search, and its counters of states and bytes.

use super::clock::Clock;
use crate::error::{Fault, Outcome, SearchError};
use crate::problem::Deadline;

/// Every table and queue grows through it, so no limit is noticed only afterward.
pub(crate) struct Budget<'r> {
    pub max_states: u64,
    pub max_memory: u64,
    /// Only a search with a timeout or a progress callback has one.
    pub(super) clock: Option<Box<Clock<'r>>>,
    states: u64,
    pub(super) bytes: u64,
}

/// The counters of a budget at one moment.
#[derive(Clone, Copy)]
pub(crate) struct Spent {
    pub states: u64,
    pub bytes: u64,
}

impl Budget<'_> {
    pub const DEFAULT: Self =
        Self { max_states: u64::MAX, max_memory: 4 << 30, clock: None, states: 0, bytes: 0 };

    /// For work that no limit covers. It still turns the allocator's refusal into an error.
    pub fn unlimited() -> Self {
        Self { max_memory: u64::MAX, ..Self::DEFAULT }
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
        self.tick()
    }

    /// Looks at the clock, if there is one. The first look starts it.
    #[inline]
    pub fn check_time(&mut self) -> Outcome {
        self.clock.as_mut().map_or(Ok(()), |clock| (clock.look)(clock, self.states, None))
    }

    /// Notes the engine, queue and table in use, for progress reports.
    #[inline]
    pub fn note(&mut self, strategy: &'static str) -> Outcome {
        self.clock.as_mut().map_or(Ok(()), |clock| (clock.look)(clock, self.states, Some(strategy)))
    }

    /// What has been spent so far.
    #[inline]
    pub fn spent(&self) -> Spent {
        Spent { states: self.states, bytes: self.bytes }
    }

    /// Forgets what was spent since `earlier`, on a search whose tables have been dropped.
    #[inline]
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
            return Err(SearchError::MemoryLimit { limit: self.max_memory, needed }.into());
        }
        self.bytes = needed;
        Ok(())
    }

    /// Takes back bytes that were claimed.
    #[inline]
    pub fn release(&mut self, bytes: u64) {
        self.bytes -= bytes;
    }

    /// The allocator has refused bytes that were claimed, so the real limit is what is in use.
    #[cold]
    pub(super) fn refused(&mut self, bytes: u64) -> Fault {
        let needed = self.bytes;
        self.bytes -= bytes;
        self.max_memory = self.bytes;
        SearchError::MemoryLimit { limit: self.bytes, needed }.into()
    }
}

impl Deadline for Budget<'_> {
    #[inline(always)]
    fn is_timed(&self) -> bool {
        self.clock.is_some()
    }

    #[inline]
    fn tick(&mut self) -> Outcome {
        let Some(clock) = &mut self.clock else { return Ok(()) };
        clock.ticks += 1;
        if clock.ticks < clock.stride { Ok(()) } else { self.check_time() }
    }
}

#[cold]
pub(crate) fn too_many_states(limit: u64) -> Fault {
    SearchError::StateLimit { limit }.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_is_no_clock_unless_a_limit_needs_one() {
        let mut budget = Budget { max_states: 9, ..Budget::DEFAULT };
        let uses = [
            budget.check_time(),
            budget.note("BFS; layers; flat"),
            budget.spend(9, 0.0),
            budget.tick(),
        ];
        assert!(uses.iter().all(Result::is_ok));
        assert!(!budget.is_timed());

        budget.watch().timeout = Some(std::time::Duration::MAX);
        assert!(budget.is_timed());
    }
}
