//! One path, and how its moves are recovered from its states.

use std::fmt::{self, Debug, Display};
use std::ops::RangeInclusive;

use crate::cost::{Key, Keyed, overflow};
use crate::engine::Meeting;
use crate::error::{Fault, Outcome, SearchError};
use crate::moves::{Moves, Problem, Step};

/// A start and the moves made from it. It displays as one move a line.
///
/// [`Query::path`](crate::Query::path) has an example.
#[derive(Clone, Debug, PartialEq)]
pub struct Path<S: Moves> {
    start: S,
    steps: Vec<Step<S>>,
    cost: S::Cost,
}

impl<S: Moves> Path<S> {
    /// The sum of the moves' costs. See [`Path`].
    pub fn cost(&self) -> S::Cost {
        self.cost
    }

    /// The number of moves. See [`Path`].
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Whether the start is the end, with no move between. See [`Path`].
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// The first state. See [`Path`].
    pub fn start(&self) -> &S {
        &self.start
    }

    /// The last state. See [`Path`].
    pub fn end(&self) -> &S {
        self.steps.last().map_or(&self.start, |step| &step.state)
    }

    /// Each move, with the state that it leads to. See [`Path`].
    pub fn steps(&self) -> &[Step<S>] {
        &self.steps
    }

    /// Each state, the start included. See [`Path`].
    pub fn states(&self) -> impl DoubleEndedIterator<Item = &S> + Clone {
        std::iter::once(&self.start).chain(self.steps.iter().map(|step| &step.state))
    }

    pub(super) fn new(start: S, steps: Vec<Step<S>>, cost: Key) -> Self {
        Self { start, steps, cost: S::Cost::from_key(cost) }
    }

    pub(crate) fn key(&self) -> Key {
        self.cost.to_key().unwrap_or_default()
    }

    /// Joins the states of a route by the cheapest move between each two. Engines store no
    /// moves, because running those of one path again is far cheaper.
    fn along(problem: &Problem<'_, S>, route: &[S]) -> Outcome<Self> {
        let mut path = Self::new(route[0].clone(), Vec::with_capacity(route.len() - 1), 0);
        for next in &route[1..] {
            let Some(step) = cheapest(problem, path.end(), path.key(), next)? else {
                let place = path.len() + 1;
                return Err(inconsistent(format!("no move makes step {place} a second time")));
            };
            path.push(step)?;
        }
        Ok(path)
    }

    /// The path along a route that the search found to cost `cost`.
    pub(crate) fn replay(problem: &Problem<'_, S>, route: &[S], cost: Key) -> Outcome<Self> {
        Self::along(problem, route)?.expect(cost..=cost)
    }

    /// The same for a search under a heuristic, which may have taken the dearer of two moves.
    pub(crate) fn replay_guided(problem: &Problem<'_, S>, route: &[S], cost: Key) -> Outcome<Self> {
        Self::along(problem, route)?.expect(0..=cost)
    }

    fn expect(self, costs: RangeInclusive<Key>) -> Outcome<Self> {
        if !costs.contains(&self.key()) {
            let (first, second) = (S::Cost::from_key(*costs.end()), self.cost);
            return Err(inconsistent(format!("it cost {first} at first and {second} now")));
        }
        Ok(self)
    }

    /// The path to where two searches met, and on by undoing the moves from the goal.
    pub(crate) fn through(problem: &Problem<'_, S>, meeting: &Meeting<S>) -> Outcome<Self> {
        let mut path = Self::along(problem, &meeting.from_start)?;
        let backward = Self::along(problem, &meeting.from_goal)?;
        for (made, before) in backward.steps.iter().rev().zip(backward.states().rev().skip(1)) {
            match cheapest(problem, &made.state, 0, before)? {
                Some(undoing) if undoing.cost == made.cost => path.push(undoing)?,
                _ => return Err(SearchError::NotReversible { name: S::__name(&made.via) }.into()),
            }
        }
        Ok(path)
    }

    fn push(&mut self, step: Step<S>) -> Outcome {
        let (now, more) = (self.key(), step.cost.to_key().unwrap_or_default());
        let cost = S::Cost::add_keys(now, more).ok_or_else(|| overflow::<S::Cost>(now, more))?;
        self.cost = S::Cost::from_key(cost);
        self.steps.push(step);
        Ok(())
    }
}

/// Of equally cheap moves, the one declared first.
fn cheapest<S: Moves>(
    problem: &Problem<'_, S>,
    from: &S,
    now: Key,
    to: &S,
) -> Outcome<Option<Step<S>>> {
    let steps = problem.steps(from, now, |state| state == to)?;
    Ok(steps.into_iter().min_by_key(|step| step.cost.to_key()))
}

pub(super) fn inconsistent(reason: String) -> Fault {
    SearchError::InconsistentMoves { reason }.into()
}

impl<S: Moves + Debug> Display for Path<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, (from, step)) in self.states().zip(&self.steps).enumerate() {
            let Step { via, state, cost } = step;
            let line_end = if place == 0 { "" } else { "\n" };
            write!(f, "{line_end}{via:?}: {from:?} -> {state:?}, cost {cost}")?;
        }
        Ok(())
    }
}
