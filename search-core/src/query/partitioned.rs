//! A question as `search-cluster` asks it. Nothing here is covered by the compatibility promise.

#![allow(clippy::missing_errors_doc)]

use std::sync::Mutex;
use std::time::Duration;

use super::goal::is_hopeless;
use super::{Call, Goal, Query, Search};
use crate::answer::{Census, Path};
use crate::cost::Keyed;
use crate::declare::{Declaration, Moves};
use crate::drive::Starts;
use crate::error::SearchError;
use crate::limits::{Budget, Shared};
use crate::scale::{Gathered, Mesh, Process, SharedGoal};
use crate::space::Bounds;

/// A question that has been checked, and waits for its workers.
pub struct Partitioned<'w, 'r, 'g, S: Moves + 'w> {
    problem: Declaration<'w, S>,
    starts: Starts<S, S::Cost>,
    budget: Budget<'r>,
    goal: Option<SharedGoal<'g, S>>,
    /// The goal, where that is one state.
    pub goal_state: Option<S>,
}

/// Does one worker's part of a search.
pub type Work<'a, S> = &'a (dyn Fn(&mut dyn Mesh<S>) -> Result<Gathered<S>, SearchError> + Sync);

impl<'w, 'r, 'g, S: Moves + Send + Sync + 'w> Partitioned<'w, 'r, 'g, S>
where
    S::World<'w>: Sync,
{
    /// Asks for a census.
    pub fn census(search: Search<'w, 'r, S>) -> Result<Self, SearchError> {
        Call::CLUSTER.check::<S>()?;
        let (problem, starts, budget) = search.begin()?;
        Ok(Self { problem, starts, budget, goal: None, goal_state: None })
    }

    /// Asks for a path.
    pub fn path(query: Query<'w, 'r, S, impl Goal<S> + Send + 'g>) -> Result<Self, SearchError> {
        let (mut question, mut goal) = (Self::census(query.search)?, query.goal);
        if is_hopeless(&goal, &question.starts.states, &question.problem) {
            question.starts.states.clear();
        }
        question.goal_state = goal.state().cloned();
        question.goal = Some(Mutex::new(Box::new(move |state| goal.accepts(state))));
        Ok(question)
    }

    /// Each start, with a number that stands for its cost.
    pub fn starts(&self) -> impl Iterator<Item = (&S, u64)> {
        self.starts
            .states
            .iter()
            .enumerate()
            .map(|(place, it)| (it, self.starts.cost(place).to_key()))
    }

    /// What else all processes must agree on, each with its name.
    pub fn facts(&self) -> [(&'static str, String); 6] {
        let costs = S::__DECLARED.iter().map(|it| (it.name, S::Cost::from_key(it.least)));
        let costs = (std::any::type_name::<S::Cost>(), costs.collect::<Vec<_>>());
        let question = if self.goal.is_some() { "a path" } else { "a census" };
        [
            ("version of search-core", env!("CARGO_PKG_VERSION").into()),
            ("type of state", std::any::type_name::<S>().into()),
            ("declared costs", format!("{costs:?}")),
            ("bounds", format!("{:?}", (Bounds::<S>::NUMBERED, self.problem.bounds.axes()))),
            ("question", question.into()),
            ("`max_cost`", format!("{:?}", self.starts.max_cost)),
        ]
    }

    /// Looks at the clock, while the workers are awaited.
    pub fn idle(&mut self) -> Result<(), SearchError> {
        Ok(self.budget.check_time()?)
    }

    /// Lets `workers` run the search, on so many threads in each process.
    pub fn run<T>(&mut self, threads: usize, workers: impl FnOnce(Work<'_, S>) -> T) -> T {
        let Self { problem, starts, budget, goal, .. } = self;
        let process = Process { problem, starts, goal: goal.as_ref(), threads };
        let shared = Shared::new(budget, threads);
        workers(&|mesh| Ok(process.work(mesh, &shared)?))
    }

    /// The answer to `census`.
    pub fn into_census(self, gathered: Gathered<S>) -> Census<S> {
        Census(gathered.tally)
    }

    /// The answer to `path`.
    pub fn into_path(self, gathered: &Gathered<S>) -> Result<Option<Path<S>>, SearchError> {
        let Some((start, layer)) = gathered.route.first().zip(gathered.tally.layers.last()) else {
            return Ok(None);
        };
        let costs = [self.starts.least_cost(start), layer.0];
        Ok(Some(Path::replay(
            &self.problem,
            &gathered.route,
            costs,
            false,
            &mut Budget::unlimited(),
        )?))
    }
}

/// An error in a form that can be sent: its kind, its numbers and its words.
pub type Encoded = (u8, [u64; 2], String);

/// Keeps the fields of each error that a running search under constant costs can give.
#[must_use]
pub fn encode(error: &SearchError) -> Encoded {
    match *error {
        SearchError::StateLimit { limit } => (0, [limit, 0], String::new()),
        SearchError::MemoryLimit { limit, needed } => (1, [limit, needed], String::new()),
        SearchError::TimedOut { limit, states } => {
            (2, [limit.as_nanos() as u64, states], String::new())
        }
        SearchError::Cancelled { states } => (3, [states, 0], String::new()),
        SearchError::CostOverflow { ref reason } => (4, [0; 2], reason.clone()),
        ref other => (5, [0; 2], other.to_string()),
    }
}

/// The inverse of [`encode`].
#[must_use]
pub fn decode((kind, [first, second], reason): Encoded) -> SearchError {
    match kind {
        0 => SearchError::StateLimit { limit: first },
        1 => SearchError::MemoryLimit { limit: first, needed: second },
        2 => SearchError::TimedOut { limit: Duration::from_nanos(first), states: second },
        3 => SearchError::Cancelled { states: first },
        4 => SearchError::CostOverflow { reason },
        _ => SearchError::InvalidArgument { reason },
    }
}
