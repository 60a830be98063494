//! CSES High Score: Bellman-Ford on 2,500 nodes and 5,000 arcs. Building the graphs is not timed.

use std::convert::identity;

use search_benches::input::{Rng, edges};
use search_benches::{Contender, Times, race};
use search_core::{Graph, SearchError};

const NODES: usize = 2500;

/// The sum of the distances, or `None` if there is a negative cycle.
type Answer = Vec<Option<i64>>;

fn declared(graph: &Graph<i64>) -> Answer {
    vec![match graph.search(0).distances() {
        Err(SearchError::NegativeCycle { .. }) => None,
        distances => Some(distances.unwrap().iter().map(|(_, cost)| cost).sum()),
    }]
}

/// A round for each node. With `stops_early`, the first round that changes nothing is the last.
fn rounds(arcs: &[(usize, usize, i64)], stops_early: bool) -> Answer {
    let (mut best, mut changed) = (vec![i64::MAX; NODES], false);
    best[0] = 0;
    for _ in 0..NODES {
        changed = false;
        for &(from, to, weight) in arcs {
            if best[from] < i64::MAX && best[from] + weight < best[to] {
                (best[to], changed) = (best[from] + weight, true);
            }
        }
        if stops_early && !changed {
            break;
        }
    }
    vec![(!changed).then(|| best.iter().sum())]
}

pub fn run(has_cycle: bool) -> Times {
    let rng = &mut Rng(62);
    // Differences of heights add up to 0 round any cycle, so they make arcs negative but no cycle.
    let heights: Vec<_> = (0..NODES).map(|_| rng.below(1_000_000) as i64).collect();
    let ends = edges(rng, NODES, 5000).into_iter();
    let mut arcs: Vec<_> =
        ends.map(|(a, b)| (a, b, rng.below(100_000) as i64 + heights[a] - heights[b])).collect();
    if has_cycle {
        arcs[4999] = (NODES - 1, 0, -10_000_000);
    }
    (1..arcs.len()).for_each(|at| arcs.swap(at, rng.below(at + 1)));

    let graph = Graph::directed(NODES, arcs.iter().copied()).unwrap();
    let floats = arcs.iter().map(|&(a, b, weight)| (a as u32, b as u32, weight as f64));
    let theirs = petgraph::Graph::<(), f64>::from_edges(floats);
    let petgraph = || {
        let paths = petgraph::algo::bellman_ford(&theirs, 0.into());
        vec![paths.ok().map(|it| it.distances.iter().sum::<f64>() as i64)]
    };
    race(
        &[Contender::new("declared", || declared(&graph), identity)],
        &[
            Contender::new("rounds", || rounds(&arcs, false), identity),
            Contender::new("early stop", || rounds(&arcs, true), identity),
            Contender::new("petgraph", petgraph, identity),
        ],
    )
}

/// Weights that are `i64` out of habit, against the same as `u64`.
pub fn needless_sign() -> Times {
    let (rng, nodes) = (&mut Rng(63), 100_000);
    let ends = edges(rng, nodes, 300_000).into_iter();
    let arcs: Vec<_> = ends.map(|(a, b)| (a, b, rng.below(1_000_000) as u64)).collect();
    let signed = Graph::directed(nodes, arcs.iter().map(|&(a, b, it)| (a, b, it as i64))).unwrap();
    let unsigned = Graph::directed(nodes, arcs).unwrap();
    let plain =
        || vec![Some(unsigned.search(0).distances().unwrap().iter().map(|it| it.1 as i64).sum())];
    race(
        &[Contender::new("declared", || declared(&signed), identity)],
        &[Contender::new("u64", plain, identity)],
    )
}
