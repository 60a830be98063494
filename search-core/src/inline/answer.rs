//! The answers of an inline search, in its plain values.

use std::fmt::{self, Debug};

use super::rules::{CostOf, Rules, State};
use crate::declare::Priced;
use crate::error::SearchError;
use crate::limits::Budget;
use crate::store::{Index, Link, route};

/// The states of one path, and its cost.
///
/// ```
/// let search = search_core::search_from(1).moves(|&x, go| go.all([x + 1, x * 3]));
/// let path = search.to(10).path()?.expect("reachable");
/// assert_eq!((path.cost(), path.len()), (3, 3));
/// assert_eq!(path.into_states(), [1, 3, 9, 10]);
/// # Ok::<(), search_core::SearchError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Path<T, C> {
    states: Vec<T>,
    cost: C,
}

pub type PathOf<R> = Path<<R as Rules>::Value, CostOf<R>>;

impl<T, C: Copy> Path<T, C> {
    pub(super) fn new<R>(path: crate::Path<State<R>>) -> Self
    where
        R: Rules<Value = T, Paid: Priced<PathCost = C>>,
    {
        Self { cost: path.cost(), states: path.into_states().into_iter().map(|it| it.0).collect() }
    }

    /// The sum of the moves' costs, and the start's if it has one.
    pub fn cost(&self) -> C {
        self.cost
    }

    /// The number of moves.
    pub fn len(&self) -> usize {
        self.states.len() - 1
    }

    /// Whether the start is the end, with no move between.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Each state, the start included.
    pub fn states(&self) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone {
        self.states.iter()
    }

    /// The states alone, the start included.
    pub fn into_states(self) -> Vec<T> {
        self.states
    }
}

/// The least cost of every reachable state. It may borrow what the search's closures do.
///
/// ```
/// let distances = search_core::search_from(0).within(0..9).moves(|&x, go| go.to(x + 2)).distances()?;
/// assert_eq!((distances.get(&8), distances.get(&7), distances.len()), (Some(4), None, 5));
/// # Ok::<(), search_core::SearchError>(())
/// ```
pub struct Distances<R: Rules>(pub(super) crate::Distances<State<R>>);

impl<R: Rules> Distances<R> {
    /// The least cost of `state`, or `None` if it was not reached.
    #[doc(alias = "cost")]
    #[inline]
    pub fn get(&self, state: &R::Value) -> Option<CostOf<R>> {
        self.0.get(&State(state.clone()))
    }

    /// How many states were reached, the starts included.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there were no starts.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each reached state and its cost, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (R::Value, CostOf<R>)> + '_ {
        self.0.iter().map(|(state, cost)| (state.0, cost))
    }
}

/// A cheapest path to every reachable state. It may borrow what the search's closures do.
///
/// ```
/// let tree = search_core::search_from(0).within(0..9).moves(|&x, go| go.to(x + 2)).path_tree()?;
/// assert_eq!(tree.cost(&4), Some(2));
/// assert_eq!(tree.path_to(&4)?.expect("reachable").into_states(), [0, 2, 4]);
/// # Ok::<(), search_core::SearchError>(())
/// ```
pub struct PathTree<R: Rules> {
    costs: Distances<R>,
    links: Index<State<R>>,
    trail: Vec<(State<R>, Link)>,
}

impl<R: Rules> PathTree<R> {
    pub(super) fn new(tree: crate::PathTree<'_, State<R>>) -> Self {
        let crate::PathTree { problem, costs: table, links, trail } = tree;
        let costs = Distances(crate::Distances { bounds: problem.bounds, table, len: trail.len() });
        Self { costs, links, trail }
    }

    /// The least cost of `state`, or `None` if it was not reached.
    #[doc(alias = "get")]
    pub fn cost(&self, state: &R::Value) -> Option<CostOf<R>> {
        self.costs.get(state)
    }

    /// A cheapest path to `state`, or `None` if it was not reached.
    ///
    /// # Errors
    /// [`SearchError::MemoryLimit`], if the allocator has no room for the path.
    #[doc(alias = "path")]
    pub fn path_to(&self, state: &R::Value) -> Result<Option<PathOf<R>>, SearchError> {
        let link = self.links.get(&self.costs.0.bounds, &State(state.clone()));
        let Some((link, cost)) = link.zip(self.cost(state)) else { return Ok(None) };
        let states = route(&self.trail[..], link, |it| it.0.clone(), &mut Budget::unlimited())?;
        Ok(Some(Path { states, cost }))
    }
}

// The derive would ask the closures to be `Clone`, which these do not hold.
impl<R: Rules> Clone for Distances<R> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<R: Rules> Clone for PathTree<R> {
    fn clone(&self) -> Self {
        Self { costs: self.costs.clone(), links: self.links.clone(), trail: self.trail.clone() }
    }
}

impl<R: Rules<Value: Debug>> Debug for Distances<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl<R: Rules> Debug for PathTree<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PathTree").finish_non_exhaustive()
    }
}
