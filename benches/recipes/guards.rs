//! AtCoder ABC305 E: the nodes within reach of 20,000 guards of different stamina, among 200,000.

use std::collections::BinaryHeap;

use search_benches::input::{Links, Rng, links};
use search_benches::{Times, against_loop};
use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, PartialEq, Eq, Hash)]
#[search(world = Links)]
struct Room(#[within(0..world.len())] usize);

#[moves(cost_type = i64)]
impl Room {
    #[step(cost = 1)]
    fn walk(&self, links: &Links) -> impl Iterator<Item = Self> {
        links[self.0].iter().copied().map(Self)
    }
}

fn by_hand(links: &Links, guards: &[(usize, i64)]) -> usize {
    let (mut best, mut heap) = (vec![-1; links.len()], BinaryHeap::new());
    for &(room, stamina) in guards {
        best[room] = best[room].max(stamina);
        heap.push((stamina, room));
    }
    while let Some((stamina, from)) = heap.pop() {
        if stamina < best[from] {
            continue;
        }
        for &to in &links[from] {
            if stamina - 1 > best[to] {
                best[to] = stamina - 1;
                heap.push((stamina - 1, to));
            }
        }
    }
    best.iter().filter(|&&stamina| stamina >= 0).count()
}

pub fn run() -> Times {
    let rng = &mut Rng(65);
    let links = links(rng, 200_000, 200_000);
    let guards: Vec<_> = (0..20_000).map(|_| (rng.below(200_000), rng.below(12) as i64)).collect();
    let starts = || guards.iter().map(|&(room, stamina)| (Room(room), -stamina));
    against_loop(
        || Search::with_costs_in(starts(), &links).max_cost(0).distances().unwrap().len(),
        || by_hand(&links, &guards),
    )
}
