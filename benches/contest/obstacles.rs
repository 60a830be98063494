//! LeetCode 2290: the fewest obstacles to remove between the corners of a 700×700 grid.

use std::collections::VecDeque;
use std::hint::black_box;

use search_benches::input::{Rng, SIDES, grid, maze};
use search_benches::{Times, against_loop};
use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Digger(#[within(world)] Pos);

#[moves]
impl Digger {
    #[step(cost = 0..=1)]
    fn walk(
        &self,
        maze: &Grid<u8>,
        #[each(Direction::ALL)] toward: Direction,
    ) -> Option<(Self, bool)> {
        let next = self.0 + toward;
        Some((Self(next), *maze.get(next)? == b'#'))
    }
}

fn declared(maze: &Grid<u8>) -> Option<u64> {
    let end = Pos::new(maze.height() as i32 - 1, maze.width() as i32 - 1);
    Digger(Pos::new(0, 0)).search_in(maze).to(Digger(end)).cost().unwrap()
}

fn by_hand(maze: &[u8], h: usize, w: usize) -> Option<u64> {
    // A cell costs the same from every side, so its first label is final.
    let mut seen = vec![false; h * w];
    let mut deque = VecDeque::from([(0_usize, 0_usize, 0)]);
    seen[0] = true;
    while let Some((r, c, d)) = deque.pop_front() {
        if (r, c) == (h - 1, w - 1) {
            return Some(d);
        }
        for (dr, dc) in SIDES {
            let (r, c) = (r.wrapping_add(dr), c.wrapping_add(dc));
            if r < h && c < w && !seen[r * w + c] {
                seen[r * w + c] = true;
                match maze[r * w + c] {
                    b'#' => deque.push_back((r, c, d + 1)),
                    _ => deque.push_front((r, c, d)),
                }
            }
        }
    }
    None
}

pub fn run() -> Times {
    let cells = maze(&mut Rng(24), 700, 55);
    let grid = grid(&cells, 700);
    against_loop(|| declared(&grid), || by_hand(&cells, black_box(700), black_box(700)))
}
