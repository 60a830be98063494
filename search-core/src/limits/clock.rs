//! Timeouts and progress reports.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::Budget;
use crate::error::{Outcome, SearchError, invalid};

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

/// Only `timeout` and `on_progress` make one, so no other search reaches the code that reads it.
pub(crate) struct Clock<'r> {
    /// Reads the time, given the states so far and perhaps the strategy.
    pub(super) look: fn(&mut Clock<'_>, u64, Option<&'static str>) -> Outcome,
    pub(super) cost: f64,
    /// The work between two looks, and the work since the last.
    pub(super) stride: u64,
    pub(super) ticks: u64,
    watch: Watch<'r>,
}

#[derive(Default)]
pub(crate) struct Watch<'r> {
    pub timeout: Option<Duration>,
    pub on_progress: Option<OnProgress<'r>>,
    /// The most states so far, so that reports do not fall back when a search begins a second pass.
    states: u64,
    strategy: &'static str,
    began: Option<Instant>,
    last_look: Duration,
    /// The time and the states of the last progress report.
    last_progress: Option<(Duration, u64)>,
}

impl<'r> Budget<'r> {
    /// What the clock watches for. It is made if there is none.
    pub fn watch(&mut self) -> &mut Watch<'r> {
        let new = || Clock { look: start, cost: 0.0, stride: 1, ticks: 0, watch: Watch::default() };
        &mut self.clock.get_or_insert_with(|| Box::new(new())).watch
    }
}

/// The first look, which comes when the question is asked.
fn start(clock: &mut Clock<'_>, _: u64, _: Option<&'static str>) -> Outcome {
    if clock.watch.timeout.is_some() && !HAS_TIME {
        return Err(invalid(
            "`timeout` needs a clock, and this target has none; use `max_states`, or cancel from \
             `on_progress`",
        ));
    }
    (clock.watch.began, clock.look) = (HAS_TIME.then(Instant::now), look);
    Ok(())
}

/// A new strategy is reported at once, so the last report names the one that ended the search. Its
/// steps may be far slower than those of the last, so the stride begins anew.
fn look(clock: &mut Clock<'_>, states: u64, strategy: Option<&'static str>) -> Outcome {
    let watch = &mut clock.watch;
    match strategy {
        Some(strategy) if strategy == watch.strategy => return Ok(()),
        Some(strategy) => (watch.strategy, watch.last_progress) = (strategy, None),
        None => {}
    }
    watch.states = watch.states.max(states);
    let states = watch.states;
    let elapsed = watch.began.map_or(Duration::ZERO, |began| began.elapsed());
    let is_slow = strategy.is_some() || elapsed > watch.last_look + SLOW_STRIDE;
    clock.stride = if is_slow { 1 } else { LONGEST_STRIDE.min(2 * clock.stride) };
    (watch.last_look, clock.ticks) = (elapsed, 0);
    if let Some(limit) = watch.timeout.filter(|&limit| elapsed >= limit) {
        return Err(SearchError::TimedOut { limit, states }.into());
    }

    let is_due = watch.last_progress.is_none_or(|(then, states_then)| match watch.began {
        Some(_) => elapsed >= then + PROGRESS_INTERVAL,
        None => states >= states_then + PROGRESS_STATES,
    });
    if let Some(on_progress) = watch.on_progress.as_mut().filter(|_| is_due) {
        watch.last_progress = Some((elapsed, states));
        let progress = Progress { states, cost: clock.cost, elapsed, strategy: watch.strategy };
        if on_progress(&progress).is_break() {
            return Err(SearchError::Cancelled { states }.into());
        }
    }
    Ok(())
}
