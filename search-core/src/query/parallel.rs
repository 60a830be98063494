//! The questions that run on several threads.

use super::goal::is_hopeless;
use super::search::Begun;
use super::{Call, Goal, Search, To, Until};
use crate::answer::{Census, Distances, Path};
use crate::declare::Moves;
use crate::drive::Starts;
use crate::error::{Outcome, SearchError};
use crate::limits::Budget;
use crate::scale::Threads;
use crate::store::Link;
use crate::strategy::THICK_LAYER;

impl<'w, 'r, S: Moves + Send + Sync + 'w> Search<'w, 'r, S>
where
    S::World<'w>: Sync,
{
    /// Runs the search on the current rayon pool. Give the limits first. It needs the feature
    /// `rayon`.
    ///
    /// Each move must have a constant integer cost that is not negative. Otherwise the question
    /// gives [`SearchError::InvalidArgument`].
    #[cfg_attr(docsrs, doc(cfg(feature = "rayon")))]
    pub fn parallel(self) -> Parallel<'w, 'r, S> {
        Parallel { search: self, thick: THICK_LAYER }
    }
}

/// A search that runs on several threads. It needs the feature `rayon`.
///
/// Costs and counts are those of one thread. Which of several cheapest goals or paths it gives may
/// differ from run to run, and so may the order of iteration. A panic in a move reaches the caller.
///
/// ```
#[doc = include_str!("../doc/seeker.txt")]
/// let search = || Seeker { x: 5 }.search().parallel();
/// assert_eq!(search().census()?.total(), 100_001);
/// assert_eq!(search().to(Seeker { x: 17 }).cost()?, Some(2));
/// # Ok::<(), SearchError>(())
/// ```
#[must_use = "a search does nothing until it is asked a question"]
#[derive(Debug)]
pub struct Parallel<'w, 'r, S: Moves + 'w> {
    search: Search<'w, 'r, S>,
    thick: usize,
}

/// Shares out every layer, however thin. Tests need that.
pub fn split_every_layer<'w, 'r, S: Moves>(parallel: Parallel<'w, 'r, S>) -> Parallel<'w, 'r, S> {
    Parallel { thick: 1, ..parallel }
}

impl<'w, 'r, S: Moves + Send + Sync + 'w> Parallel<'w, 'r, S>
where
    S::World<'w>: Sync,
{
    /// Like [`Search::census`].
    ///
    /// # Errors
    /// If the search meets a limit or a fault in the declaration; see [`SearchError`].
    pub fn census(self) -> Result<Census<S>, SearchError> {
        let (thick, (problem, starts, mut budget)) = (self.thick, self.begin()?);
        Ok(Census(Threads { problem: &problem, thick }.tally(starts, &mut budget)?))
    }

    /// Like [`Search::distances`].
    ///
    /// # Errors
    /// If the search meets a limit or a fault in the declaration; see [`SearchError`].
    pub fn distances(self) -> Result<Distances<S>, SearchError> {
        let (thick, (problem, starts, mut budget)) = (self.thick, self.begin()?);
        let table = Threads { problem: &problem, thick }.distances(&starts, &mut budget)?;
        Ok(Distances { bounds: problem.bounds, table, len: budget.states() as usize })
    }

    /// Makes one state the goal.
    pub fn to(self, goal: S) -> ParallelQuery<'w, 'r, S, To<S>> {
        ParallelQuery { parallel: self, goal: To(goal), test: |goal, state| goal.0 == *state }
    }

    /// Makes every state that `goal` accepts a goal.
    pub fn until<F: Fn(&S) -> bool + Sync>(self, goal: F) -> ParallelQuery<'w, 'r, S, Until<F>> {
        ParallelQuery { parallel: self, goal: Until(goal), test: |goal, state| goal.0(state) }
    }

    fn begin(self) -> Outcome<Begun<'w, 'r, S>> {
        Call::PARALLEL.check::<S>()?;
        self.search.begin()
    }
}

/// A [`Parallel`] search that has a goal. Each question gives `Ok(None)` where there is no path.
/// It needs the feature `rayon`.
///
/// ```
#[doc = include_str!("../doc/seeker.txt")]
/// let path = Seeker { x: 5 }.search().parallel().until(|seeker| seeker.x == 11).path()?;
/// assert_eq!(path.map(|path| path.cost()), Some(1));
/// # Ok::<(), SearchError>(())
/// ```
#[must_use = "a query does nothing until it is asked a question"]
#[derive(Debug)]
pub struct ParallelQuery<'w, 'r, S: Moves + 'w, G> {
    parallel: Parallel<'w, 'r, S>,
    goal: G,
    /// Threads share the goal, and [`Goal`] would need it to themselves.
    test: fn(&G, &S) -> bool,
}

impl<'w, S: Moves + Send + Sync + 'w, G: Goal<S> + Sync> ParallelQuery<'w, '_, S, G>
where
    S::World<'w>: Sync,
{
    /// Like [`Query::cost`](crate::Query::cost).
    ///
    /// # Errors
    /// If the search meets a limit or a fault in the declaration; see [`SearchError`].
    pub fn cost(self) -> Result<Option<S::Cost>, SearchError> {
        Ok(self.nearest()?.map(|(_, cost)| cost))
    }

    /// Like [`Query::nearest`](crate::Query::nearest).
    ///
    /// # Errors
    /// If the search meets a limit or a fault in the declaration; see [`SearchError`].
    pub fn nearest(self) -> Result<Option<(S, S::Cost)>, SearchError> {
        self.ask(|threads, starts, goal, budget| {
            let found = threads.find::<()>(&starts, goal, budget)?;
            Ok(found.and_then(|(mut list, cost)| Some((list.pop()?.0, cost))))
        })
    }

    /// Like [`Query::path`](crate::Query::path).
    ///
    /// # Errors
    /// If the search meets a limit or a fault in the declaration; see [`SearchError`].
    pub fn path(self) -> Result<Option<Path<S>>, SearchError> {
        self.ask(|threads, starts, goal, budget| {
            let Some((trail, cost)) = threads.find::<Link>(&starts, goal, budget)? else {
                return Ok(None);
            };
            let end = (&trail[..], trail.len() as Link - 1, cost);
            Path::traced(threads.problem, end, |start| starts.least_cost(start), false, budget)
                .map(Some)
        })
    }

    fn ask<T>(
        self,
        question: impl FnOnce(
            &Threads<'_, 'w, S>,
            Starts<S, S::Cost>,
            &(dyn Fn(&S) -> bool + Sync),
            &mut Budget<'_>,
        ) -> Outcome<Option<T>>,
    ) -> Result<Option<T>, SearchError> {
        let Self { parallel, goal, test } = self;
        let (thick, (problem, starts, mut budget)) = (parallel.thick, parallel.begin()?);
        if is_hopeless(&goal, &starts.states, &problem) {
            return Ok(None);
        }
        let threads = Threads { problem: &problem, thick };
        Ok(question(&threads, starts, &|state| test(&goal, state), &mut budget)?)
    }
}
