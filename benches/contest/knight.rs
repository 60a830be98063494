//! Baekjoon 7562: the fewest moves of a knight on a 300×300 board, for 20 pairs of squares.

use std::collections::VecDeque;
use std::hint::black_box;

use search_benches::input::Rng;
use search_benches::{Times, against_loop};
use search_core::prelude::*;

const JUMPS: [(i32, i32); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

type Square = (i32, i32);

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = i32)]
struct Knight(#[within(0..*world)] i32, #[within(0..*world)] i32);

#[moves]
impl Knight {
    #[step(cost = 1)]
    fn jump(&self, #[each(JUMPS)] by: (i32, i32)) -> Self {
        Self(self.0 + by.0, self.1 + by.1)
    }
}

fn declared(n: i32, from: Square, to: Square) -> Option<u64> {
    Knight(from.0, from.1).search_in(&n).to(Knight(to.0, to.1)).cost().unwrap()
}

fn by_hand(n: i32, from: Square, to: Square) -> Option<u64> {
    let mut seen = vec![false; (n * n) as usize];
    let mut queue = VecDeque::from([(from.0, from.1, 0_u32)]);
    seen[(from.0 * n + from.1) as usize] = true;
    while let Some((r, c, d)) = queue.pop_front() {
        if (r, c) == to {
            return Some(d.into());
        }
        for (dr, dc) in JUMPS {
            let (r, c) = (r + dr, c + dc);
            if (0..n).contains(&r) && (0..n).contains(&c) && !seen[(r * n + c) as usize] {
                seen[(r * n + c) as usize] = true;
                queue.push_back((r, c, d + 1));
            }
        }
    }
    None
}

pub fn run() -> Times {
    let rng = &mut Rng(25);
    let mut square = || (rng.below(300) as i32, rng.below(300) as i32);
    let cases: Vec<_> = (0..20).map(|_| (square(), square())).collect();
    against_loop::<Vec<_>>(
        || cases.iter().map(|&(from, to)| declared(black_box(300), from, to)).collect(),
        || cases.iter().map(|&(from, to)| by_hand(black_box(300), from, to)).collect(),
    )
}
