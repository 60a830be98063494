//! Codeforces 1473 E: the cost to each of 100,000 towns, if one toll is waived and one doubled.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use search_benches::input::{Arcs, Rng, roads};
use search_benches::{Times, against_loop};
use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Arcs)]
struct Driver {
    #[within(0..world.len())]
    town: usize,
    waived: bool,
    doubled: bool,
}

#[moves]
impl Driver {
    #[step(cost = 1..)]
    fn pay(self, roads: &Arcs) -> impl Iterator<Item = (Self, u64)> {
        roads[self.town].iter().map(move |&(town, toll)| (Self { town, ..self }, toll))
    }

    #[step(cost = 0)]
    fn waive(self, roads: &Arcs) -> impl Iterator<Item = Self> {
        let roads = if self.waived { &[][..] } else { &roads[self.town] };
        roads.iter().map(move |&(town, _)| Self { town, waived: true, ..self })
    }

    #[step(cost = 2..)]
    fn double(self, roads: &Arcs) -> impl Iterator<Item = (Self, u64)> {
        let roads = if self.doubled { &[][..] } else { &roads[self.town] };
        roads.iter().map(move |&(town, toll)| (Self { town, doubled: true, ..self }, 2 * toll))
    }
}

fn declared(roads: &Arcs) -> Vec<u64> {
    let start = Driver { town: 0, waived: false, doubled: false };
    let dist = start.search_in(roads).distances().unwrap();
    let cost =
        |town, used| dist.get(&Driver { town, waived: used, doubled: used }).unwrap_or(u64::MAX);
    (0..roads.len()).map(|town| cost(town, false).min(cost(town, true))).collect()
}

fn by_hand(roads: &Arcs) -> Vec<u64> {
    let mut dist = vec![[u64::MAX; 4]; roads.len()];
    let mut heap = BinaryHeap::from([(Reverse(0), 0, 0)]);
    dist[0][0] = 0;
    while let Some((Reverse(d), v, used)) = heap.pop() {
        if d > dist[v][used] {
            continue;
        }
        for &(to, toll) in &roads[v] {
            for (bit, d) in [(0, d + toll), (1, d), (2, d + 2 * toll)] {
                if used & bit == 0 && d < dist[to][used | bit] {
                    dist[to][used | bit] = d;
                    heap.push((Reverse(d), to, used | bit));
                }
            }
        }
    }
    dist.iter().map(|d| d[0].min(d[3])).collect()
}

pub fn run() -> Times {
    let roads = roads(&mut Rng(55), 100_000, 200_000, 1_000_000_000);
    against_loop(|| declared(&roads), || by_hand(&roads))
}
