//! Library Checker, Shortest Path: a cheapest route in a weighted digraph.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use search_benches::input::{Arcs, Rng, arcs, with_tail};
use search_benches::{Times, against_loop};
use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Arcs)]
struct Node(#[within(0..world.len())] usize);

#[moves]
impl Node {
    #[step(cost = 0..)]
    fn follow(&self, arcs: &Arcs) -> impl Iterator<Item = (Self, u64)> {
        arcs[self.0].iter().map(|&(to, weight)| (Self(to), weight))
    }
}

fn declared(arcs: &Arcs, s: usize, t: usize) -> Option<(u64, Vec<usize>)> {
    let path = Node(s).search_in(arcs).to(Node(t)).path().unwrap()?;
    Some((path.cost(), path.states().map(|node| node.0).collect()))
}

fn by_hand(arcs: &Arcs, s: usize, t: usize) -> Option<(u64, Vec<usize>)> {
    let (mut dist, mut parent) = (vec![u64::MAX; arcs.len()], vec![0; arcs.len()]);
    let mut heap = BinaryHeap::from([(Reverse(0), s)]);
    dist[s] = 0;
    while let Some((Reverse(d), mut v)) = heap.pop() {
        if v == t {
            let mut path = vec![t];
            while v != s {
                v = parent[v];
                path.push(v);
            }
            path.reverse();
            return Some((d, path));
        }
        if d > dist[v] {
            continue;
        }
        for &(to, weight) in &arcs[v] {
            if d + weight < dist[to] {
                (dist[to], parent[to]) = (d + weight, v);
                heap.push((Reverse(d + weight), to));
            }
        }
    }
    None
}

pub fn run() -> Times {
    let arcs = with_tail(arcs(&mut Rng(1), 250_000, 499_950, 1_000_000_000), 1_000_000_000);
    let t = arcs.len() - 1;
    against_loop(|| declared(&arcs, 0, t), || by_hand(&arcs, 0, t))
}
