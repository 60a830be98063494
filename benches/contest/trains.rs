//! AtCoder ABC192 E: the earliest arrival, where each train leaves at multiples of its period.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use search_benches::input::{Rng, roads, with_tail};
use search_benches::{Times, against_loop};
use search_core::prelude::*;

#[derive(Clone, Copy)]
struct Train {
    to: usize,
    takes: u64,
    period: u64,
}

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = [Vec<Train>])]
struct City(#[within(0..world.len())] usize);

#[moves]
impl City {
    #[step(cost = 1..)]
    fn ride(
        &self,
        trains: &[Vec<Train>],
        #[elapsed] now: u64,
    ) -> impl Iterator<Item = (Self, u64)> {
        trains[self.0].iter().map(move |train| {
            (Self(train.to), now.next_multiple_of(train.period) - now + train.takes)
        })
    }
}

fn declared(trains: &[Vec<Train>], goal: usize) -> Option<u64> {
    City(0).search_in(trains).to(City(goal)).cost().unwrap()
}

fn by_hand(trains: &[Vec<Train>], goal: usize) -> Option<u64> {
    let mut earliest = vec![u64::MAX; trains.len()];
    let mut heap = BinaryHeap::from([(Reverse(0_u64), 0)]);
    earliest[0] = 0;
    while let Some((Reverse(now), v)) = heap.pop() {
        if v == goal {
            return Some(now);
        }
        if now > earliest[v] {
            continue;
        }
        for train in &trains[v] {
            let arrival = now.next_multiple_of(train.period) + train.takes;
            if arrival < earliest[train.to] {
                earliest[train.to] = arrival;
                heap.push((Reverse(arrival), train.to));
            }
        }
    }
    None
}

pub fn run() -> Times {
    let rng = &mut Rng(23);
    let lines = with_tail(roads(rng, 100_000, 150_000, 1_000_000_000), 1_000_000_000);
    let mut train =
        |&(to, takes): &_| Train { to, takes, period: 1 + rng.below(1_000_000_000) as u64 };
    let trains: Vec<Vec<_>> =
        lines.iter().map(|from| from.iter().map(&mut train).collect()).collect();
    let goal = trains.len() - 1;
    against_loop(|| declared(&trains, goal), || by_hand(&trains, goal))
}
