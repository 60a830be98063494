//! The limits of an inline search, and the questions that have no goal.

use std::fmt::{self, Debug};
use std::time::Duration;

use super::answer::PathOf;
use super::paid::Definite;
use super::query::Accepts;
use super::rules::{CostOf, Rules, State};
use super::{Distances, Path, PathTree, Query};
use crate::cost::Algorithm;
use crate::declare::Moves;
use crate::drive::Starts;
use crate::error::SearchError;
use crate::limits::Budget;
use crate::query::To;

/// An inline search that has its moves. Give it limits, then ask it one question.
///
/// Each call means what it does on a declaration's [`Search`](crate::Search).
///
/// ```
/// let search = search_core::search_from(1_u64).moves(|&x, go| go.all([x + 1, x * 3]));
/// assert_eq!(search.max_cost(2).distances()?.len(), 6);
/// # Ok::<(), search_core::SearchError>(())
/// ```
#[must_use = "a search does nothing until it is asked a question"]
#[derive(Clone)]
pub struct Search<R: Rules> {
    starts: Starts<State<R>, CostOf<R>>,
    rules: R,
    max_states: u64,
    max_memory: u64,
    timeout: Option<(Duration, SetTimeout)>,
}

/// It is behind a pointer so that no other search reaches the clock.
type SetTimeout = fn(&mut Budget<'_>, Duration);

impl<R: Rules> Search<R> {
    #[inline]
    pub(super) fn new(starts: Starts<State<R>, CostOf<R>>, rules: R) -> Self {
        let Budget { max_states, max_memory, .. } = Budget::DEFAULT;
        Self { starts, rules, max_states, max_memory, timeout: None }
    }

    /// The algorithm that the type of the costs calls for.
    pub const fn algorithm(&self) -> Algorithm {
        State::<R>::ALGORITHM
    }

    /// Gives [`SearchError::StateLimit`] once more than `states` are discovered.
    pub fn max_states(mut self, states: u64) -> Self {
        self.max_states = states;
        self
    }

    /// Gives [`SearchError::MemoryLimit`] once tables, queues and a path need more than `bytes`.
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.max_memory = bytes;
        self
    }

    /// Gives [`SearchError::TimedOut`] once this long has passed since the question was asked.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = Some((timeout, |budget, timeout| budget.watch().timeout = Some(timeout)));
        self
    }

    /// Makes one state the goal.
    pub fn to(self, goal: R::Value) -> Query<R, To<State<R>>> {
        Query { search: self, goal: To(State(goal)), heuristic: () }
    }

    /// Makes every state that `goal` accepts a goal.
    pub fn until<F: FnMut(&R::Value) -> bool>(self, goal: F) -> Query<R, Accepts<F>> {
        Query { search: self, goal: Accepts(goal), heuristic: () }
    }

    /// Puts a question to the same search as a declaration's.
    #[inline]
    pub(super) fn declared<A>(
        self,
        question: impl FnOnce(crate::Search<'_, '_, State<R>>) -> A,
    ) -> A {
        let mut budget = Budget::DEFAULT;
        (budget.max_states, budget.max_memory) = (self.max_states, self.max_memory);
        if let Some((timeout, set)) = self.timeout {
            set(&mut budget, timeout);
        }
        question(crate::Search::of(self.starts, &self.rules, budget))
    }
}

impl<R: Definite> Search<R> {
    /// Makes states that cost more than `cost` unreachable.
    pub fn max_cost(mut self, cost: CostOf<R>) -> Self {
        self.starts.max_cost = Some(cost);
        self
    }

    /// The least cost of every reachable state.
    ///
    /// # Errors
    /// If the search meets a limit or a fault in its moves; see [`SearchError`].
    pub fn distances(self) -> Result<Distances<R>, SearchError> {
        self.declared(|search| search.distances().map(Distances))
    }

    /// A cheapest path to every reachable state, from one search.
    ///
    /// # Errors
    /// If the search meets a limit or a fault in its moves; see [`SearchError`].
    pub fn path_tree(self) -> Result<PathTree<R>, SearchError> {
        self.declared(|search| search.path_tree().map(PathTree::new))
    }

    /// A cycle of negative cost that the starts reach. It ends where it starts.
    ///
    /// # Errors
    /// If the search meets a limit or a fault in its moves; see [`SearchError`].
    pub fn negative_cycle(self) -> Result<Option<PathOf<R>>, SearchError> {
        self.declared(|search| Ok(search.negative_cycle()?.map(Path::new)))
    }
}

impl<R: Rules> Debug for Search<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("algorithm", &self.algorithm()).finish_non_exhaustive()
    }
}
