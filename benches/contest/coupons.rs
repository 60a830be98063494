//! The cheapest journey through 10,000 cities, with ten coupons that each halve one fare.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::black_box;

use search_benches::input::{Arcs, Rng, roads, with_tail};
use search_benches::{Times, against_loop};
use search_core::prelude::*;

struct Airline {
    flights: Arcs,
    coupons: usize,
}

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Airline)]
struct Traveller {
    #[within(0..world.flights.len())]
    city: usize,
    #[within(0..=world.coupons)]
    used: usize,
}

#[moves]
impl Traveller {
    #[step(cost = 1..)]
    fn pay(&self, airline: &Airline) -> impl Iterator<Item = (Self, u64)> {
        let used = self.used;
        airline.flights[self.city].iter().map(move |&(city, fare)| (Self { city, used }, fare))
    }

    #[step(cost = 0..)]
    fn redeem(&self, airline: &Airline) -> impl Iterator<Item = (Self, u64)> {
        let used = self.used + 1;
        airline.flights[self.city].iter().map(move |&(city, fare)| (Self { city, used }, fare / 2))
    }
}

fn declared(airline: &Airline) -> Option<u64> {
    let last = airline.flights.len() - 1;
    Traveller { city: 0, used: 0 }.search_in(airline).until(|it| it.city == last).cost().unwrap()
}

fn by_hand(airline: &Airline) -> Option<u64> {
    let (n, layers) = (airline.flights.len(), airline.coupons + 1);
    let mut dist = vec![u64::MAX; n * layers];
    let mut heap = BinaryHeap::from([(Reverse(0), 0, 0)]);
    dist[0] = 0;
    while let Some((Reverse(d), v, used)) = heap.pop() {
        if v == n - 1 {
            return Some(d);
        }
        if d > dist[v * layers + used] {
            continue;
        }
        for &(to, fare) in &airline.flights[v] {
            for (used, d) in [(used, d + fare), (used + 1, d + fare / 2)] {
                if used < layers && d < dist[to * layers + used] {
                    dist[to * layers + used] = d;
                    heap.push((Reverse(d), to, used));
                }
            }
        }
    }
    None
}

pub fn run() -> Times {
    let flights = with_tail(roads(&mut Rng(22), 10_000, 50_000, 1_000_000), 1_000_000);
    let airline = Airline { flights, coupons: black_box(10) };
    against_loop(|| declared(&airline), || by_hand(&airline))
}
