//! Timeouts and progress reports.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crate::error::{Outcome, SearchError};

/// How far a search has come.
///
/// ```
#[doc = include_str!("../doc/seeker.txt")]
/// let mut strategy = "";
/// let search = Seeker { x: 5 }.search().on_progress(|progress| {
///     strategy = progress.strategy;
///     std::ops::ControlFlow::Continue(())
/// });
/// search.distances()?;
/// println!("{strategy}");
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The states discovered so far; under IDA*, the visits.
    pub states: u64,
    /// The cost that the search has come to; under a heuristic, the estimate included. While a
    /// network is prepared, the share of the contraction that is done, from 0 to 1.
    pub cost: f64,
    /// The time since the search began. It is 0 on `wasm32-unknown-unknown`, which has no clock.
    pub elapsed: Duration,
    /// The engine, the queue and the table in use, in words that may change between releases.
    pub strategy: &'static str,
}

type OnProgress<'r> = Box<dyn FnMut(&Progress) -> ControlFlow<()> + Send + 'r>;

/// Reading the time panics on this target.
const HAS_TIME: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));
/// The most work between two looks at the time, in case the moves turn slow.
const LONGEST_STRIDE: u64 = 32;
/// A stride that takes longer than this drops back to one expansion.
const SLOW_STRIDE: Duration = Duration::from_millis(1);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);
/// The interval where there is no time to read.
const PROGRESS_STATES: u64 = 100_000;

#[derive(Default)]
pub(crate) struct Clock<'r> {
    pub timeout: Option<Duration>,
    pub on_progress: Option<OnProgress<'r>>,
    pub(super) cost: f64,
    /// The work between two checks.
    pub(super) stride: u64,
    ticks: u64,
    /// The most states so far, so that reports do not fall back when a search begins a second pass.
    states: u64,
    strategy: &'static str,
    began: Option<Instant>,
    last_check: Duration,
    /// The time and the states of the last progress report.
    last_progress: Option<(Duration, u64)>,
}

impl Clock<'_> {
    pub(super) fn start(&mut self) -> Outcome {
        if self.timeout.is_some() && !HAS_TIME {
            let reason = "`timeout` needs a clock, and this target has none; use `max_states`, or \
                          cancel from `on_progress`";
            return Err(SearchError::InvalidArgument { reason: reason.into() }.into());
        }
        (self.began, self.stride) = (HAS_TIME.then(Instant::now), 1);
        Ok(())
    }

    /// A new strategy is reported at once, so the last report names the one that ended the search.
    /// Its steps may be far slower than those of the last, so the stride begins anew.
    pub(super) fn note(&mut self, strategy: &'static str, states: u64) -> Outcome {
        if strategy == self.strategy {
            return Ok(());
        }
        (self.strategy, self.last_progress) = (strategy, None);
        self.check(states)?;
        self.stride = 1;
        Ok(())
    }

    #[inline]
    pub(super) fn tick(&mut self, states: u64) -> Outcome {
        self.ticks += 1;
        if self.ticks < self.stride { Ok(()) } else { self.check(states) }
    }

    #[cold]
    pub(super) fn check(&mut self, states: u64) -> Outcome {
        self.states = self.states.max(states);
        let states = self.states;
        let elapsed = self.began.map_or(Duration::ZERO, |began| began.elapsed());
        let slow = elapsed > self.last_check + SLOW_STRIDE;
        self.stride = if slow { 1 } else { LONGEST_STRIDE.min(2 * self.stride) };
        (self.last_check, self.ticks) = (elapsed, 0);
        if let Some(limit) = self.timeout.filter(|&limit| elapsed >= limit) {
            return Err(SearchError::TimedOut { limit, states }.into());
        }

        let due = self.last_progress.is_none_or(|(then, states_then)| match self.began {
            Some(_) => elapsed >= then + PROGRESS_INTERVAL,
            None => states >= states_then + PROGRESS_STATES,
        });
        if let Some(on_progress) = self.on_progress.as_mut().filter(|_| due) {
            self.last_progress = Some((elapsed, states));
            let progress = Progress { states, cost: self.cost, elapsed, strategy: self.strategy };
            if on_progress(&progress).is_break() {
                return Err(SearchError::Cancelled { states }.into());
            }
        }
        Ok(())
    }
}
