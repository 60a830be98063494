//! The quickest way up 30 floors by stairs and a lift that must be waited for. 5,000 buildings.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use search_benches::input::Rng;
use search_benches::{Times, against_loop};
use search_core::prelude::*;

struct Building {
    /// The time from each floor to the next: on foot, and by lift.
    times: Vec<[u64; 2]>,
    wait: u64,
}

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Building)]
struct Visitor {
    #[within(0..=world.times.len())]
    floor: usize,
    in_lift: bool,
}

#[moves]
impl Visitor {
    #[step(cost = 1..)]
    fn up(&self, building: &Building) -> Option<(Self, u64)> {
        let time = building.times.get(self.floor)?[self.in_lift as usize];
        Some((Self { floor: self.floor + 1, ..*self }, time))
    }

    #[step(cost = 1..)]
    fn down(&self, building: &Building) -> Option<(Self, u64)> {
        let floor = self.floor.checked_sub(1)?;
        Some((Self { floor, ..*self }, building.times[floor][self.in_lift as usize]))
    }

    #[step(cost = 0..)]
    fn change(&self, building: &Building) -> (Self, u64) {
        (Self { in_lift: !self.in_lift, ..*self }, if self.in_lift { 0 } else { building.wait })
    }
}

fn declared(building: &Building) -> Option<u64> {
    let start = Visitor { floor: 0, in_lift: false };
    start.search_in(building).until(|it| it.floor == building.times.len()).cost().unwrap()
}

fn by_hand(Building { times, wait }: &Building) -> Option<u64> {
    let mut dist = vec![[u64::MAX; 2]; times.len() + 1];
    let mut heap = BinaryHeap::from([(Reverse(0), 0, 0)]);
    dist[0][0] = 0;
    while let Some((Reverse(d), floor, lift)) = heap.pop() {
        if floor == times.len() {
            return Some(d);
        }
        if d > dist[floor][lift] {
            continue;
        }
        let mut relax = |floor: usize, lift: usize, d| {
            if d < dist[floor][lift] {
                dist[floor][lift] = d;
                heap.push((Reverse(d), floor, lift));
            }
        };
        relax(floor + 1, lift, d + times[floor][lift]);
        if floor > 0 {
            relax(floor - 1, lift, d + times[floor - 1][lift]);
        }
        relax(floor, 1 - lift, if lift == 1 { d } else { d + wait });
    }
    None
}

pub fn run() -> Times {
    let rng = &mut Rng(47);
    let mut time = || 1 + rng.below(1000) as u64;
    let building =
        |_| Building { times: (0..30).map(|_| [time(), time()]).collect(), wait: time() };
    let buildings: Vec<_> = (0..5000).map(building).collect();
    against_loop::<Vec<_>>(
        || buildings.iter().map(declared).collect(),
        || buildings.iter().map(by_hand).collect(),
    )
}
