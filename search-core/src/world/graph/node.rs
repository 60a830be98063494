//! A graph's nodes as states, and a graph as the bounds of a field.

use std::cmp::Ordering;
use std::fmt::{self, Debug};
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use super::Graph;
use crate::space::{Axis, Blame, Digits, Extent, Field, Fresh, Holds, Is, SearchSpace, Within};

/// A node of a [`Graph<W>`], as the state of a search.
///
/// ```
/// use search_core::{Algorithm, Graph, Moves, Node};
///
/// let graph = Graph::directed(2, [(0, 1, true)])?;
/// assert_eq!(graph.node(1).index(), 1);
/// assert_eq!(Node::<bool>::ALGORITHM, Algorithm::ZeroOneBfs);
/// # Ok::<(), search_core::GraphError>(())
/// ```
pub struct Node<W>(usize, PhantomData<fn() -> W>);

impl<W> Node<W> {
    #[inline(always)]
    pub(crate) const fn new(index: usize) -> Self {
        Self(index, PhantomData)
    }

    /// The node's number, from 0.
    #[inline(always)]
    #[must_use]
    pub const fn index(self) -> usize {
        self.0
    }
}

// The derives would ask the same of `W`, and `f64` is neither `Eq` nor `Hash`.
impl<W> Copy for Node<W> {}

impl<W> Clone for Node<W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<W> Eq for Node<W> {}

impl<W> PartialEq for Node<W> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<W> Ord for Node<W> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<W> PartialOrd for Node<W> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<W> Hash for Node<W> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

impl<W> Debug for Node<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Node({})", self.0)
    }
}

impl<W> SearchSpace for Node<W> {
    type World<'w>
        = Graph<W>
    where
        Self: 'w;
    type __Axes = [Axis; 1];

    const __EXTENT: Extent = Extent::Numbered;
    const __VARIANTS: &'static [usize] = &[1];
    const __PLAIN: &'static [[bool; 2]] = &[[true; 2]];

    #[inline(always)]
    fn __axis<'w>(_: usize, graph: &Graph<W>) -> Axis
    where
        Self: 'w,
    {
        Within::<usize>::axis(graph)
    }

    #[inline(always)]
    fn __number<B: Blame>(&self, axes: &[Axis], fresh: impl Fresh) -> Result<u64, B> {
        self.0
            .number(fresh(0).as_ref().unwrap_or(&axes[0]))
            .map_err(|blame: B| blame.within("index"))
    }

    #[inline]
    fn __decode(digits: &mut Digits<'_>, _: impl Fresh) -> Self {
        Self::new(digits.pop())
    }
}

#[diagnostic::do_not_recommend]
impl<F: Holds<Leaf: Is<usize>>, W> Within<F> for Graph<W> {
    #[inline(always)]
    fn axis(&self) -> Axis {
        Within::<F>::axis(&(0..self.len()))
    }
}
