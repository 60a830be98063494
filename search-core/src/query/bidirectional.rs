//! The questions of a search from both ends.

use super::goal::Seek;
use super::{Call, Query, To};
use crate::answer::Path;
use crate::cost::Arithmetic;
use crate::declare::{Moves, Reversible};
use crate::drive::Chosen;
use crate::error::SearchError;
use crate::solve::bidirectional;
use crate::store::Link;

impl<'w, 'r, S: Moves + 'w> Query<'w, 'r, S, To<S>> {
    /// Searches from the goal too, which pays where the states multiply with each move. For
    /// `#[moves(reversible)]` only. Starts that have costs are searched from one end.
    ///
    /// ```
    #[doc = include_str!("../doc/walker.txt")]
    /// let maze = Grid::parse("..#.\n....")?;
    /// let query = Walker(Pos::new(0, 0)).search_in(&maze).to(Walker(Pos::new(0, 3)));
    /// assert_eq!(query.bidirectional().cost()?, Some(5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn bidirectional(self) -> Bidirectional<'w, 'r, S>
    where
        S: Reversible,
    {
        Bidirectional(self)
    }
}

/// A query that is answered from both ends.
///
/// ```
#[doc = include_str!("../doc/walker.txt")]
/// let (maze, goal) = (Grid::parse("..#.\n....")?, Pos::new(0, 3));
/// let query = Walker(Pos::new(0, 0)).search_in(&maze).to(Walker(goal));
/// assert_eq!(query.bidirectional().path()?.map(|path| path.len()), Some(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "a query does nothing until it is asked a question"]
#[derive(Debug)]
pub struct Bidirectional<'w, 'r, S: Moves + 'w>(Query<'w, 'r, S, To<S>>);

impl<'w, S: Moves + 'w> Bidirectional<'w, '_, S> {
    /// Like [`Query::cost`]. It builds the path, to be sure that there is one.
    ///
    /// # Errors
    /// As for [`path`](Self::path).
    pub fn cost(self) -> Result<Option<S::Cost>, SearchError> {
        Ok(self.path()?.map(|path| path.cost()))
    }

    /// Like [`Query::path`].
    ///
    /// # Errors
    /// [`SearchError::NotReversible`] if it meets a move that cannot be undone, and as for any
    /// question.
    pub fn path(self) -> Result<Option<Path<S>>, SearchError> {
        Call::BIDIRECTIONAL.check::<S>()?;
        // The two sides can tell when to stop only if they begin at the same cost.
        if !self.0.search.starts.costs.is_empty() {
            return self.0.path();
        }
        self.0.ask(|problem, starts, To(goal), budget| {
            let zero = S::Cost::ZERO_COST;
            if let Some(start) = starts.states.iter().find(|start| **start == goal) {
                return Ok(Some(Path::new(start.clone(), Vec::new(), zero)));
            }
            let (max_cost, before) = (starts.max_cost, budget.spent());
            let again = (!S::Cost::WHOLE && max_cost.is_some())
                .then(|| (starts.copy(budget), goal.clone()));
            let Some(meeting) = bidirectional(problem, starts, goal, budget)? else {
                return Ok(None);
            };
            let path = Path::through(problem, &meeting, budget)?;
            let Some(max) = max_cost.filter(|&max| path.cost() > max) else {
                return Ok(Some(path));
            };
            if const { S::Cost::WHOLE } || path.cost().before_rounding(budget.states()) > max {
                return Ok(None);
            }

            // Another path may round lower, which only sums from the start can tell.
            drop((path, meeting));
            budget.rewind(before);
            let Some((starts, goal)) = again else { return Ok(None) };
            let mut search = Chosen::<S, _, (), Link>::new(problem);
            search.start(problem, starts?, budget)?;
            let goal = search.next_goal(problem, &mut Seek(To(goal)), budget)?;
            let end = goal.map(|goal| (search.trail(), goal.link, goal.cost));
            end.map(|end| Path::traced(problem, end, |_| zero, false, budget)).transpose()
        })
    }
}
