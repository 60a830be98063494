//! Baekjoon 1600: cross 200×200 cells by steps and by at most 30 jumps of a knight.

use std::collections::VecDeque;
use std::hint::black_box;

use search_benches::input::{Rng, SIDES, grid, maze};
use search_benches::{Times, against_loop};
use search_core::prelude::*;

pub const JUMPS: [(i32, i32); 8] =
    [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Monkey(#[within(world)] Pos, #[within(0..=30)] i32);

#[moves]
impl Monkey {
    #[valid]
    fn on_ground(&self, map: &Grid<u8>) -> bool {
        map[self.0] == b'.'
    }

    #[step(cost = 1)]
    fn walk(&self, #[each(Direction::ALL)] toward: Direction) -> Self {
        Self(self.0 + toward, self.1)
    }

    #[step(cost = 1)]
    fn jump(&self, #[each(JUMPS)] by: (i32, i32)) -> Self {
        Self(self.0 + Offset::new(by.0, by.1), self.1 - 1)
    }
}

fn declared(map: &Grid<u8>, k: i32) -> Option<u64> {
    let end = Pos::new(map.height() as i32 - 1, map.width() as i32 - 1);
    Monkey(Pos::new(0, 0), k).search_in(map).until(|it| it.0 == end).cost().unwrap()
}

fn by_hand(map: &[u8], h: usize, w: usize, k: usize) -> Option<u64> {
    let mut seen = vec![[false; 31]; h * w];
    let mut queue = VecDeque::from([(0usize, 0usize, k, 0)]);
    seen[0][k] = true;
    while let Some((r, c, k, d)) = queue.pop_front() {
        if (r, c) == (h - 1, w - 1) {
            return Some(d);
        }
        let mut go = |dr, dc, k: usize| {
            let (r, c) = (r.wrapping_add(dr), c.wrapping_add(dc));
            if r < h && c < w && map[r * w + c] == b'.' && !seen[r * w + c][k] {
                seen[r * w + c][k] = true;
                queue.push_back((r, c, k, d + 1));
            }
        };
        for (dr, dc) in SIDES {
            go(dr, dc, k);
        }
        if k > 0 {
            for (dr, dc) in JUMPS {
                go(dr as usize, dc as usize, k - 1);
            }
        }
    }
    None
}

pub fn race(solve: impl Fn(&Grid<u8>, i32) -> Option<u64>) -> Times {
    let cells = maze(&mut Rng(30), 200, 20);
    let grid = grid(&cells, 200);
    against_loop(
        || solve(&grid, black_box(30)),
        || by_hand(&cells, black_box(200), black_box(200), black_box(30)),
    )
}

pub fn run() -> Times {
    race(declared)
}
