//! Why edges make no graph.

use std::error::Error;
use std::fmt;

/// Why edges make no [`Graph`](crate::Graph).
///
/// ```
/// use search_core::{Graph, GraphError};
///
/// let error = Graph::directed(2, [(0, 1, ()), (1, 2, ())]).unwrap_err();
/// assert!(matches!(error, GraphError::NoSuchNode { edge: 1, node: 2, .. }));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GraphError {
    /// An end of an edge is not below the number of nodes.
    #[non_exhaustive]
    NoSuchNode {
        /// The edge's place in the input, from 0.
        edge: usize,
        /// That end.
        node: usize,
        /// The number of nodes.
        nodes: usize,
    },
    /// There are more than 2³¹ − 1 nodes or edges, or more than the memory holds.
    #[non_exhaustive]
    TooLarge {
        /// The number of nodes.
        nodes: usize,
        /// The number of edges that had been read.
        edges: usize,
    },
}

impl fmt::Display for GraphError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchNode { edge, node, nodes } => {
                write!(f, "edge {edge} has the end {node}, but the nodes are 0..{nodes}")?;
                let hint = "; if the input numbers them from 1, subtract 1 from each end";
                f.write_str(if node == nodes { hint } else { "" })
            }
            Self::TooLarge { nodes, edges } => write!(
                f,
                "a graph of {nodes} nodes and {edges} edges is too large; it holds {} of each, \
                 if the memory does",
                i32::MAX
            ),
        }
    }
}

impl Error for GraphError {}
