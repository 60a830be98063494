use search_benches::Times;
use search_core::*;

use crate::contest::good_paths::race;

fn inline(near: &[Vec<usize>]) -> u64 {
    let n = near.len();
    let dist = search_from_all((0..n).map(|v| (1 << v, v)))
        .within((0..1 << n, 0..n))
        .moves(|&(set, v), go| go.all(near[v].iter().map(|&to| (set ^ 1 << to, to))))
        .distances()
        .unwrap();
    (1..1 << n).map(|set| (0..n).filter_map(|v| dist.get(&(set, v))).min().unwrap() + 1).sum()
}

pub fn run() -> Times {
    race(inline)
}
