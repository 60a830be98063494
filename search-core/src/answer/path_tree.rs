//! A cheapest path to every reachable state.

use std::fmt::{self, Debug};

use super::Path;
use crate::cost::Arithmetic;
use crate::declare::{Declaration, Moves, Step};
use crate::error::{SearchError, inconsistent};
use crate::limits::Budget;
use crate::store::Index;
use crate::store::route;
use crate::store::{Link, Table, parent};

/// A cheapest path to every reachable state. It borrows the world, to name the moves of a path.
///
/// ```
#[doc = include_str!("../doc/seeker.txt")]
/// let tree = Seeker { x: 5 }.search().max_cost(1).path_tree()?;
/// assert_eq!(tree.cost(&Seeker { x: 11 }), Some(1));
/// assert_eq!(tree.path_to(&Seeker { x: 11 })?.map(|path| path.len()), Some(2));
/// assert_eq!(tree.parent(&Seeker { x: 10 }), Some(Seeker { x: 5 }));
/// assert_eq!(tree.step_to(&Seeker { x: 10 })?.map(|step| step.via), Some(SeekerMove::Teleport));
/// assert!(tree.iter().all(|(_, cost)| cost <= 1));
/// # Ok::<(), SearchError>(())
/// ```
pub struct PathTree<'w, S: Moves + 'w> {
    pub(crate) problem: Declaration<'w, S>,
    pub(crate) costs: Table<S, S::Cost>,
    pub(crate) links: Index<S>,
    pub(crate) trail: Vec<(S, Link)>,
}

impl<'w, S: Moves + 'w> PathTree<'w, S> {
    /// The least cost of `state`, or `None` if it was not reached.
    #[doc(alias = "get")]
    pub fn cost(&self, state: &S) -> Option<S::Cost> {
        self.costs.get(&self.problem.bounds, state)
    }

    /// A cheapest path to `state`, or `None` if it was not reached. For a declared state, it runs
    /// the moves of each state on the path again.
    ///
    /// # Errors
    /// [`SearchError::InconsistentMoves`], if the moves no longer give what they gave the search.
    #[doc(alias = "path")]
    pub fn path_to(&self, state: &S) -> Result<Option<Path<S>>, SearchError> {
        let Some((cost, link)) = self.cost(state).zip(self.links.get(&self.problem.bounds, state))
        else {
            return Ok(None);
        };
        let budget = &mut Budget::unlimited();
        let route = route(&self.trail[..], link, |state| state, budget)?;
        let first = self.cost(route[0]).unwrap_or(cost);
        let step = |from: &S, now, to: &S| self.problem.look_up_step(from, now, to);
        Ok(Some(Path::joined(&route, first, budget, step)?.costing(cost, false)?))
    }

    /// How many states were reached, the starts included.
    pub fn len(&self) -> usize {
        self.trail.len()
    }

    /// Whether there were no starts.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Each reached state and its cost, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (S, S::Cost)> + '_ {
        self.costs.iter(&self.problem.bounds)
    }

    /// The state before `state` on its path, in constant time. `None` for a start, and for a state
    /// that was not reached.
    pub fn parent(&self, state: &S) -> Option<S> {
        parent(&self.trail, self.links.get(&self.problem.bounds, state)?).cloned()
    }

    /// The step from that parent to `state`. For a declared state, it runs the parent's moves
    /// again.
    ///
    /// # Errors
    /// [`SearchError::InconsistentMoves`], if the moves no longer give what they gave the search.
    pub fn step_to(&self, state: &S) -> Result<Option<Step<S>>, SearchError> {
        let Some(parent) = self.parent(state) else { return Ok(None) };
        let now = self.cost(&parent).unwrap_or(S::Cost::ZERO_COST);
        let step = self.problem.look_up_step(&parent, now, state)?;
        match step.filter(|step| now.add_cost(step.cost) == self.cost(state)) {
            None => Err(inconsistent("no move makes the step a second time".into()).into()),
            step => Ok(step),
        }
    }
}

// The derive would ask the same of the world.
impl<'w, S: Moves + 'w> Clone for PathTree<'w, S> {
    fn clone(&self) -> Self {
        Self {
            problem: Declaration { world: self.problem.world, bounds: self.problem.bounds.clone() },
            costs: self.costs.clone(),
            links: self.links.clone(),
            trail: self.trail.clone(),
        }
    }
}

impl<S: Moves> Debug for PathTree<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PathTree").finish_non_exhaustive()
    }
}
