//! The least cost of every reachable state.

use std::fmt::{self, Debug};

use crate::declare::Moves;
use crate::space::Bounds;
use crate::store::Finished;

/// The least cost of every reachable state. It does not borrow the world.
///
/// [`Search::distances`](crate::Search::distances) has an example.
#[derive(Clone)]
pub struct Distances<S: Moves> {
    pub(crate) bounds: Bounds<S>,
    pub(crate) table: Finished<S, S::Cost>,
    pub(crate) len: usize,
}

impl<S: Moves> Distances<S> {
    /// The least cost of `state`, or `None` if it was not reached. See [`Distances`].
    #[inline]
    pub fn get(&self, state: &S) -> Option<S::Cost> {
        self.table.get(&self.bounds, state)
    }

    /// How many states were reached, the starts included. See [`Distances`].
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there were no starts. See [`Distances`].
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Each reached state and its cost, in no particular order. See [`Distances`].
    pub fn iter(&self) -> impl Iterator<Item = (S, S::Cost)> + '_ {
        self.table.iter(&self.bounds)
    }
}

impl<S: Moves + Debug> Debug for Distances<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
