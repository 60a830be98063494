//! The number of shortest walks between the corners of a 500×500 maze, modulo a prime.

use std::collections::VecDeque;
use std::convert::identity;
use std::hint::black_box;

use search_benches::input::{Rng, SIDES, grid, maze};
use search_benches::{Contender, Times, race};
use search_core::prelude::*;

const MODULUS: u64 = 1_000_000_007;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Walker(#[within(world)] Pos);

#[moves]
impl Walker {
    #[valid]
    fn on_floor(&self, maze: &Grid<u8>) -> bool {
        maze[self.0] == b'.'
    }

    #[step(cost = 1)]
    fn walk(&self, #[each(Direction::ALL)] toward: Direction) -> Self {
        Self(self.0 + toward)
    }
}

fn declared(maze: &Grid<u8>) -> Option<u64> {
    let end = Pos::new(maze.height() as i32 - 1, maze.width() as i32 - 1);
    Some(
        Walker(Pos::new(0, 0)).search_in(maze).to(Walker(end)).count_paths_mod(MODULUS).unwrap()?.1,
    )
}

fn by_graph(maze: &Grid<u8>) -> Option<u64> {
    let end = Pos::new(maze.height() as i32 - 1, maze.width() as i32 - 1);
    let paths = Walker(Pos::new(0, 0)).search_in(maze).to(Walker(end)).shortest_paths().unwrap()?;
    Some(paths.count_mod(MODULUS).unwrap())
}

fn by_hand(maze: &[u8], h: usize, w: usize) -> Option<u64> {
    let (mut dist, mut ways) = (vec![u32::MAX; h * w], vec![0; h * w]);
    let mut queue = VecDeque::from([(0_usize, 0_usize)]);
    (dist[0], ways[0]) = (0, 1);
    while let Some((r, c)) = queue.pop_front() {
        let (d, count) = (dist[r * w + c] + 1, ways[r * w + c]);
        if (r, c) == (h - 1, w - 1) {
            return Some(count);
        }
        for (dr, dc) in SIDES {
            let (r, c) = (r.wrapping_add(dr), c.wrapping_add(dc));
            if r < h && c < w && maze[r * w + c] == b'.' {
                let to = r * w + c;
                if dist[to] == u32::MAX {
                    (dist[to], ways[to]) = (d, count);
                    queue.push_back((r, c));
                } else if dist[to] == d {
                    ways[to] = (ways[to] + count) % MODULUS;
                }
            }
        }
    }
    None
}

pub fn run() -> Times {
    let cells = maze(&mut Rng(34), 500, 15);
    let grid = grid(&cells, 500);
    let counted = Contender::new("declared", || declared(&grid), identity);
    let kept = Contender::new("graph", || by_graph(&grid), identity);
    race(
        &[counted, kept],
        &[Contender::new("loop", || by_hand(&cells, black_box(500), black_box(500)), identity)],
    )
}
