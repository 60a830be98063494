//! The cheapest routes from a capital to 1,000 of 100,000 towns, read from one tree of paths.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use search_benches::input::{Arcs, Rng, roads};
use search_benches::{Times, against_loop};
use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Arcs)]
struct Town(#[within(0..world.len())] usize);

#[moves]
impl Town {
    #[step(cost = 1..)]
    fn drive(&self, roads: &Arcs) -> impl Iterator<Item = (Self, u64)> {
        roads[self.0].iter().map(|&(to, length)| (Self(to), length))
    }
}

fn declared(roads: &Arcs, towns: &[usize]) -> Vec<Vec<usize>> {
    let tree = Town(0).search_in(roads).path_tree().unwrap();
    let route = |&town: &usize| {
        let path = tree.path_to(&Town(town)).unwrap().unwrap();
        path.states().map(|town| town.0).collect()
    };
    towns.iter().map(route).collect()
}

fn by_hand(roads: &Arcs, towns: &[usize]) -> Vec<Vec<usize>> {
    let (mut dist, mut parent) = (vec![u64::MAX; roads.len()], vec![0; roads.len()]);
    let mut heap = BinaryHeap::from([(Reverse(0), 0)]);
    dist[0] = 0;
    while let Some((Reverse(d), v)) = heap.pop() {
        if d > dist[v] {
            continue;
        }
        for &(to, length) in &roads[v] {
            if d + length < dist[to] {
                (dist[to], parent[to]) = (d + length, v);
                heap.push((Reverse(d + length), to));
            }
        }
    }
    let route = |&town: &usize| {
        let back = std::iter::successors(Some(town), |&v| (v != 0).then(|| parent[v]));
        let mut route: Vec<_> = back.collect();
        route.reverse();
        route
    };
    towns.iter().map(route).collect()
}

pub fn run() -> Times {
    let rng = &mut Rng(28);
    // The lengths are so varied that no two routes tie.
    let roads = roads(rng, 100_000, 200_000, 1_000_000_000);
    let towns: Vec<_> = (0..1000).map(|_| rng.below(100_000)).collect();
    against_loop(|| declared(&roads, &towns), || by_hand(&roads, &towns))
}
