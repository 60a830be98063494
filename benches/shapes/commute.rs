//! The least time between two of 200,000 junctions, over 400,000 two-way roads.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use search_benches::input::{Arcs, Rng, roads, with_tail};
use search_benches::{Times, against_loop};
use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Arcs)]
struct Driver(#[within(0..world.len())] usize);

#[moves]
impl Driver {
    #[step(cost = 1..)]
    fn drive(&self, roads: &Arcs) -> impl Iterator<Item = (Self, u64)> {
        roads[self.0].iter().map(|&(to, time)| (Self(to), time))
    }
}

fn declared(roads: &Arcs) -> Option<u64> {
    Driver(0).search_in(roads).to(Driver(roads.len() - 1)).cost().unwrap()
}

fn by_hand(roads: &Arcs) -> Option<u64> {
    let mut dist = vec![u64::MAX; roads.len()];
    let mut heap = BinaryHeap::from([(Reverse(0), 0)]);
    dist[0] = 0;
    while let Some((Reverse(d), v)) = heap.pop() {
        if v == roads.len() - 1 {
            return Some(d);
        }
        if d > dist[v] {
            continue;
        }
        for &(to, time) in &roads[v] {
            if d + time < dist[to] {
                dist[to] = d + time;
                heap.push((Reverse(d + time), to));
            }
        }
    }
    None
}

pub fn run() -> Times {
    let roads = with_tail(roads(&mut Rng(53), 200_000, 400_000, 10_000), 10_000);
    against_loop(|| declared(&roads), || by_hand(&roads))
}
