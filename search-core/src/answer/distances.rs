//! The least cost of every reachable state.

use std::fmt::{self, Debug};

use crate::declare::Moves;
use crate::space::Bounds;
use crate::store::Table;
use crate::world::graph::Node;

/// The least cost of every reachable state. It does not borrow the world.
///
/// ```
#[doc = include_str!("../doc/seeker.txt")]
/// let distances = Seeker { x: 5 }.search().max_cost(0).distances()?;
/// assert_eq!(distances.get(&Seeker { x: 20 }), Some(0));
/// assert_eq!(distances.get(&Seeker { x: 21 }), None);
/// assert_eq!(distances.iter().count(), distances.len());
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone)]
pub struct Distances<S: Moves> {
    pub(crate) bounds: Bounds<S>,
    pub(crate) table: Table<S, S::Cost>,
    pub(crate) len: usize,
}

impl<S: Moves> Distances<S> {
    /// The least cost of `state`, or `None` if it was not reached.
    #[doc(alias = "cost")]
    #[inline]
    pub fn get(&self, state: &S) -> Option<S::Cost> {
        self.table.get(&self.bounds, state)
    }

    /// How many states were reached, the starts included.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there were no starts.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Each reached state and its cost, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (S, S::Cost)> + '_ {
        self.table.iter(&self.bounds)
    }
}

impl<W> Distances<Node<W>>
where
    Node<W>: Moves,
{
    /// The least cost of each node of the graph, by its index. `None` where it was not reached.
    ///
    /// ```
    /// use search_core::Graph;
    ///
    /// let graph = Graph::directed(3, [(0, 1, 5_u64)])?;
    /// assert_eq!(graph.search(0).distances()?.to_vec(), [Some(0), Some(5), None]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn to_vec(&self) -> Vec<Option<<Node<W> as Moves>::Cost>> {
        let nodes = self.bounds.count().unwrap_or(0) as usize;
        (0..nodes).map(|index| self.get(&Node::new(index))).collect()
    }
}

impl<S: Moves + Debug> Debug for Distances<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
