//! A cheapest path to every reachable state.

use std::fmt::{self, Debug};

use super::Path;
use crate::declare::{Declaration, Moves};
use crate::error::SearchError;
use crate::run::Links;
use crate::store::{Finished, Link, route};

/// A cheapest path to every reachable state. It borrows the world, to name the moves of a path.
///
/// ```
#[doc = include_str!("../doc/seeker.txt")]
/// let tree = Seeker { x: 5 }.search().max_cost(1).path_tree()?;
/// assert_eq!(tree.cost(&Seeker { x: 11 }), Some(1));
/// assert_eq!(tree.path_to(&Seeker { x: 11 })?.map(|path| path.len()), Some(2));
/// # Ok::<(), SearchError>(())
/// ```
pub struct PathTree<'w, S: Moves + 'w> {
    pub(crate) problem: Declaration<'w, S>,
    pub(crate) costs: Finished<S, S::Cost>,
    pub(crate) links: Links<S>,
    pub(crate) trail: Vec<(S, Link)>,
}

impl<'w, S: Moves + 'w> PathTree<'w, S> {
    /// The least cost of `state`, or `None` if it was not reached.
    pub fn cost(&self, state: &S) -> Option<S::Cost> {
        self.costs.get(&self.problem.bounds, state)
    }

    /// A cheapest path to `state`, or `None` if it was not reached.
    ///
    /// # Errors
    /// [`SearchError::InconsistentMoves`], if the moves no longer give what they gave the search.
    pub fn path_to(&self, state: &S) -> Result<Option<Path<S>>, SearchError> {
        let Some((cost, link)) = self.cost(state).zip(self.links.get(&self.problem.bounds, state))
        else {
            return Ok(None);
        };
        Ok(Some(Path::replay(&self.problem, &route(&self.trail, link), cost, false)?))
    }
}

impl<S: Moves> Debug for PathTree<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PathTree").finish_non_exhaustive()
    }
}
