//! The price and the number of the cheapest routes through 100,000 cities, modulo a prime.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::convert::identity;

use search_benches::input::{Arcs, Rng};
use search_benches::{Contender, Times, race};
use search_core::prelude::*;

const MODULUS: u64 = 1_000_000_007;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Arcs)]
struct City(#[within(0..world.len())] usize);

#[moves]
impl City {
    #[step(cost = 1..)]
    fn fly(&self, flights: &Arcs) -> impl Iterator<Item = (Self, u64)> {
        flights[self.0].iter().map(|&(to, price)| (Self(to), price))
    }
}

fn declared(flights: &Arcs, goal: usize) -> Option<(u64, u64)> {
    City(0).search_in(flights).to(City(goal)).count_paths_mod(MODULUS).unwrap()
}

fn by_graph(flights: &Arcs, goal: usize) -> Option<(u64, u64)> {
    let paths = City(0).search_in(flights).to(City(goal)).shortest_paths().unwrap()?;
    Some((paths.cost(), paths.count_mod(MODULUS).unwrap()))
}

fn by_hand(flights: &Arcs, goal: usize) -> Option<(u64, u64)> {
    let (mut dist, mut ways) = (vec![u64::MAX; flights.len()], vec![0; flights.len()]);
    let mut heap = BinaryHeap::from([(Reverse(0), 0)]);
    (dist[0], ways[0]) = (0, 1);
    while let Some((Reverse(d), v)) = heap.pop() {
        if v == goal {
            return Some((d, ways[v]));
        }
        if d > dist[v] {
            continue;
        }
        for &(to, price) in &flights[v] {
            if d + price < dist[to] {
                (dist[to], ways[to]) = (d + price, ways[v]);
                heap.push((Reverse(d + price), to));
            } else if d + price == dist[to] {
                ways[to] = (ways[to] + ways[v]) % MODULUS;
            }
        }
    }
    None
}

pub fn run() -> Times {
    let rng = &mut Rng(35);
    // Flights are short and have few prices, so that routes are long and often tie.
    let mut flight =
        |from: usize| ((from + 1 + rng.below(50)).min(99_999), 1000 * (1 + rng.below(3) as u64));
    let flights: Arcs = (0..100_000).map(|from| (0..4).map(|_| flight(from)).collect()).collect();
    let counted = Contender::new("declared", || declared(&flights, 99_999), identity);
    let kept = Contender::new("graph", || by_graph(&flights, 99_999), identity);
    race(&[counted, kept], &[Contender::new("loop", || by_hand(&flights, 99_999), identity)])
}
