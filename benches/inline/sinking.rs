use search_benches::Times;
use search_core::*;

use crate::contest::sinking::race;

fn inline(land: &Grid<u32>) -> Vec<u32> {
    let sea = search_with_costs(land.border().map(|at| (at, Bottleneck(land[at]))))
        .within(land)
        .moves(|&at, go| land.neighbors(at).for_each(|(_, to)| go.pay(to, Bottleneck(land[to]))));
    let mut sunk = vec![0; 100_001];
    for (_, year) in sea.distances().unwrap().iter() {
        sunk[year.0 as usize] += 1;
    }
    sunk
}

pub fn run() -> Times {
    race(inline)
}
