//! The questions of a query that has a heuristic.

use super::goal::Test;
use super::{Call, Goal, Query, jumps};
use crate::answer::Path;
use crate::cost::Cost;
use crate::declare::Moves;
use crate::engine::{Visitor, ida_star};
use crate::error::SearchError;
use crate::solve::jump_points::may_jump;

/// A goal and its heuristic as an engine's visitor.
pub(super) struct Guide<G, H>(pub G, pub H);

impl<S, C: Cost, G: Test<S>, H: FnMut(&S) -> C> Visitor<S, C> for Guide<G, H> {
    #[inline(always)]
    fn is_goal(&mut self, state: &S, _: C) -> bool {
        self.0.accepts(state)
    }

    #[inline(always)]
    fn estimate(&mut self, state: &S) -> C {
        self.1(state)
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
}

impl<'w, 'r, S: Moves + 'w, G: Goal<S>, H: FnMut(&S) -> S::Cost> AStar<'w, 'r, S, G, H> {
    /// Like [`Query::cost`].
    ///
    /// # Errors
    /// If the search meets a limit or a fault in the declaration; see [`SearchError`].
    pub fn cost(self) -> Result<Option<S::Cost>, SearchError> {
        if const { may_jump::<S>() } {
            return Ok(self.path()?.map(|path| path.cost()));
        }
        Ok(self.nearest()?.map(|(_, cost)| cost))
    }

    /// Like [`Query::nearest`].
    ///
    /// # Errors
    /// If the search meets a limit or a fault in the declaration; see [`SearchError`].
    pub fn nearest(self) -> Result<Option<(S, S::Cost)>, SearchError> {
        Call::HEURISTIC.check::<S>()?;
        self.query.ask_of(
            |runs| &mut runs.guided,
            |run, problem, starts, goal, budget| {
                let guide = &mut Guide(goal, self.heuristic);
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
        Call::HEURISTIC.check::<S>()?;
        self.query.ask_of(
            |runs| &mut runs.guided,
            |run, problem, starts, goal, budget| {
                if const { may_jump::<S>() } {
                    if let Some(path) = jumps::path(problem, &starts, &goal, budget)? {
                        return Ok(path);
                    }
                }
                let guide = &mut Guide(goal, self.heuristic);
                run.start_guided(problem, starts, guide, budget)?;
                let Some(goal) = run.next_goal(problem, guide, budget)? else { return Ok(None) };
                let end = (&run.engine.nodes[..], goal.link, goal.cost);
                Path::traced(problem, end, |start| run.start_cost(start), true, budget).map(Some)
            },
        )
    }

    /// Uses IDA*, whose memory grows with the path's length alone.
    ///
    /// It visits a state once for every way to it, so it suits puzzles and not maps.
    /// `max_states` counts those visits.
    #[doc(alias = "idastar")]
    pub fn iterative_deepening(self) -> IdaStar<'w, 'r, S, G, H> {
        IdaStar(self)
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
        let AStar { query, heuristic } = self.0;
        Call::ITERATIVE_DEEPENING.check::<S>()?;
        query.ask(|problem, starts, mut goal, budget| {
            budget.note("IDA*; a stack; the current path")?;
            let goal = |state: &S| goal.accepts(state);
            let max_cost = starts.max_cost;
            let found = ida_star(problem, starts.with_costs(), max_cost, goal, heuristic, budget)?;
            found
                .map(|(route, costs)| Path::replay(problem, &route, costs, true, budget))
                .transpose()
        })
    }
}
