//! The cheapest walks and simple paths. Building the graphs is not timed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use search_benches::input::{Arcs, Rng, arcs};
use search_benches::{Times, against_loop, against_pathfinding};
use search_core::Graph;

fn graph(arcs: &Arcs) -> Graph<u64> {
    let edges = arcs.iter().enumerate().flat_map(|(a, it)| it.iter().map(move |&(b, w)| (a, b, w)));
    Graph::directed(arcs.len(), edges).unwrap()
}

/// Pops each node up to `count` times, and stops at the goal's last.
fn by_hand(arcs: &Arcs, goal: usize, count: u8) -> Vec<u64> {
    let (mut pops, mut costs) = (vec![0_u8; arcs.len()], vec![]);
    let mut heap = BinaryHeap::from([(Reverse(0), 0)]);
    while let Some((Reverse(d), from)) = heap.pop().filter(|_| costs.len() < usize::from(count)) {
        if pops[from] < count {
            pops[from] += 1;
            costs.extend((from == goal).then_some(d));
            let open = arcs[from].iter().filter(|arc| pops[arc.0] < count);
            heap.extend(open.map(|&(to, weight)| (Reverse(d + weight), to)));
        }
    }
    costs
}

/// CSES Flight Routes: the first 10 walks on 100,000 nodes and 200,000 arcs.
pub fn walks() -> Times {
    let arcs = arcs(&mut Rng(66), 100_000, 200_000, 1_000_000_000);
    let (graph, goal) = (graph(&arcs), arcs.len() - 1);
    against_loop(
        || {
            graph
                .search(0)
                .to(graph.node(goal))
                .walks()
                .take(10)
                .map(|it| it.unwrap().cost())
                .collect()
        },
        || by_hand(&arcs, goal, 10),
    )
}

/// The costs of the first 100 walks on a ring of 300,000 nodes. The loop's time grows with their
/// length, so it cannot finish the 300,000 that Library Checker's `k_shortest_walk` asks for.
pub fn walk_costs() -> Times {
    let (rng, nodes) = (&mut Rng(68), 300_000);
    let arcs: Arcs =
        (1..=nodes).map(|next| vec![(next % nodes, rng.below(10_000_000) as u64)]).collect();
    let (graph, goal) = (graph(&arcs), nodes - 1);
    let costs = || graph.search(0).to(graph.node(goal)).walk_costs();
    against_loop(|| costs().take(100).map(Result::unwrap).collect(), || by_hand(&arcs, goal, 100))
}

/// The first 100 simple paths across a town of 58×58 crossings, with a third of its streets
/// missing.
pub fn simple_paths() -> Times {
    let (rng, side) = (&mut Rng(67), 58);
    let mut arcs = vec![vec![]; side * side];
    for a in 0..side * side {
        for b in [a + 1, a + side] {
            let is_inside = b < side * side && (b == a + side || b % side > 0);
            if is_inside && (rng.below(3) > 0 || a < side || a % side == side - 1) {
                let length = 1 + rng.below(1000) as u64;
                arcs[a].push((b, length));
                arcs[b].push((a, length));
            }
        }
    }
    let (graph, goal) = (graph(&arcs), arcs.len() - 1);
    let yen = || {
        pathfinding::prelude::yen(&0, |&at: &usize| arcs[at].iter().copied(), |&at| at == goal, 100)
    };
    against_pathfinding::<Vec<_>>(
        || {
            graph
                .search(0)
                .to(graph.node(goal))
                .simple_paths()
                .take(100)
                .map(|it| it.unwrap().cost())
                .collect()
        },
        || yen().into_iter().map(|(_, cost)| cost).collect(),
    )
}
