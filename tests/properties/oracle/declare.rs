//! Declares a state whose moves are the edges of a graph.

use search_core::Moves;

use super::{Case, Graph};

/// Pairs any graph with one declared state.
pub type Declaration<S> = fn(&Graph<<S as Moves>::Cost>) -> Case<'_, S>;

/// `declare!(u64: free = 0; dear in 1..=9)` gives a [`Declaration`] with one move for each
/// constant and each range, which takes the edges of those costs.
macro_rules! declare {
    (
        $(#[$table:meta])? $cost:ident $(, $option:ident)?:
        $($fixed:ident = $constant:expr),* $(; $($ranged:ident in $range:expr),+)?
    ) => {{
        use $crate::oracle::Graph;

        #[moves(cost_type = $cost $(, $option)?)]
        impl Node {
            #[valid]
            fn is_valid(&self, graph: &Graph<$cost>) -> bool {
                graph.valid[self.0]
            }
            $(
                #[step(cost = $constant)]
                fn $fixed(
                    &self,
                    graph: &Graph<$cost>,
                    #[each(graph.slots(self.0, $constant..=$constant))] slot: usize,
                ) -> Self {
                    Self(graph.edges[self.0][slot].to)
                }
            )*
            $($(
                #[step(cost = $range)]
                fn $ranged(
                    &self,
                    graph: &Graph<$cost>,
                    #[each(graph.slots(self.0, $range))] slot: usize,
                ) -> (Self, $cost) {
                    let edge = graph.edges[self.0][slot];
                    (Self(edge.to), edge.cost)
                }
            )+)?
        }

        $crate::oracle::node!($(#[$table])? $cost);
        case
    }};
}

/// The state `Node`, and its [`Declaration`], `case`.
macro_rules! node {
    ($(#[$table:meta])? $cost:ident) => {
        #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[search(world = Graph<$cost>)]
        $(#[$table])?
        struct Node(#[within(0..world.bounds)] usize);

        fn case(graph: &Graph<$cost>) -> $crate::oracle::Case<'_, Node> {
            $crate::oracle::Case::new(graph, graph, (0..graph.edges.len()).map(Node).collect())
        }
    };
}

pub(crate) use {declare, node};
