//! Runs that outlive their searches, so that the next ones have their memory.

use super::{Chosen, Run};
use crate::declare::Moves;
use crate::engine::{AStar, Engine, Reusable};
use crate::limits::Budget;
use crate::space::Bounds;
use crate::store::Link;
use crate::strategy::STATES_OF_A_CACHE;

/// A run for each engine that a question may use.
pub(crate) struct Runs<S: Moves> {
    pub cost: Kept<S, Chosen<S, S::Cost, (), ()>>,
    pub path: Kept<S, Chosen<S, S::Cost, (), Link>>,
    pub guided: Kept<S, Run<AStar<S, S::Cost>>>,
}

/// The place of one run. Its code is behind pointers, so that only a cache's maker reaches it.
pub(crate) struct Kept<S: Moves, R> {
    run: Option<Box<R>>,
    /// The bytes that the run holds.
    bytes: u64,
    /// Takes the run out, or else makes a new one. So a panic in a move drops it.
    pub take: Take<S, R>,
    /// Puts it back, given whether its search has failed.
    pub put: fn(&mut Self, Box<R>, bool, &Bounds<S>, &mut Budget<'_>),
}

type Take<S, R> = fn(&mut Kept<S, R>, &dyn Fn() -> R, &Bounds<S>, &mut Budget<'_>) -> Box<R>;

impl<S: Moves> Runs<S> {
    pub fn new() -> Self {
        Self { cost: Kept::new(), path: Kept::new(), guided: Kept::new() }
    }
}

impl<S: Moves, E: Engine<State = S, Cost = S::Cost> + Reusable<S>> Kept<S, Run<E>> {
    fn new() -> Self {
        Self { run: None, bytes: 0, take: Self::take_run, put: Self::put_run }
    }

    /// What the run holds counts toward `max_memory`, and must leave most of that to this search.
    #[allow(clippy::unnecessary_box_returns, reason = "a run is too large to move for each search")]
    fn take_run(
        &mut self,
        new: &dyn Fn() -> Run<E>,
        bounds: &Bounds<S>,
        budget: &mut Budget<'_>,
    ) -> Box<Run<E>> {
        let fits = |_: &_| self.bytes <= budget.room() / 2 && budget.claim(self.bytes).is_ok();
        let mut run = self.run.take().filter(fits).unwrap_or_else(|| Box::new(new()));
        run.expected = STATES_OF_A_CACHE;
        run.engine.reuse(bounds, budget);
        run
    }

    fn put_run(
        &mut self,
        mut run: Box<Run<E>>,
        has_failed: bool,
        bounds: &Bounds<S>,
        budget: &mut Budget<'_>,
    ) {
        run.engine.clear(bounds, has_failed);
        run.engine.limit(None);
        run.priced = None;
        if let Some(staggered) = run.staggered.take() {
            staggered.free(budget);
        }
        (self.run, self.bytes) = (Some(run), budget.spent().bytes);
    }
}
