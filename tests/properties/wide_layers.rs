//! BFS and 0-1 BFS on layers so wide and irregular that they are expanded in batches.

use std::cell::Cell;
use std::task::Poll;

use fastrand::Rng;
use search_core::Cache;
use search_core::prelude::*;

use crate::oracle::{Case, Declaration, Edge, Graph, State, pick, seeds};
use crate::support::report::HASHED_BOUNDS;
use crate::support::*;

const NODES: usize = 9000;

thread_local! {
    static EXPANSIONS: Cell<u64> = const { Cell::new(0) };
}

/// The second field only widens the bounds, and leaves each field as short as a grid's side.
macro_rules! padded {
    ($costs:expr) => {{
        #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[search(world = Graph<u32>)]
        struct Node(#[within(0..NODES)] usize, #[within(0..world.bounds / NODES)] usize);

        #[moves(cost_type = u32)]
        impl Node {
            #[valid]
            fn is_valid(&self, graph: &Graph<u32>) -> bool {
                graph.valid[self.0]
            }

            #[step(cost = $costs)]
            fn step(
                &self,
                graph: &Graph<u32>,
                #[each(slots(graph, self.0))] slot: usize,
            ) -> (Self, u32) {
                let edge = graph.edges[self.0][slot];
                (Self(edge.to, 0), edge.cost)
            }
        }

        fn case(graph: &Graph<u32>) -> Case<'_, Node> {
            Case::new(graph, graph, (0..NODES).map(|node| Node(node, 0)).collect())
        }
        case
    }};
}

fn slots(graph: &Graph<u32>, node: usize) -> std::ops::Range<usize> {
    EXPANSIONS.set(EXPANSIONS.get() + 1);
    0..graph.edges[node].len()
}

/// A few nodes have more edges than a batch has room for.
fn wide_graph(rng: &mut Rng, costs: &[u32], padding: usize) -> Graph<u32> {
    let mut graph = Graph::random(rng, NODES, |rng| pick(rng, costs));
    for node in 0..NODES {
        let count = if node % 700 == 0 { 600 } else { rng.usize(..2) };
        let far = (0..count).map(|_| Edge::new(rng.usize(..NODES), pick(rng, costs)));
        graph.edges[node].extend(far);
    }
    graph.starts = (0..8).map(|_| rng.usize(..NODES)).collect();
    Graph { bounds: NODES * padding, ..graph }
}

fn check<S: State<Cost = u32> + Send + Sync>(declared: Declaration<S>, costs: &[u32]) {
    let mut cache = Cache::new();
    // The wider bounds have marks in place of cells.
    for (mut rng, padding) in seeds(4).zip([1, 240].into_iter().cycle()) {
        let graph = wide_graph(&mut rng, costs, padding);
        let mut case = declared(&graph);
        assert!(case.reached() > NODES / 2);
        let mut ranked: Vec<_> = (0..NODES).filter(|&node| case.least[node].is_some()).collect();
        ranked.sort_by_key(|&node| case.least[node]);
        let far = ranked[ranked.len() - 1];
        let (to, least) = (case.states[far], case.least[far]);

        // A search that fails in the middle of a batch must leave the cache clean.
        let mut broken = graph.clone();
        broken.edges[ranked[NODES / 2]][0] = Edge::new(far, 9);
        let failed = declared(&broken).search().reusing(&mut cache).until(goal(&|_| false)).cost();
        assert_eq!(brief(failed), fails("InvalidCost"));
        assert_eq!(case.search().reusing(&mut cache).to(to).cost(), Ok(least));
        // Within these bounds the states are hashed, and so expanded one by one.
        let roomy = Graph { bounds: HASHED_BOUNDS, ..graph.clone() };
        assert_eq!(
            case.search().reusing(&mut cache).to(to).path(),
            declared(&roomy).search().to(to).path()
        );

        let mut job = case.search().to(to).into_job().unwrap();
        let path = loop {
            let stride = rng.u64(..200);
            EXPANSIONS.set(0);
            match job.advance(case.world, stride).unwrap() {
                Poll::Ready(path) => break path,
                Poll::Pending => assert_eq!(EXPANSIONS.get(), stride),
            }
        };
        assert_eq!(case.cost_of(path, &[far]), least);

        case.check(&mut rng);
        case.price_starts(&mut rng);
        case.limit_cost(&mut rng);
        case.check(&mut rng);
    }
}

#[test]
fn bfs() {
    check(padded!(1..=1), &[1]);
}

#[test]
fn zero_one_bfs() {
    check(padded!(0..=1), &[0, 1, 1, 1, 1]);
}
