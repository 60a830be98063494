//! The fewest hops from one computer to each of 200,000, over 400,000 links.

use std::collections::VecDeque;

use search_benches::input::{Links, Rng, links};
use search_benches::{Times, against_loop};
use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Links)]
struct Computer(#[within(0..world.len())] usize);

#[moves]
impl Computer {
    #[step(cost = 1)]
    fn send(&self, links: &Links) -> impl Iterator<Item = Self> {
        links[self.0].iter().map(|&to| Self(to))
    }
}

fn declared(links: &Links) -> Vec<Option<u64>> {
    let hops = Computer(0).search_in(links).distances().unwrap();
    (0..links.len()).map(|v| hops.get(&Computer(v))).collect()
}

fn by_hand(links: &Links) -> Vec<Option<u64>> {
    let mut dist = vec![u32::MAX; links.len()];
    let mut queue = VecDeque::from([0]);
    dist[0] = 0;
    while let Some(v) = queue.pop_front() {
        for &to in &links[v] {
            if dist[to] == u32::MAX {
                dist[to] = dist[v] + 1;
                queue.push_back(to);
            }
        }
    }
    dist.into_iter().map(|d| (d != u32::MAX).then_some(d.into())).collect()
}

pub fn run() -> Times {
    let links = links(&mut Rng(21), 200_000, 400_000);
    against_loop(|| declared(&links), || by_hand(&links))
}
