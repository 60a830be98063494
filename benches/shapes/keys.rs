//! LeetCode 864: collect six keys in a 150×150 maze, where each key opens its own doors.

use std::collections::VecDeque;
use std::hint::black_box;

use search_benches::input::{Rng, SIDES, grid, maze};
use search_benches::{Times, against_loop};
use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Thief {
    #[within(world)]
    at: Pos,
    #[within(0..64)]
    keys: u8,
}

#[moves]
impl Thief {
    #[step(cost = 1)]
    fn walk(&self, maze: &Grid<u8>, #[each(Direction::ALL)] toward: Direction) -> Option<Self> {
        let at = self.at + toward;
        Some(Self { at, keys: enter(*maze.get(at)?, self.keys)? })
    }
}

/// The keys held after entering a cell, if it can be entered.
#[inline]
fn enter(cell: u8, keys: u8) -> Option<u8> {
    match cell {
        b'#' => None,
        b'a'..=b'f' => Some(keys | 1 << (cell - b'a')),
        b'A'..=b'F' => (keys >> (cell - b'A') & 1 == 1).then_some(keys),
        _ => Some(keys),
    }
}

fn declared(maze: &Grid<u8>) -> Option<u64> {
    Thief { at: Pos::new(0, 0), keys: 0 }.search_in(maze).until(|it| it.keys == 63).cost().unwrap()
}

fn by_hand(maze: &[u8], h: usize, w: usize) -> Option<u64> {
    let mut seen = vec![[false; 64]; h * w];
    let mut queue = VecDeque::from([(0_usize, 0_usize, 0, 0_u32)]);
    seen[0][0] = true;
    while let Some((r, c, keys, d)) = queue.pop_front() {
        if keys == 63 {
            return Some(d.into());
        }
        for (dr, dc) in SIDES {
            let (r, c) = (r.wrapping_add(dr), c.wrapping_add(dc));
            if r < h
                && c < w
                && let Some(keys) = enter(maze[r * w + c], keys)
                && !seen[r * w + c][keys as usize]
            {
                seen[r * w + c][keys as usize] = true;
                queue.push_back((r, c, keys, d + 1));
            }
        }
    }
    None
}

pub fn run() -> Times {
    let rng = &mut Rng(31);
    let mut cells = maze(rng, 150, 20);
    for door in (b'A'..=b'F').cycle().take(1200).chain(b'a'..=b'f') {
        cells[1000 + rng.below(21_500)] = door;
    }
    let grid = grid(&cells, 150);
    against_loop(|| declared(&grid), || by_hand(&cells, black_box(150), black_box(150)))
}
