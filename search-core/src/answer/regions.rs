//! The groups of states that can reach each other.

use std::fmt::{self, Debug};

use crate::space::{Bounds, SearchSpace};
use crate::store::Table;

/// The groups of states that can reach each other, numbered from 0 in the order of the starts. It
/// does not borrow the world, so make it again after the walls change.
///
/// ```
#[doc = include_str!("../doc/walker.txt")]
/// let maze = Grid::parse("..#.\n..#.")?;
/// let regions = Search::new_in(maze.positions().map(Walker), &maze).regions()?;
/// let row = [0, 1, 2, 3].map(|col| regions.of(&Walker(Pos::new(1, col))));
/// assert_eq!(row, [Some(0), Some(0), None, Some(1)]);
/// assert_eq!((regions.len(), regions.size(0), regions.size(1)), (2, 4, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Regions<S: SearchSpace> {
    pub(crate) bounds: Bounds<S>,
    pub(crate) table: Table<S, u32>,
    pub(crate) sizes: Vec<usize>,
}

impl<S: SearchSpace> Regions<S> {
    /// The region of `state`. `None` if it is not valid, is out of bounds, or no start reaches it.
    #[doc(alias = "get")]
    #[inline]
    pub fn of(&self, state: &S) -> Option<usize> {
        self.table.get(&self.bounds, state).map(|region| region as usize)
    }

    /// How many states a region has, or 0 if there is no region of that number.
    pub fn size(&self, region: usize) -> usize {
        self.sizes.get(region).copied().unwrap_or(0)
    }

    /// How many regions there are.
    pub fn len(&self) -> usize {
        self.sizes.len()
    }

    /// Whether no start was valid.
    pub fn is_empty(&self) -> bool {
        self.sizes.is_empty()
    }
}

impl<S: SearchSpace> Debug for Regions<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Regions").field("regions", &self.len()).finish_non_exhaustive()
    }
}
