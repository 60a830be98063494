//! AtCoder ABC035 D: the best town to dig in, given the times there and back. 100,000 towns.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use search_benches::input::{Arcs, Rng, arcs};
use search_benches::{Times, against_loop};
use search_core::prelude::*;

const TIME: u64 = 1_000_000_000;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Arcs)]
struct Hunter(#[within(0..world.len())] usize);

#[moves]
impl Hunter {
    #[step(cost = 1..=100_000)]
    fn travel(&self, roads: &Arcs) -> impl Iterator<Item = (Self, u64)> {
        roads[self.0].iter().map(|&(to, time)| (Self(to), time))
    }
}

fn declared(out: &Arcs, back: &Arcs, wages: &[u64]) -> Option<u64> {
    let [out, back] = [out, back].map(|roads| Hunter(0).search_in(roads).distances().unwrap());
    let gain =
        |v| Some(wages[v] * TIME.saturating_sub(out.get(&Hunter(v))? + back.get(&Hunter(v))?));
    (0..wages.len()).filter_map(gain).max()
}

fn dijkstra(roads: &Arcs) -> Vec<u64> {
    let mut dist = vec![u64::MAX; roads.len()];
    let mut heap = BinaryHeap::from([(Reverse(0), 0)]);
    dist[0] = 0;
    while let Some((Reverse(d), v)) = heap.pop() {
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
    dist
}

fn by_hand(out: &Arcs, back: &Arcs, wages: &[u64]) -> Option<u64> {
    let [out, back] = [out, back].map(dijkstra);
    (0..wages.len()).map(|v| wages[v] * TIME.saturating_sub(out[v].saturating_add(back[v]))).max()
}

pub fn run() -> Times {
    let (rng, n) = (&mut Rng(54), 100_000);
    let (out, mut back) = (arcs(rng, n, 400_000, 100_000), vec![vec![]; n]);
    for (from, roads) in out.iter().enumerate() {
        for &(to, time) in roads {
            back[to].push((from, time));
        }
    }
    let wages: Vec<_> = (0..n).map(|_| 1 + rng.below(100_000) as u64).collect();
    against_loop(|| declared(&out, &back, &wages), || by_hand(&out, &back, &wages))
}
