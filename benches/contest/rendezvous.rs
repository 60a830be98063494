//! Codeforces 2014 E: two people meet, and a horse halves all later roads. 10,000 small cases.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use search_benches::input::{Arcs, Rng, edges};
use search_benches::{Times, against_loop};
use search_core::prelude::*;

struct Land {
    roads: Arcs,
    horse: Vec<bool>,
}

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Land)]
struct Rider(#[within(0..world.roads.len())] usize, bool);

#[moves]
impl Rider {
    #[step(cost = 1..)]
    fn go(&self, land: &Land) -> impl Iterator<Item = (Self, u64)> {
        let rides = self.1 || land.horse[self.0];
        land.roads[self.0].iter().map(move |&(to, w)| (Self(to, rides), w >> rides as u8))
    }
}

fn declared(land: &Land) -> Option<u64> {
    let n = land.roads.len();
    let [a, b] = [0, n - 1].map(|v| Rider(v, false).search_in(land).distances().unwrap());
    let at = |d: &search_core::Distances<Rider>, v| {
        [false, true].iter().filter_map(|&rides| d.get(&Rider(v, rides))).min()
    };
    (0..n).filter_map(|v| Some(at(&a, v)?.max(at(&b, v)?))).min()
}

fn by_hand(land: &Land) -> Option<u64> {
    let n = land.roads.len();
    let [a, b] = [0, n - 1].map(|s| {
        let mut dist = vec![[u64::MAX; 2]; n];
        let mut heap = BinaryHeap::from([(Reverse(0), s, 0)]);
        dist[s][0] = 0;
        while let Some((Reverse(d), v, rides)) = heap.pop() {
            if d > dist[v][rides] {
                continue;
            }
            let rides = rides | land.horse[v] as usize;
            for &(to, w) in &land.roads[v] {
                if d + (w >> rides) < dist[to][rides] {
                    dist[to][rides] = d + (w >> rides);
                    heap.push((Reverse(dist[to][rides]), to, rides));
                }
            }
        }
        dist
    });
    (0..n).map(|v| a[v][0].min(a[v][1]).max(b[v][0].min(b[v][1]))).min().filter(|&d| d < !0)
}

pub fn run() -> Times {
    let rng = &mut Rng(3);
    let land = |_| {
        let mut roads = vec![vec![]; 20];
        for (a, b) in edges(rng, 20, 20) {
            let w = 2 + 2 * rng.below(500_000) as u64;
            roads[a].push((b, w));
            roads[b].push((a, w));
        }
        Land { roads, horse: (0..20).map(|_| rng.below(6) == 0).collect() }
    };
    let lands: Vec<_> = (0..10_000).map(land).collect();
    against_loop(
        || lands.iter().map(declared).collect::<Vec<_>>(),
        || lands.iter().map(by_hand).collect(),
    )
}
