//! One path, and how its moves are recovered from its states.

use std::borrow::Borrow;
use std::fmt::{self, Debug, Display};

use crate::cost::{Arithmetic, overflow};
use crate::declare::{Declaration, Moves, Step};
use crate::error::{Outcome, SearchError, inconsistent};
use crate::limits::Budget;
use crate::solve::Meeting;
use crate::store::route;
use crate::store::{Link, Trail};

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
        budget: &mut Budget<'_>,
    ) -> Outcome<Self> {
        Self::joined(route, first, budget, |from, now, to| problem.step_between(from, now, to))
    }

    /// The same, with another way to find the `step` from a state that has a cost to the next.
    pub(crate) fn joined(
        route: &[impl Borrow<S>],
        first: S::Cost,
        budget: &mut Budget<'_>,
        step: impl Fn(&S, S::Cost, &S) -> Outcome<Option<Step<S>>>,
    ) -> Outcome<Self> {
        let mut path = Self::with_room(route[0].borrow().clone(), first, route.len() - 1, budget)?;
        for (place, next) in (1..).zip(&route[1..]) {
            // Under a hand-written `Eq`, the route's state may be a mirror image of the path's end.
            let Some(step) = step(path.end(), path.cost, next.borrow())? else {
                return Err(inconsistent(format!("no move makes step {place} a second time")));
            };
            path.push(step)?;
        }
        Ok(path)
    }

    /// A start, with room for so many steps. They must fit the budget, but are not charged to it
    /// afterward, since the path is the caller's.
    pub(crate) fn with_room(
        start: S,
        cost: S::Cost,
        len: usize,
        budget: &mut Budget<'_>,
    ) -> Outcome<Self> {
        let (mut steps, before) = (Vec::new(), budget.spent());
        budget.reserve(&mut steps, len)?;
        budget.rewind(before);
        Ok(Self::new(start, steps, cost))
    }

    /// The path along a route whose ends the search found to cost `first` and `cost`.
    pub(crate) fn replay(
        problem: &Declaration<'_, S>,
        route: &[impl Borrow<S>],
        [first, cost]: [S::Cost; 2],
        guided: bool,
        budget: &mut Budget<'_>,
    ) -> Outcome<Self> {
        Self::along(problem, route, first, budget)?.costing(cost, guided)
    }

    /// The same for the route that ends at a link of a trail, at a cost.
    pub(crate) fn traced(
        problem: &Declaration<'_, S>,
        (trail, link, cost): (&(impl Trail<S> + ?Sized), Link, S::Cost),
        start_cost: impl FnOnce(&S) -> S::Cost,
        guided: bool,
        budget: &mut Budget<'_>,
    ) -> Outcome<Self> {
        let before = budget.spent();
        let path = route(trail, link, |state| state, budget).and_then(|route| {
            let step = |from: &S, now, to: &S| problem.step_between(from, now, to);
            Self::joined(&route, start_cost(route[0]), budget, step)
        });
        budget.rewind(before);
        path?.costing(cost, guided)
    }

    /// Checks the cost against the search's. One that was `guided` by a heuristic may have taken
    /// the dearer of two moves.
    pub(crate) fn costing(self, cost: S::Cost, guided: bool) -> Outcome<Self> {
        if self.cost > cost || (self.cost < cost && !guided) {
            return Err(inconsistent(format!("it cost {cost} at first and {} now", self.cost)));
        }
        Ok(self)
    }

    /// The path to where two searches met, and on by undoing the moves from the goal.
    pub(crate) fn through(
        problem: &Declaration<'_, S>,
        [forward, backward]: &Meeting<S>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Self> {
        let (zero, len) = (S::Cost::ZERO_COST, forward.len() + backward.len() - 2);
        let made = |from: &S, to: &S| {
            let step = problem.step_between(from, zero, to)?;
            step.ok_or_else(|| inconsistent("a move that the search made is gone".into()))
        };
        let mut path = Self::with_room(forward[0].clone(), zero, len, budget)?;
        for next in &forward[1..] {
            path.push(made(path.end(), next)?)?;
        }
        for pair in backward.windows(2).rev() {
            let made = made(&pair[0], &pair[1])?;
            match problem.step_between(path.end(), zero, &pair[0])? {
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
