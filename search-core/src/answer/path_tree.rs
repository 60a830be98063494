//! A cheapest path to every reachable state.

use std::fmt::{self, Debug};

use super::Path;
use crate::cost::Keyed;
use crate::engine::{Context, Link, Trail};
use crate::error::{Outcome, SearchError};
use crate::moves::{Moves, Problem};
use crate::table::Table;

/// A cheapest path to every reachable state. It borrows the world, to name the moves of a path.
///
/// [`Search::path_tree`](crate::Search::path_tree) has an example.
pub struct PathTree<'w, S: Moves + 'w> {
    problem: Problem<'w, S>,
    costs: Table<S>,
    links: Table<S>,
    trail: Trail<S>,
}

impl<'w, S: Moves + 'w> PathTree<'w, S> {
    pub(crate) fn new(
        mut cx: Context<'w, '_, S>,
        costs: Table<S>,
        trail: Trail<S>,
    ) -> Outcome<Self> {
        let mut links = Table::new(&cx.problem.bounds, &mut cx.budget);
        // A state's last entry is its cheapest, and the first one offered stays.
        for (link, state) in trail.states().enumerate().rev() {
            links.insert(state, link as u64, |_| true, &mut cx.budget)?;
        }
        Ok(Self { problem: cx.problem, costs, links, trail })
    }

    /// The least cost of `state`, or `None` if it was not reached. See [`PathTree`].
    pub fn cost(&self, state: &S) -> Option<S::Cost> {
        self.costs.get(state).map(S::Cost::from_key)
    }

    /// A cheapest path to `state`, or `None` if it was not reached. See [`PathTree`].
    ///
    /// # Errors
    /// [`SearchError::InconsistentMoves`], if the moves no longer give what they gave the search.
    pub fn path_to(&self, state: &S) -> Result<Option<Path<S>>, SearchError> {
        let Some((cost, link)) = self.costs.get(state).zip(self.links.get(state)) else {
            return Ok(None);
        };
        Ok(Some(Path::replay(&self.problem, &self.trail.route(link as Link), cost)?))
    }
}

impl<S: Moves> Debug for PathTree<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PathTree").finish_non_exhaustive()
    }
}
