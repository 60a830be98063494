//! The questions of a query that has a heuristic.

use super::goal::Test;
use super::{Call, Goal, Query, jumps};
use crate::answer::Path;
use crate::cost::Cost;
use crate::declare::Moves;
use crate::engine::{Visitor, ida_star};
use crate::error::{Outcome, SearchError, invalid};
use crate::solve::jump_points::may_jump;
use crate::strategy::JUMP_POINTS_KERNEL;

/// A goal, its heuristic and the limit on totals as an engine's visitor.
pub(super) struct Guide<G, H, C>(pub G, pub H, pub Option<C>);

impl<S, C: Cost, G: Test<S>, H: FnMut(&S) -> C> Visitor<S, C> for Guide<G, H, C> {
    #[inline(always)]
    fn is_goal(&mut self, state: &S, _: C) -> bool {
        self.0.accepts(state)
    }

    #[inline(always)]
    fn estimate(&mut self, state: &S) -> C {
        self.1(state)
    }

    #[inline(always)]
    fn max_total(&self) -> Option<C> {
        self.2
    }
}

/// A query that A* answers.
///
/// ```
#[doc = include_str!("../doc/walker.txt")]
/// let (maze, goal) = (Grid::parse("..#.\n....")?, Pos::new(0, 3));
/// let query = Walker(Pos::new(0, 0)).search_in(&maze).to(Walker(goal));
/// assert_eq!(query.heuristic(|walker| walker.0.manhattan(goal)).cost()?, Some(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "a query does nothing until it is asked a question"]
#[derive(Debug)]
pub struct AStar<'w, 'r, S: Moves + 'w, G, H> {
    pub(super) query: Query<'w, 'r, S, G>,
    pub(super) heuristic: H,
    pub(super) max_total: Option<S::Cost>,
}

impl<'w, 'r, S: Moves + 'w, G: Goal<S>, H: FnMut(&S) -> S::Cost> AStar<'w, 'r, S, G, H> {
    /// Makes a state unreachable if its cost plus its estimate is more than `total`, or overflows.
    ///
    /// With an estimate that is never too high, this asks whether there is a solution within
    /// `total`, and can deny it far sooner than [`max_cost`](crate::Search::max_cost). A float
    /// total may be over by its rounding, but no cost may. NaN gives
    /// [`SearchError::InvalidArgument`].
    ///
    /// ```
    #[doc = include_str!("../doc/walker.txt")]
    /// let (maze, goal) = (Grid::parse("..#.\n....")?, Pos::new(0, 3));
    /// let query = || Walker(Pos::new(0, 0)).search_in(&maze).to(Walker(goal));
    /// let within = |total| query().heuristic(|it| it.0.manhattan(goal)).max_total(total).cost();
    /// assert_eq!((within(4)?, within(5)?), (None, Some(5)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn max_total(mut self, total: S::Cost) -> Self {
        self.max_total = Some(total);
        self
    }

    /// Like [`Query::cost`].
    ///
    /// # Errors
    /// If the search meets a limit or a fault in the declaration; see [`SearchError`].
    pub fn cost(self) -> Result<Option<S::Cost>, SearchError> {
        if const { JUMP_POINTS_KERNEL && may_jump::<S>() } {
            return Ok(self.path()?.map(|path| path.cost()));
        }
        Ok(self.nearest()?.map(|(_, cost)| cost))
    }

    /// Like [`Query::nearest`].
    ///
    /// # Errors
    /// If the search meets a limit or a fault in the declaration; see [`SearchError`].
    pub fn nearest(self) -> Result<Option<(S, S::Cost)>, SearchError> {
        self.check(Call::HEURISTIC)?;
        self.query.ask_of(
            |runs| &mut runs.guided,
            |run, problem, starts, goal, budget| {
                let guide = &mut Guide(goal, self.heuristic, self.max_total);
                run.start_guided(problem, starts, guide, budget)?;
                Ok(run.next_goal(problem, guide, budget)?.map(|goal| (goal.state, goal.cost)))
            },
        )
    }

    /// Like [`Query::path`].
    ///
    /// # Errors
    /// If the search meets a limit or a fault in the declaration; see [`SearchError`].
    pub fn path(self) -> Result<Option<Path<S>>, SearchError> {
        self.check(Call::HEURISTIC)?;
        self.query.ask_of(
            |runs| &mut runs.guided,
            |run, problem, starts, goal, budget| {
                if const { JUMP_POINTS_KERNEL && may_jump::<S>() } && self.max_total.is_none() {
                    if let Some(path) = jumps::path(problem, &starts, &goal, budget)? {
                        return Ok(path);
                    }
                }
                let guide = &mut Guide(goal, self.heuristic, self.max_total);
                run.start_guided(problem, starts, guide, budget)?;
                let Some(goal) = run.next_goal(problem, guide, budget)? else { return Ok(None) };
                let end = (&run.engine.nodes[..], goal.link, goal.cost);
                Path::traced(problem, end, |start| run.start_cost(start), true, budget).map(Some)
            },
        )
    }

    /// Uses IDA*, which keeps only the current path and a few thousand recent states.
    ///
    /// It visits a state again for each further way to it, unless that state is recent, so it suits
    /// puzzles and not maps. `max_states` counts those visits.
    #[doc(alias = "idastar")]
    pub fn iterative_deepening(self) -> IdaStar<'w, 'r, S, G, H> {
        IdaStar(self)
    }

    /// Refuses what the call cannot serve, and a limit that is no number.
    #[inline]
    pub(super) fn check(&self, call: Call) -> Outcome {
        if self.max_total.is_some_and(|max| max.partial_cmp(&max).is_none()) {
            return Err(invalid("`max_total(NaN)` is no limit; pass a number"));
        }
        call.check::<S>()
    }
}

/// A query that IDA* answers.
///
/// ```
#[doc = include_str!("../doc/walker.txt")]
/// let (maze, goal) = (Grid::parse("..#.\n....")?, Pos::new(0, 3));
/// let query = Walker(Pos::new(0, 0)).search_in(&maze).to(Walker(goal));
/// let guided = query.heuristic(|walker| walker.0.manhattan(goal));
/// assert_eq!(guided.iterative_deepening().cost()?, Some(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
        self.0.check(Call::ITERATIVE_DEEPENING)?;
        let AStar { query, heuristic, max_total } = self.0;
        query.ask(|problem, starts, mut goal, budget| {
            budget.note("IDA*; a stack; the current path")?;
            let goal = |state: &S| goal.accepts(state);
            let limits = [starts.max_cost, max_total];
            let found = ida_star(problem, starts.with_costs(), limits, goal, heuristic, budget)?;
            found
                .map(|(route, costs)| Path::replay(problem, &route, costs, true, budget))
                .transpose()
        })
    }
}
