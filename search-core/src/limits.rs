//! What a search may spend, and what it has spent.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crate::cost::{Cost, Key};
use crate::error::{Fault, Outcome, SearchError};

/// How far a search has come. See [`Search::on_progress`](crate::Search::on_progress) for an
/// example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The states discovered so far; under IDA*, the visits.
    pub states: u64,
    /// The cost that the search has come to; under a heuristic, the estimate included.
    pub cost: f64,
    /// The time since the search began.
    pub elapsed: Duration,
}

/// Which queue and table a search ended with, in words. For tests and the examples.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// How the states were ordered.
    pub queue: &'static str,
    /// How they were remembered.
    pub table: &'static str,
}

pub(crate) type OnProgress<'r> = Box<dyn FnMut(&Progress) -> ControlFlow<()> + Send + 'r>;

pub(crate) struct Limits<'r> {
    pub max_states: u64,
    pub max_memory: u64,
    pub timeout: Option<Duration>,
    pub on_progress: Option<OnProgress<'r>>,
    pub report: Option<&'r mut Report>,
}

impl Limits<'_> {
    pub const DEFAULT: Self = Self {
        max_states: u64::MAX,
        max_memory: 4 << 30,
        timeout: None,
        on_progress: None,
        report: None,
    };
}

/// The work between two checks of the queue's memory.
const STRIDE: usize = 2048;
/// The most work between two looks at the clock, in case the moves turn slow.
const TIMED_STRIDE: usize = 32;
/// A stride that takes longer than this drops back to one expansion.
const SLOW_STRIDE: Duration = Duration::from_millis(1);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

/// The limits of a running search.
pub(crate) struct Budget<'r> {
    limits: Limits<'r>,
    /// The key of `max_cost`, if there is one.
    pub max_cost: Option<Key>,
    states: u64,
    table_bytes: u64,
    queue_bytes: u64,
    /// The work left before the next `check`. Never 0 between expansions.
    fuel: usize,
    clock: Option<Clock>,
}

struct Clock {
    began: Instant,
    stride: usize,
    last_check: Duration,
    next_progress: Duration,
}

impl<'r> Budget<'r> {
    pub fn new(limits: Limits<'r>, max_cost: Option<Key>) -> Self {
        // Reading the clock panics in a browser, so it is read on request only.
        let clock = (limits.timeout.is_some() || limits.on_progress.is_some()).then(|| Clock {
            began: Instant::now(),
            stride: 1,
            last_check: Duration::ZERO,
            next_progress: Duration::ZERO,
        });
        Self { limits, max_cost, states: 0, table_bytes: 0, queue_bytes: 0, fuel: 1, clock }
    }

    /// Whether a state at this cost counts as reachable.
    #[inline(always)]
    pub fn affords(&self, cost: Key) -> bool {
        cost <= self.max_cost.unwrap_or(Key::MAX)
    }

    /// Counts newly discovered states.
    #[inline(always)]
    pub fn discover(&mut self, states: usize) -> Outcome {
        self.states += states as u64;
        if self.states > self.limits.max_states {
            return Err(too_many_states(self.limits.max_states));
        }
        Ok(())
    }

    pub fn states(&self) -> u64 {
        self.states
    }

    pub fn states_left(&self) -> u64 {
        self.limits.max_states.saturating_sub(self.states)
    }

    /// How much work may be done before the next call of `spend`.
    #[inline(always)]
    pub fn fuel(&self) -> usize {
        self.fuel
    }

    /// Counts work at `cost`: expansions, and entries that they queued. Now and then it checks the
    /// clock and the queue's size.
    #[inline(always)]
    pub fn spend<C: Cost>(
        &mut self,
        work: usize,
        cost: Key,
        queue_bytes: impl FnOnce() -> usize,
    ) -> Outcome {
        if self.fuel > work {
            self.fuel -= work;
            return Ok(());
        }
        self.check(C::key_to_f64(cost), queue_bytes())
    }

    #[cold]
    fn check(&mut self, cost: f64, queue_bytes: usize) -> Outcome {
        self.queue_bytes = queue_bytes as u64;
        self.claim(0)?;
        self.fuel = STRIDE;
        let Some(clock) = &mut self.clock else { return Ok(()) };

        let (states, elapsed) = (self.states, clock.began.elapsed());
        let slow = elapsed > clock.last_check + SLOW_STRIDE;
        clock.stride = if slow { 1 } else { TIMED_STRIDE.min(2 * clock.stride) };
        clock.last_check = elapsed;
        self.fuel = clock.stride;

        if let Some(limit) = self.limits.timeout.filter(|&limit| elapsed >= limit) {
            return Err(SearchError::TimedOut { limit, states }.into());
        }
        let due = elapsed >= clock.next_progress;
        if let Some(on_progress) = self.limits.on_progress.as_mut().filter(|_| due) {
            clock.next_progress = elapsed + PROGRESS_INTERVAL;
            if on_progress(&Progress { states, cost, elapsed }).is_break() {
                return Err(SearchError::Cancelled { states }.into());
            }
        }
        Ok(())
    }

    /// The bytes that are still free.
    pub fn room(&self) -> u64 {
        self.limits.max_memory.saturating_sub(self.table_bytes + self.queue_bytes)
    }

    /// Books the bytes of a table, before they are allocated.
    pub fn claim(&mut self, bytes: u64) -> Outcome {
        let needed = (self.table_bytes + self.queue_bytes).saturating_add(bytes);
        let limit = self.limits.max_memory;
        if needed > limit {
            return Err(SearchError::MemoryLimit { limit, needed }.into());
        }
        self.table_bytes += bytes;
        Ok(())
    }

    pub fn release(&mut self, bytes: u64) {
        self.table_bytes -= bytes;
    }

    pub fn report(&mut self, note: impl FnOnce(&mut Report)) {
        if let Some(report) = &mut self.limits.report {
            note(report);
        }
    }
}

#[cold]
pub(crate) fn too_many_states(limit: u64) -> Fault {
    SearchError::StateLimit { limit }.into()
}

/// The memory that a buffer holds, or will once it doubles if that is near. Queues claim nothing
/// in advance, so the limit would otherwise be noticed only after the doubling.
pub(crate) fn buffer_bytes<T>(len: usize, capacity: usize) -> usize {
    (capacity * size_of::<T>()) << usize::from(len > capacity / 8 * 7)
}

/// The same for a vector.
pub(crate) fn bytes<T>(vector: &Vec<T>) -> usize {
    buffer_bytes::<T>(vector.len(), vector.capacity())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_is_no_clock_unless_a_limit_needs_one() {
        let mut budget = Budget::new(Limits { max_states: 9, ..Limits::DEFAULT }, Some(9));
        assert!(budget.spend::<u64>(STRIDE, 0, || 0).is_ok());
        assert!(budget.clock.is_none());

        let timed = Limits { timeout: Some(Duration::MAX), ..Limits::DEFAULT };
        assert!(Budget::new(timed, None).clock.is_some());
    }
}
