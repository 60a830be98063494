//! One path, and how its moves are recovered from its states.

use std::borrow::Borrow;
use std::fmt::{self, Debug, Display};

use crate::cost::{Arithmetic, overflow};
use crate::declare::{Declaration, Moves, Step};
use crate::error::{Outcome, SearchError, inconsistent};
use crate::run::Meeting;

/// A start and the moves made from it. It displays as one move a line.
///
/// ```
#[doc = include_str!("../doc/seeker.txt")]
/// let path = Seeker { x: 5 }.search().to(Seeker { x: 11 }).path()?.expect("reachable");
/// assert_eq!((path.cost(), path.len()), (1, 2));
/// assert_eq!((path.start().x, path.end().x), (5, 11));
/// assert_eq!(path.steps()[0].via, SeekerMove::Teleport);
/// assert_eq!(path.moves().last(), Some(&SeekerMove::Walk));
/// assert_eq!(path.states().map(|seeker| seeker.x).collect::<Vec<_>>(), [5, 10, 11]);
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Path<S: Moves> {
    start: S,
    steps: Vec<Step<S>>,
    cost: S::Cost,
}

impl<S: Moves> Path<S> {
    /// The sum of the moves' costs, and the start's if it has one.
    pub fn cost(&self) -> S::Cost {
        self.cost
    }

    /// The number of moves.
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Whether the start is the end, with no move between.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// The first state.
    pub fn start(&self) -> &S {
        &self.start
    }

    /// The last state.
    pub fn end(&self) -> &S {
        self.steps.last().map_or(&self.start, |step| &step.state)
    }

    /// Each move, with the state that it leads to.
    pub fn steps(&self) -> &[Step<S>] {
        &self.steps
    }

    /// Each state, the start included.
    pub fn states(&self) -> impl DoubleEndedIterator<Item = &S> + Clone {
        std::iter::once(&self.start).chain(self.steps.iter().map(|step| &step.state))
    }

    /// Each move, without its state and its cost.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = &S::Move> + ExactSizeIterator + Clone {
        self.steps.iter().map(|step| &step.via)
    }

    /// The states alone, the start included.
    pub fn into_states(self) -> Vec<S> {
        std::iter::once(self.start).chain(self.steps.into_iter().map(|step| step.state)).collect()
    }

    pub(crate) fn new(start: S, steps: Vec<Step<S>>, cost: S::Cost) -> Self {
        Self { start, steps, cost }
    }

    /// Joins the states of a route, whose start costs `first`, by the cheapest move between each
    /// two. Engines store no moves, because running those of one path again is far cheaper.
    pub(crate) fn along(
        problem: &Declaration<'_, S>,
        route: &[impl Borrow<S>],
        first: S::Cost,
    ) -> Outcome<Self> {
        let steps = Vec::with_capacity(route.len() - 1);
        let mut path = Self::new(route[0].borrow().clone(), steps, first);
        for (place, pair) in (1..).zip(route.windows(2)) {
            let Some(step) = problem.step_between(pair[0].borrow(), path.cost, pair[1].borrow())?
            else {
                return Err(inconsistent(format!("no move makes step {place} a second time")));
            };
            path.push(step)?;
        }
        Ok(path)
    }

    /// The path along a route whose ends the search found to cost `first` and `cost`. A search that
    /// was `guided` by a heuristic may have taken the dearer of two moves.
    pub(crate) fn replay(
        problem: &Declaration<'_, S>,
        route: &[impl Borrow<S>],
        [first, cost]: [S::Cost; 2],
        guided: bool,
    ) -> Outcome<Self> {
        let path = Self::along(problem, route, first)?;
        if path.cost > cost || (path.cost < cost && !guided) {
            return Err(inconsistent(format!("it cost {cost} at first and {} now", path.cost)));
        }
        Ok(path)
    }

    /// The path to where two searches met, and on by undoing the moves from the goal.
    pub(crate) fn through(problem: &Declaration<'_, S>, meeting: &Meeting<S>) -> Outcome<Self> {
        let mut path = Self::along(problem, &meeting[0], S::Cost::ZERO_COST)?;
        let backward = Self::along(problem, &meeting[1], S::Cost::ZERO_COST)?;
        for (made, before) in backward.steps.iter().rev().zip(backward.states().rev().skip(1)) {
            match problem.step_between(&made.state, S::Cost::ZERO_COST, before)? {
                Some(undoing) if undoing.cost == made.cost => path.push(undoing)?,
                _ => return Err(SearchError::NotReversible { name: S::__name(&made.via) }.into()),
            }
        }
        Ok(path)
    }

    #[inline]
    pub(crate) fn push(&mut self, step: Step<S>) -> Outcome {
        self.cost = self.cost.add_cost(step.cost).ok_or_else(|| overflow(self.cost, step.cost))?;
        self.steps.push(step);
        Ok(())
    }
}

#[cfg(not(omit = "conveniences"))]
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
