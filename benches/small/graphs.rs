//! Graphs that are as thin, as small or as dense as can be.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use search_benches::input::{Arcs, Links, Rng, roads};
use search_benches::{Times, against_loop};
use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Links)]
struct Hop(#[within(0..world.len())] usize);

#[moves]
impl Hop {
    #[step(cost = 1)]
    fn follow(&self, links: &Links) -> impl Iterator<Item = Self> {
        links[self.0].iter().map(|&to| Self(to))
    }
}

fn hops_by_hand(links: &Links, goal: usize) -> Option<u64> {
    let mut dist = vec![u32::MAX; links.len()];
    let mut queue = VecDeque::from([0]);
    dist[0] = 0;
    while let Some(v) = queue.pop_front() {
        if v == goal {
            return Some(dist[v].into());
        }
        for &to in &links[v] {
            if dist[to] == u32::MAX {
                dist[to] = dist[v] + 1;
                queue.push_back(to);
            }
        }
    }
    None
}

/// From end to end of 200,000 nodes in a row.
pub fn chain() -> Times {
    let n = 200_000;
    let beside = |v: usize| [v.wrapping_sub(1), v + 1].into_iter().filter(|&to| to < n).collect();
    let links: Links = (0..n).map(beside).collect();
    against_loop(
        || Hop(0).search_in(&links).to(Hop(n - 1)).cost().unwrap(),
        || hops_by_hand(&links, n - 1),
    )
}

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Arcs)]
struct Node(#[within(0..world.len())] usize);

#[moves]
impl Node {
    #[step(cost = 1..)]
    fn follow(&self, arcs: &Arcs) -> impl Iterator<Item = (Self, u64)> {
        arcs[self.0].iter().map(|&(to, weight)| (Self(to), weight))
    }
}

/// The sum of the distances from node 0, which reaches every node.
fn declared(arcs: &Arcs) -> u64 {
    Node(0).search_in(arcs).distances().unwrap().iter().map(|(_, cost)| cost).sum()
}

fn by_hand(arcs: &Arcs) -> u64 {
    let mut dist = vec![u64::MAX; arcs.len()];
    let mut heap = BinaryHeap::from([(Reverse(0), 0)]);
    dist[0] = 0;
    while let Some((Reverse(d), v)) = heap.pop() {
        if d > dist[v] {
            continue;
        }
        for &(to, weight) in &arcs[v] {
            if d + weight < dist[to] {
                dist[to] = d + weight;
                heap.push((Reverse(d + weight), to));
            }
        }
    }
    dist.iter().sum()
}

fn race_on(graphs: &[Arcs]) -> Times {
    against_loop::<Vec<_>>(
        || graphs.iter().map(declared).collect(),
        || graphs.iter().map(by_hand).collect(),
    )
}

/// All distances along 200,000 nodes in a row.
pub fn weighted_chain() -> Times {
    let rng = &mut Rng(41);
    let mut arcs = vec![vec![]; 200_000];
    for v in 1..arcs.len() {
        let weight = 1 + rng.below(1_000_000) as u64;
        arcs[v - 1].push((v, weight));
        arcs[v].push((v - 1, weight));
    }
    race_on(&[arcs])
}

/// All distances in each of 10,000 graphs of 12 nodes.
pub fn twelve_nodes() -> Times {
    let rng = &mut Rng(42);
    race_on(&Vec::from_iter((0..10_000).map(|_| roads(rng, 12, 20, 100))))
}

/// All distances in each of five complete graphs of 400 nodes.
pub fn complete_400() -> Times {
    let rng = &mut Rng(43);
    let mut node = |_| (0..400).map(|to| (to, 1 + rng.below(1_000_000) as u64)).collect();
    race_on(&Vec::from_iter((0..5).map(|_| (0..400).map(&mut node).collect())))
}
