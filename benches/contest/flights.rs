//! CSES Shortest Routes I: the distance to each of 100,000 cities, over 200,000 flights.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use search_benches::input::{Arcs, Rng, edges};
use search_benches::{Times, against_loop};
use search_core::Graph;

fn declared(flights: &Graph<u64>, n: usize) -> Vec<u64> {
    let dist = flights.search(0).distances().unwrap();
    (0..n).map(|v| dist.get(&flights.node(v)).unwrap()).collect()
}

fn by_hand(flights: &Arcs) -> Vec<u64> {
    let mut dist = vec![u64::MAX; flights.len()];
    let mut heap = BinaryHeap::from([(Reverse(0), 0)]);
    dist[0] = 0;
    while let Some((Reverse(d), v)) = heap.pop() {
        if d > dist[v] {
            continue;
        }
        for &(to, w) in &flights[v] {
            if d + w < dist[to] {
                dist[to] = d + w;
                heap.push((Reverse(d + w), to));
            }
        }
    }
    dist
}

pub fn race(solve: impl Fn(&Graph<u64>, usize) -> Vec<u64>) -> Times {
    let (rng, n) = (&mut Rng(22), 100_000);
    let (mut list, mut arcs) = (vec![], vec![vec![]; n]);
    for (a, b) in edges(rng, n, 200_000) {
        let w = 1 + rng.below(1_000_000_000) as u64;
        list.push((a, b, w));
        arcs[a].push((b, w));
    }
    let graph = Graph::directed(n, list).unwrap();
    against_loop(|| solve(&graph, n), || by_hand(&arcs))
}

pub fn run() -> Times {
    race(declared)
}
