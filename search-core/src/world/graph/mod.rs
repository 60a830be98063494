//! Graphs that are given as a list of edges.

mod error;
mod node;

use std::ops::Range;
use std::sync::OnceLock;

pub use error::GraphError;
pub use node::Node;

/// The most nodes, and the most edges. Both arcs of each edge then have a 32-bit index.
const MOST: usize = i32::MAX as usize;

/// A fixed graph whose nodes are numbered from 0, and whose edges have weights of type `W`.
///
/// It can be searched without a declaration, because the type of its [weights](crate::Weight) picks
/// the algorithm. With any `W` it is also a world for states of your own, in which
/// `#[within(world)]` bounds a `usize` field to its nodes.
///
/// ```
/// use search_core::{Edge, Graph};
///
/// let roads = Graph::directed(4, [(0, 1, 5_u64), (1, 3, 2), (0, 3, 9)])?;
/// assert_eq!(roads.len(), 4);
/// assert_eq!(roads.arcs(0).collect::<Vec<_>>(), [(1, 5), (3, 9)]);
///
/// let path = roads.search(0).to(roads.node(3)).path()?.expect("reachable");
/// assert_eq!(path.states().map(|node| node.index()).collect::<Vec<_>>(), [0, 1, 3]);
/// assert_eq!(path.moves().collect::<Vec<_>>(), [&Edge(0), &Edge(1)]);
///
/// let friends = Graph::undirected(3, [(1, 0, ()), (2, 1, ())])?;
/// assert_eq!(friends.search(0).to(friends.node(2)).cost()?, Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Graph<W> {
    /// Where each node's arcs begin, and then where the last one's end.
    firsts: Vec<u32>,
    arcs: Vec<Arc<W>>,
    // The cells are boxed, so that the optimiser knows that nothing changes the other fields.
    /// The indices of the arcs, with each node's sorted by their heads. Few searches need it.
    by_head: Box<OnceLock<Vec<u32>>>,
    /// Whether a weight is negative. Only a search under floats asks.
    has_negative: Box<OnceLock<bool>>,
}

/// One direction of an edge.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arc<W> {
    pub head: u32,
    /// The edge's place in the input.
    pub edge: u32,
    pub weight: W,
}

impl<W: Copy> Graph<W> {
    /// Builds a graph of so many nodes, from edges `(from, to, weight)` that lead one way.
    ///
    /// # Errors
    /// If an end of an edge is no node, or the graph is too large.
    pub fn directed(
        nodes: usize,
        edges: impl IntoIterator<Item = (usize, usize, W)>,
    ) -> Result<Self, GraphError> {
        Self::new(nodes, edges.into_iter(), false)
    }

    /// Builds a graph whose edges lead both ways. An edge from a node to itself is one arc.
    ///
    /// # Errors
    /// If an end of an edge is no node, or the graph is too large.
    pub fn undirected(
        nodes: usize,
        edges: impl IntoIterator<Item = (usize, usize, W)>,
    ) -> Result<Self, GraphError> {
        Self::new(nodes, edges.into_iter(), true)
    }

    /// A counting sort of the arcs by the node that they leave.
    fn new(
        nodes: usize,
        input: impl Iterator<Item = (usize, usize, W)>,
        is_undirected: bool,
    ) -> Result<Self, GraphError> {
        let (mut firsts, mut edges) = (Vec::new(), Vec::new());
        let expected = input.size_hint().0;
        if nodes.max(expected) > MOST
            || firsts.try_reserve_exact(nodes + 2).and(edges.try_reserve_exact(expected)).is_err()
        {
            return Err(GraphError::TooLarge { nodes, edges: expected });
        }
        firsts.resize(nodes + 2, 0);
        for (edge, (from, to, weight)) in input.enumerate() {
            if from.max(to) >= nodes {
                return Err(GraphError::NoSuchNode { edge, node: from.max(to), nodes });
            } else if edge == MOST || edges.try_reserve(1).is_err() {
                return Err(GraphError::TooLarge { nodes, edges: edge + 1 });
            }
            firsts[from + 2] += 1;
            firsts[to + 2] += u32::from(is_undirected && from != to);
            edges.push((from as u32, to as u32, weight));
        }
        for node in 2..firsts.len() {
            firsts[node] += firsts[node - 1];
        }

        // Each entry counts up to where its node's arcs end, which is where the next one's begin.
        let (mut arcs, count) = (Vec::new(), firsts[nodes + 1] as usize);
        arcs.try_reserve_exact(count)
            .or(Err(GraphError::TooLarge { nodes, edges: edges.len() }))?;
        if let Some(&(_, _, weight)) = edges.first() {
            arcs.resize(count, Arc { head: 0, edge: 0, weight });
        }
        for (edge, (from, to, weight)) in (0..).zip(edges) {
            let mut add = |tail: u32, head| {
                let next = &mut firsts[tail as usize + 1];
                arcs[*next as usize] = Arc { head, edge, weight };
                *next += 1;
            };
            add(from, to);
            if is_undirected && from != to {
                add(to, from);
            }
        }
        firsts.pop();
        Ok(Self { firsts, arcs, by_head: Box::default(), has_negative: Box::default() })
    }

    /// Whether any weight passes the test for a negative one. Only the first call looks.
    pub(crate) fn has_negative(&self, test: fn(W) -> bool) -> bool {
        *self.has_negative.get_or_init(|| self.arcs.iter().any(|arc| test(arc.weight)))
    }

    /// The far end and the weight of each edge that leaves a node, in the order of the input.
    /// There are none for an index that is no node.
    #[inline]
    #[must_use]
    pub fn arcs(
        &self,
        index: usize,
    ) -> impl DoubleEndedIterator<Item = (usize, W)> + ExactSizeIterator + Clone + '_ {
        self.leaving(index).iter().map(|arc| (arc.head as usize, arc.weight))
    }
}

impl<W> Graph<W> {
    /// The number of nodes.
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        self.firsts.len() - 1
    }

    /// Whether there are no nodes.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The node with this index, as a state. If there is none, the state is out of bounds.
    #[inline]
    #[must_use]
    pub fn node(&self, index: usize) -> Node<W> {
        Node::new(index)
    }

    #[inline(always)]
    pub(crate) fn leaving(&self, index: usize) -> &[Arc<W>] {
        &self.arcs[self.span(index)]
    }

    #[inline(always)]
    fn span(&self, index: usize) -> Range<usize> {
        if index < self.len() {
            self.firsts[index] as usize..self.firsts[index + 1] as usize
        } else {
            0..0
        }
    }

    /// The arcs from one node to another, in the order of the input. The first call sorts all arcs.
    pub(crate) fn between(&self, from: usize, to: usize) -> impl Iterator<Item = &Arc<W>> {
        let head = |&arc: &u32| self.arcs[arc as usize].head as usize;
        let sorted = self.by_head.get_or_init(|| {
            let mut arcs: Vec<_> = (0..self.arcs.len() as u32).collect();
            (0..self.len()).for_each(|node| arcs[self.span(node)].sort_by_key(head));
            arcs
        });
        let own = &sorted[self.span(from)];
        let rest = own[own.partition_point(|arc| head(arc) < to)..].iter();
        rest.take_while(move |arc| head(arc) == to).map(|&arc| &self.arcs[arc as usize])
    }
}
