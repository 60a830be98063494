//! The fewest commands that take a robot across a 500×500 maze, if it can only advance or turn.

use std::collections::VecDeque;
use std::hint::black_box;

use search_benches::input::{Rng, SIDES, grid, maze};
use search_benches::{Times, against_loop};
use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Robot {
    #[within(world)]
    at: Pos,
    facing: Direction,
}

#[moves]
impl Robot {
    #[valid]
    fn on_floor(&self, maze: &Grid<u8>) -> bool {
        maze[self.at] == b'.'
    }

    #[step(cost = 1)]
    fn advance(&self) -> Self {
        Self { at: self.at + self.facing, ..*self }
    }

    #[step(cost = 1)]
    fn turn(&self) -> [Self; 2] {
        [self.facing.left(), self.facing.right()].map(|facing| Self { facing, ..*self })
    }
}

fn declared(maze: &Grid<u8>) -> Option<u64> {
    let end = Pos::new(maze.height() as i32 - 1, maze.width() as i32 - 1);
    let start = Robot { at: Pos::new(0, 0), facing: Direction::Right };
    start.search_in(maze).until(|it| it.at == end).cost().unwrap()
}

fn by_hand(maze: &[u8], h: usize, w: usize) -> Option<u64> {
    let mut seen = vec![[false; 4]; h * w];
    let mut queue = VecDeque::from([(0_usize, 0_usize, 1, 0)]);
    seen[0][1] = true;
    while let Some((r, c, facing, d)) = queue.pop_front() {
        if (r, c) == (h - 1, w - 1) {
            return Some(d);
        }
        let (y, x) = (r.wrapping_add(SIDES[facing].0), c.wrapping_add(SIDES[facing].1));
        if y < h && x < w && maze[y * w + x] == b'.' && !seen[y * w + x][facing] {
            seen[y * w + x][facing] = true;
            queue.push_back((y, x, facing, d + 1));
        }
        for facing in [(facing + 3) % 4, (facing + 1) % 4] {
            if !seen[r * w + c][facing] {
                seen[r * w + c][facing] = true;
                queue.push_back((r, c, facing, d + 1));
            }
        }
    }
    None
}

pub fn run() -> Times {
    let cells = maze(&mut Rng(32), 500, 25);
    let grid = grid(&cells, 500);
    against_loop(|| declared(&grid), || by_hand(&cells, black_box(500), black_box(500)))
}
