//! The way from every state to a destination.

use std::fmt::{self, Debug};

use crate::declare::Moves;
use crate::space::Bounds;
use crate::store::Index;
use crate::store::{Link, Table, parent};

/// For every state that can reach a destination, its cost and the state to move to. Any number of
/// units can follow it. It does not borrow the world.
///
/// ```
#[doc = include_str!("../doc/walker.txt")]
/// let maze = Grid::parse("..#.\n....")?;
/// let (exit, unit) = (Walker(Pos::new(0, 0)), Walker(Pos::new(0, 3)));
/// let field = exit.search_in(&maze).backward().flow_field()?;
/// assert_eq!(field.cost(&unit), Some(5));
/// assert_eq!(field.next(&unit), Some(Walker(Pos::new(1, 3))));
/// assert_eq!(field.next(&exit), None);
/// assert_eq!(field.iter().count(), field.len());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct FlowField<S: Moves> {
    pub(crate) bounds: Bounds<S>,
    pub(crate) costs: Table<S, S::Cost>,
    pub(crate) links: Index<S>,
    pub(crate) trail: Vec<(S, Link)>,
}

impl<S: Moves> FlowField<S> {
    /// The least cost of reaching a destination, with that destination's own cost. `None` where
    /// there is no way.
    #[doc(alias = "get")]
    #[inline]
    pub fn cost(&self, state: &S) -> Option<S::Cost> {
        self.costs.get(&self.bounds, state)
    }

    /// The state to move to. `None` on arrival, and where there is no way. Following it always
    /// arrives, even among free moves.
    #[inline]
    pub fn next(&self, state: &S) -> Option<S> {
        parent(&self.trail, self.links.get(&self.bounds, state)?).cloned()
    }

    /// How many states have a way, the destinations included.
    pub fn len(&self) -> usize {
        self.trail.len()
    }

    /// Whether no state has a way.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Each state that has a way, and its cost, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (S, S::Cost)> + '_ {
        self.costs.iter(&self.bounds)
    }
}

impl<S: Moves> Debug for FlowField<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FlowField").field("states", &self.trail.len()).finish_non_exhaustive()
    }
}
