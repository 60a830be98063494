//! All distances in a random graph of a million nodes and five million arcs of 1 to 10^6.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use petgraph::graph::DiGraph;
use search_core::prelude::*;

use crate::answer::{Answer, exhaust, summarise};

const NODES: u32 = 1_000_000;

/// For each node, the heads and weights of its arcs.
type Arcs = [Vec<(u32, u32)>];

#[derive(SearchSpace, Clone, Copy, PartialEq, Eq, Hash)]
#[search(world = Arcs)]
struct Node(#[within(0..NODES)] u32);

#[moves]
impl Node {
    #[step(cost = ..)]
    fn follow(self, arcs: &Arcs) -> impl Iterator<Item = (Self, u32)> {
        arcs[self.0 as usize].iter().map(|&(head, weight)| (Self(head), weight))
    }
}

pub struct Network {
    arcs: Vec<Vec<(u32, u32)>>,
    graph: DiGraph<(), u32>,
}

impl Network {
    pub fn new() -> Self {
        let mut rng = fastrand::Rng::with_seed(3);
        let mut arc = |_| (rng.u32(0..NODES), rng.u32(1..=1_000_000));
        let arcs: Vec<Vec<_>> = (0..NODES).map(|_| (0..5).map(&mut arc).collect()).collect();
        let edges = (0..)
            .zip(&arcs)
            .flat_map(|(tail, arcs)| arcs.iter().map(move |&(head, weight)| (tail, head, weight)));
        Self { graph: DiGraph::from_edges(edges), arcs }
    }

    pub fn declared(&self) -> impl Answer {
        Node(0).search_in(&self.arcs).distances().unwrap()
    }

    pub fn textbook(&self) -> impl Answer {
        let mut distances = vec![u32::MAX; self.arcs.len()];
        distances[0] = 0;
        let mut heap = BinaryHeap::from([(Reverse(0), 0_u32)]);
        while let Some((Reverse(cost), node)) = heap.pop() {
            if distances[node as usize] < cost {
                continue;
            }
            for &(head, weight) in &self.arcs[node as usize] {
                if cost + weight < distances[head as usize] {
                    distances[head as usize] = cost + weight;
                    heap.push((Reverse(cost + weight), head));
                }
            }
        }
        distances
    }

    pub fn pathfinding(&self) -> impl Answer {
        exhaust(0_u32, |&node| self.arcs[node as usize].iter().copied())
    }

    pub fn petgraph(&self) -> impl Answer {
        let distances = petgraph::algo::dijkstra(&self.graph, 0.into(), None, |arc| *arc.weight());
        move || summarise(distances.into_values())
    }
}
