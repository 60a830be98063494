//! Builds a graph of 200,000 nodes from 500,000 undirected edges, and finds every distance.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use search_benches::input::{Rng, edges};
use search_benches::{Times, against_loop};
use search_core::Graph;

const NODES: usize = 200_000;

fn declared(edges: &[(usize, usize, u64)]) -> u64 {
    let graph = Graph::undirected(NODES, edges.iter().copied()).unwrap();
    graph.search(0).distances().unwrap().iter().map(|(_, cost)| cost).sum()
}

fn by_hand(edges: &[(usize, usize, u64)]) -> u64 {
    let mut arcs = vec![vec![]; NODES];
    for &(a, b, weight) in edges {
        arcs[a].push((b, weight));
        arcs[b].push((a, weight));
    }
    let (mut best, mut heap) = (vec![u64::MAX; NODES], BinaryHeap::from([(Reverse(0), 0)]));
    best[0] = 0;
    while let Some((Reverse(d), from)) = heap.pop() {
        if d > best[from] {
            continue;
        }
        for &(to, weight) in &arcs[from] {
            if d + weight < best[to] {
                best[to] = d + weight;
                heap.push((Reverse(d + weight), to));
            }
        }
    }
    best.iter().sum()
}

pub fn run() -> Times {
    let rng = &mut Rng(61);
    let ends = edges(rng, NODES, 500_000).into_iter();
    let edges: Vec<_> = ends.map(|(a, b)| (a, b, 1 + rng.below(1_000_000_000) as u64)).collect();
    against_loop(|| declared(&edges), || by_hand(&edges))
}
