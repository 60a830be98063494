//! The questions of a query that has a heuristic.

use super::{Goal, Query};
use crate::answer::Path;
use crate::cost::Keyed;
use crate::engine::{Trail, a_star, ida_star};
use crate::error::SearchError;
use crate::moves::Moves;

/// A query that A* answers. See [`Query::heuristic`] for an example.
#[must_use = "a query does nothing until it is asked a question"]
#[derive(Debug)]
pub struct AStar<'w, 'r, S: Moves + 'w, G, H> {
    pub(super) query: Query<'w, 'r, S, G>,
    pub(super) heuristic: H,
}

impl<'w, 'r, S: Moves + 'w, G: Goal<S>, H: FnMut(&S) -> S::Cost> AStar<'w, 'r, S, G, H> {
    /// Like [`Query::cost`].
    ///
    /// # Errors
    /// If the search meets a limit or a fault in the declaration; see [`SearchError`].
    pub fn cost(self) -> Result<Option<S::Cost>, SearchError> {
        Ok(self.nearest()?.map(|(_, cost)| cost))
    }

    /// Like [`Query::nearest`].
    ///
    /// # Errors
    /// If the search meets a limit or a fault in the declaration; see [`SearchError`].
    pub fn nearest(self) -> Result<Option<(S, S::Cost)>, SearchError> {
        self.query.ask(|cx, starts, mut goal| {
            let goal = |state: &S| goal.accepts(state);
            let found = a_star(cx, starts, Trail::new(false), goal, self.heuristic)?;
            Ok(found.map(|(hit, _)| (hit.state, S::Cost::from_key(hit.cost))))
        })
    }

    /// Like [`Query::path`].
    ///
    /// # Errors
    /// If the search meets a limit or a fault in the declaration; see [`SearchError`].
    pub fn path(self) -> Result<Option<Path<S>>, SearchError> {
        self.query.ask(|cx, starts, mut goal| {
            let goal = |state: &S| goal.accepts(state);
            let found = a_star(cx, starts, Trail::new(true), goal, self.heuristic)?;
            let Some((hit, trail)) = found else { return Ok(None) };
            Path::replay_guided(&cx.problem, &trail.route(hit.link), hit.cost).map(Some)
        })
    }

    /// Uses IDA*, whose memory grows with the path's length alone. See [`Query::heuristic`] for
    /// an example.
    ///
    /// It visits a state once for every way to it, so it suits puzzles and not maps.
    /// `max_states` counts those visits.
    #[doc(alias = "idastar")]
    pub fn iterative_deepening(self) -> IdaStar<'w, 'r, S, G, H> {
        IdaStar(self)
    }
}

/// A query that IDA* answers. See [`Query::heuristic`] for an example.
#[must_use = "a query does nothing until it is asked a question"]
#[derive(Debug)]
pub struct IdaStar<'w, 'r, S: Moves + 'w, G, H>(AStar<'w, 'r, S, G, H>);

impl<'w, S: Moves + 'w, G: Goal<S>, H: FnMut(&S) -> S::Cost> IdaStar<'w, '_, S, G, H> {
    /// Like [`Query::cost`].
    ///
    /// # Errors
    /// If the search meets a limit or a fault in the declaration; see [`SearchError`].
    pub fn cost(self) -> Result<Option<S::Cost>, SearchError> {
        Ok(self.path()?.map(|path| path.cost()))
    }

    /// Like [`Query::nearest`].
    ///
    /// # Errors
    /// If the search meets a limit or a fault in the declaration; see [`SearchError`].
    pub fn nearest(self) -> Result<Option<(S, S::Cost)>, SearchError> {
        Ok(self.path()?.map(|path| (path.end().clone(), path.cost())))
    }

    /// Like [`Query::path`].
    ///
    /// # Errors
    /// If the search meets a limit or a fault in the declaration; see [`SearchError`].
    pub fn path(self) -> Result<Option<Path<S>>, SearchError> {
        let AStar { query, heuristic } = self.0;
        query.ask(|cx, starts, mut goal| {
            let found = ida_star(cx, &starts, |state| goal.accepts(state), heuristic)?;
            found.map(|(route, cost)| Path::replay_guided(&cx.problem, &route, cost)).transpose()
        })
    }
}
