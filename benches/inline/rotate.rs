use search_benches::Times;
use search_core::*;

use crate::contest::rotate::{race, rotated};

fn inline(a: usize, n: usize) -> Option<u64> {
    search_from(1)
        .within(0..1_000_000)
        .moves(|&x, go| go.all([x * a, rotated(x).unwrap_or(x)]))
        .to(n)
        .cost()
        .unwrap()
}

pub fn run() -> Times {
    race(inline)
}
