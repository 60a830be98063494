//! AtCoder ABC244 F: for each set of 17 nodes, the shortest walk that meets just those oddly often.

use std::collections::VecDeque;

use search_benches::{Times, against_loop};
use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = [Vec<usize>])]
struct Walk(#[within(0..1 << world.len())] usize, #[within(0..world.len())] usize);

#[moves]
impl Walk {
    #[step(cost = 1)]
    fn go(self, near: &[Vec<usize>]) -> impl Iterator<Item = Self> {
        near[self.1].iter().map(move |&to| Self(self.0 ^ 1 << to, to))
    }
}

fn declared(near: &[Vec<usize>]) -> u64 {
    let n = near.len();
    let dist = Search::new_in((0..n).map(|v| Walk(1 << v, v)), near).distances().unwrap();
    let least = |set| (0..n).filter_map(|v| dist.get(&Walk(set, v))).min().unwrap() + 1;
    (1..1 << n).map(least).sum()
}

fn by_hand(near: &[Vec<usize>]) -> u64 {
    let n = near.len();
    let mut dist = vec![u32::MAX; n << n];
    let mut queue: VecDeque<_> = (0..n).map(|v| (1 << v, v)).collect();
    (0..n).for_each(|v| dist[(n << v) + v] = 1);
    while let Some((set, v)) = queue.pop_front() {
        let d = dist[set * n + v];
        for &to in &near[v] {
            let set = set ^ 1 << to;
            if dist[set * n + to] == u32::MAX {
                dist[set * n + to] = d + 1;
                queue.push_back((set, to));
            }
        }
    }
    dist.chunks(n).skip(1).map(|it| *it.iter().min().unwrap() as u64).sum()
}

pub fn race(solve: impl Fn(&[Vec<usize>]) -> u64) -> Times {
    let near: Vec<Vec<_>> = (0..17).map(|a| (0..17).filter(|&b| b != a).collect()).collect();
    against_loop(|| solve(&near), || by_hand(&near))
}

pub fn run() -> Times {
    race(declared)
}
