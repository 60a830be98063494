//! Baekjoon 2206: cross a 1000×1000 maze, breaking at most one wall.

use std::collections::VecDeque;
use std::hint::black_box;

use search_benches::input::{Rng, SIDES, grid, maze};
use search_benches::{Times, against_loop};
use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Miner(#[within(world)] Pos, #[within(0..=1)] u8);

#[moves]
impl Miner {
    #[step(cost = 1)]
    fn walk(&self, maze: &Grid<u8>, #[each(Direction::ALL)] toward: Direction) -> Option<Self> {
        Some(Self(self.0 + toward, self.1 + (*maze.get(self.0 + toward)? == b'#') as u8))
    }
}

fn declared(maze: &Grid<u8>) -> Option<u64> {
    let end = Pos::new(maze.height() as i32 - 1, maze.width() as i32 - 1);
    Some(Miner(Pos::new(0, 0), 0).search_in(maze).until(|it| it.0 == end).cost().unwrap()? + 1)
}

fn by_hand(maze: &[u8], h: usize, w: usize) -> Option<u64> {
    let mut seen = vec![[false; 2]; h * w];
    let mut queue = VecDeque::from([(0usize, 0usize, 0, 1)]);
    seen[0][0] = true;
    while let Some((r, c, broken, d)) = queue.pop_front() {
        if (r, c) == (h - 1, w - 1) {
            return Some(d);
        }
        for (dr, dc) in SIDES {
            let (r, c) = (r.wrapping_add(dr), c.wrapping_add(dc));
            if r < h && c < w {
                let broken = broken + (maze[r * w + c] == b'#') as usize;
                if broken < 2 && !seen[r * w + c][broken] {
                    seen[r * w + c][broken] = true;
                    queue.push_back((r, c, broken, d + 1));
                }
            }
        }
    }
    None
}

pub fn run() -> Times {
    let cells = maze(&mut Rng(5), 1000, 25);
    let grid = grid(&cells, 1000);
    against_loop(|| declared(&grid), || by_hand(&cells, black_box(1000), black_box(1000)))
}
