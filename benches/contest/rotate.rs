//! AtCoder ABC235 D: from 1 to N below 10⁶, by multiplying by a or rotating the digits. 6 cases.

use std::collections::VecDeque;
use std::hint::black_box;

use search_benches::{Times, against_loop};
use search_core::prelude::*;

pub fn rotated(x: usize) -> Option<usize> {
    (x >= 10 && !x.is_multiple_of(10)).then(|| x / 10 + x % 10 * 10usize.pow(x.ilog10()))
}

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = usize)]
struct Number(#[within(0..1_000_000)] usize);

#[moves]
impl Number {
    #[step(cost = 1)]
    fn multiply(&self, a: &usize) -> Self {
        Self(self.0 * a)
    }

    #[step(cost = 1)]
    fn rotate(&self) -> Option<Self> {
        rotated(self.0).map(Self)
    }
}

fn declared(a: usize, n: usize) -> Option<u64> {
    Number(1).search_in(&a).to(Number(n)).cost().unwrap()
}

fn by_hand(a: usize, n: usize) -> Option<u64> {
    let mut seen = vec![false; 1_000_000];
    let mut queue = VecDeque::from([(1, 0)]);
    while let Some((x, d)) = queue.pop_front() {
        if x == n {
            return Some(d);
        }
        for y in [x * a, rotated(x).unwrap_or(x)] {
            if y < 1_000_000 && !seen[y] {
                seen[y] = true;
                queue.push_back((y, d + 1));
            }
        }
    }
    None
}

pub fn race(solve: fn(usize, usize) -> Option<u64>) -> Times {
    let cases = [(2, 767_090), (2, 999_999), (2, 611), (3, 987_651), (5, 314_159), (7, 999_998)];
    let all = |solve: fn(usize, usize) -> _| black_box(cases).map(|(a, n)| solve(a, n));
    against_loop(|| all(solve), || all(by_hand))
}

pub fn run() -> Times {
    race(declared)
}
