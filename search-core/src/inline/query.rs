//! The questions of an inline search about the way to a goal.

use std::fmt::{self, Debug};

use super::answer::PathOf;
use super::paid::Definite;
use super::rules::{CostOf, Rules, State};
use super::{Path, Search};
use crate::cost::WholeCost;
use crate::error::SearchError;
use crate::query::{Goal, Test};

/// An inline search that has a goal. Each question gives `Ok(None)` where there is no path, and
/// means what it does on a declaration's [`Query`](crate::Query).
///
/// ```
/// let search = search_core::search_from(0_i32).moves(|&x, go| go.all([x - 1, x + 3]));
/// let query = search.to(7).heuristic(|&x| u64::from(x.abs_diff(7) / 3));
/// assert_eq!(query.cost(), Ok(Some(5)));
/// ```
#[must_use = "a query does nothing until it is asked a question"]
#[derive(Clone)]
pub struct Query<R: Rules, G, H = ()> {
    pub(super) search: Search<R>,
    pub(super) goal: G,
    /// The closure in a tuple, or `()` if there is none.
    pub(super) heuristic: H,
}

/// The goal that `until` makes.
#[derive(Clone)]
pub struct Accepts<F>(pub(super) F);

impl<R: Rules, F: FnMut(&R::Value) -> bool> Goal<State<R>> for Accepts<F> {}

impl<R: Rules, F: FnMut(&R::Value) -> bool> Test<State<R>> for Accepts<F> {
    #[inline(always)]
    fn accepts(&mut self, state: &State<R>) -> bool {
        self.0(&state.0)
    }
}

impl<R: Rules, G: Goal<State<R>>, H> Query<R, G, H> {
    /// Puts a question to the same query as a declaration's, which has no heuristic yet.
    #[inline]
    fn declared<A>(self, question: impl FnOnce(crate::Query<'_, '_, State<R>, G>, H) -> A) -> A {
        self.search
            .declared(|search| question(crate::Query { search, goal: self.goal }, self.heuristic))
    }
}

type Answer<T> = Result<Option<T>, SearchError>;

impl<R: Definite, G: Goal<State<R>>> Query<R, G> {
    /// The least cost of reaching a goal.
    ///
    /// # Errors
    /// If the search meets a limit or a fault in its moves; see [`SearchError`].
    pub fn cost(self) -> Answer<CostOf<R>> {
        self.declared(|query, ()| query.cost())
    }

    /// A cheapest goal, and its cost.
    ///
    /// # Errors
    /// If the search meets a limit or a fault in its moves; see [`SearchError`].
    pub fn nearest(self) -> Answer<(R::Value, CostOf<R>)> {
        self.declared(|query, ()| Ok(query.nearest()?.map(|(goal, cost)| (goal.0, cost))))
    }

    /// A cheapest path to a goal. Of several, it is the same one on every run.
    ///
    /// # Errors
    /// If the search meets a limit or a fault in its moves; see [`SearchError`].
    pub fn path(self) -> Answer<PathOf<R>> {
        self.declared(|query, ()| Ok(query.path()?.map(Path::new)))
    }

    /// The least cost of reaching a goal, and how many paths have it. For integer costs only.
    ///
    /// # Errors
    /// As for [`count_paths`](crate::Query::count_paths) on a declaration.
    pub fn count_paths(self) -> Answer<(CostOf<R>, u128)>
    where
        CostOf<R>: WholeCost,
    {
        self.declared(|query, ()| query.count_paths())
    }

    /// The same, with the number of paths modulo `modulus`.
    ///
    /// # Errors
    /// As for [`count_paths_mod`](crate::Query::count_paths_mod) on a declaration.
    pub fn count_paths_mod(self, modulus: u64) -> Answer<(CostOf<R>, u64)>
    where
        CostOf<R>: WholeCost,
    {
        self.declared(|query, ()| query.count_paths_mod(modulus))
    }

    /// Guides the search with an estimate of the cost from a state to the nearest goal: A*. If the
    /// estimate is never too high, the path is a cheapest one.
    #[doc(alias = "astar")]
    pub fn heuristic<H: FnMut(&R::Value) -> CostOf<R>>(self, heuristic: H) -> Query<R, G, (H,)> {
        Query { search: self.search, goal: self.goal, heuristic: (heuristic,) }
    }
}

impl<R: Rules, G: Goal<State<R>>, H: FnMut(&R::Value) -> CostOf<R>> Query<R, G, (H,)> {
    /// The least cost of reaching a goal, by A*.
    ///
    /// # Errors
    /// If the search meets a limit or a fault in its moves; see [`SearchError`].
    pub fn cost(self) -> Answer<CostOf<R>> {
        Ok(self.nearest()?.map(|(_, cost)| cost))
    }

    /// A cheapest goal and its cost, by A*.
    ///
    /// # Errors
    /// If the search meets a limit or a fault in its moves; see [`SearchError`].
    pub fn nearest(self) -> Answer<(R::Value, CostOf<R>)> {
        let found = self.declared(|query, mut h| query.heuristic(|it| h.0(&it.0)).nearest())?;
        Ok(found.map(|(goal, cost)| (goal.0, cost)))
    }

    /// A cheapest path to a goal, by A*.
    ///
    /// # Errors
    /// If the search meets a limit or a fault in its moves; see [`SearchError`].
    pub fn path(self) -> Answer<PathOf<R>> {
        Ok(self.declared(|query, mut h| query.heuristic(|it| h.0(&it.0)).path())?.map(Path::new))
    }
}

impl<R: Rules, G, H> Debug for Query<R, G, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Query").field("search", &self.search).finish_non_exhaustive()
    }
}
