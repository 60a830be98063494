//! Baekjoon 12851: the least time from N to K by x±1 and 2x, and how many ways take it.

use std::collections::VecDeque;
use std::convert::identity;

use search_benches::input::Rng;
use search_benches::{Contender, Times, race};
use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Seeker(#[within(0..=100_000)] i32);

#[moves]
impl Seeker {
    #[step(cost = 1)]
    fn go(&self) -> [Self; 3] {
        [self.0 - 1, self.0 + 1, self.0 * 2].map(Self)
    }
}

fn declared(n: usize, k: usize) -> (u64, u64) {
    let (time, ways) =
        Seeker(n as i32).search().to(Seeker(k as i32)).count_paths().unwrap().unwrap();
    (time, ways as u64)
}

fn by_graph(n: usize, k: usize) -> (u64, u64) {
    let paths = Seeker(n as i32).search().to(Seeker(k as i32)).shortest_paths().unwrap().unwrap();
    (paths.cost(), paths.count().unwrap() as u64)
}

fn by_hand(n: usize, k: usize) -> (u64, u64) {
    let (mut dist, mut ways) = (vec![u32::MAX; 100_001], vec![0; 100_001]);
    let mut queue = VecDeque::from([n]);
    (dist[n], ways[n]) = (0, 1);
    while let Some(x) = queue.pop_front().filter(|&x| x != k) {
        for y in [x.wrapping_sub(1), x + 1, x * 2].into_iter().filter(|&y| y <= 100_000) {
            if dist[y] == u32::MAX {
                dist[y] = dist[x] + 1;
                queue.push_back(y);
            }
            if dist[y] == dist[x] + 1 {
                ways[y] += ways[x];
            }
        }
    }
    (dist[k] as u64, ways[k])
}

pub fn run() -> Times {
    let rng = &mut Rng(7);
    let mut cases = vec![(0, 100_000), (100_000, 0)];
    cases.extend((0..8).map(|_| (rng.below(100_001), rng.below(100_001))));
    let all = |solve: fn(usize, usize) -> _| cases.iter().map(|it| solve(it.0, it.1)).collect();
    let counted = Contender::new("declared", || all(declared), identity);
    let kept = Contender::new("graph", || all(by_graph), identity);
    race::<Vec<_>>(&[counted, kept], &[Contender::new("loop", || all(by_hand), identity)])
}
