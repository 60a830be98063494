//! Lists of edges.

use std::fmt::Debug;
use std::hash::Hash;

use search_core::{Edge, Graph, GraphError, Moves, Node, Search, SearchSpace, Weight};

use super::{Bare, implements};

fn traits<W: Weight>() {
    implements!(W: Send + Sync + 'static);
    implements!((), bool, u32, u64, usize, i64, f64: Weight);
    implements!(Edge, Node<Bare>: Copy + Debug + Ord + Hash);
    implements!(Graph<String>: Clone + Debug);
    implements!(Node<W>: Moves<Move = Edge>);
    implements!(Node<Bare>: SearchSpace<World<'static> = Graph<Bare>> + 'static);
    let Edge(_): Edge = Edge(0_usize);
}

fn the_weight_gives_the_cost_type() {
    implements!(Node<()>, Node<bool>, Node<u32>, Node<u64>, Node<usize>: Moves<Cost = u64>);
    implements!(Node<i64>: Moves<Cost = i64>);
    implements!(Node<f64>: Moves<Cost = f64>);
}

fn making<W: Copy>(
    [one_way, two_way]: [impl IntoIterator<Item = (usize, usize, W)>; 2],
) -> [Result<Graph<W>, GraphError>; 2] {
    [Graph::directed(1_usize, one_way), Graph::undirected(1_usize, two_way)]
}

const fn index<W>(node: Node<W>) -> usize {
    let _: fn(&Graph<W>, usize) -> Node<W> = Graph::node;
    let _: fn(&Graph<W>) -> usize = Graph::len;
    let _: fn(&Graph<W>) -> bool = Graph::is_empty;
    node.index()
}

fn arcs<W: Copy>(
    graph: &Graph<W>,
) -> impl DoubleEndedIterator<Item = (usize, W)> + ExactSizeIterator + Clone {
    graph.arcs(0_usize)
}

fn search<'r, W: Weight>(graph: &Graph<W>) -> Search<'_, 'r, Node<W>> {
    graph.search(0_usize)
}
