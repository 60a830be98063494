//! AtCoder ARC084 D: the least digit sum of a multiple of K, by a 0-1 BFS over residues.

use std::collections::VecDeque;

use search_benches::input::Rng;
use search_benches::{Times, against_loop};
use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = usize)]
struct Residue(#[within(0..*world)] usize);

#[moves]
impl Residue {
    #[step(cost = 1)]
    fn add_one(&self, k: &usize) -> Self {
        Self((self.0 + 1) % k)
    }

    #[step(cost = 0)]
    fn append_zero(&self, k: &usize) -> Self {
        Self(self.0 * 10 % k)
    }
}

fn declared(k: usize) -> Option<u64> {
    Some(Residue(1).search_in(&k).to(Residue(0)).cost().unwrap()? + 1)
}

fn by_hand(k: usize) -> Option<u64> {
    let mut dist = vec![u32::MAX; k];
    let mut deque = VecDeque::from([1]);
    dist[1] = 1;
    while let Some(x) = deque.pop_front() {
        let d = dist[x];
        if x == 0 {
            return Some(d.into());
        }
        let (shifted, raised) = (x * 10 % k, (x + 1) % k);
        if d < dist[shifted] {
            dist[shifted] = d;
            deque.push_front(shifted);
        }
        if d + 1 < dist[raised] {
            dist[raised] = d + 1;
            deque.push_back(raised);
        }
    }
    None
}

pub fn run() -> Times {
    let rng = &mut Rng(26);
    // Most numbers have a multiple with a tiny digit sum, but the multiples of 99 and 999 do not.
    let mut cases = vec![99_999, 79_992];
    cases
        .extend((0..18).map(|i| [1, 99, 999][i % 3]).map(|f| (50_000 + rng.below(50_000)) / f * f));
    against_loop::<Vec<_>>(
        || cases.iter().map(|&k| declared(k)).collect(),
        || cases.iter().map(|&k| by_hand(k)).collect(),
    )
}
