//! AtCoder ABC339 D: bring together two players who obey the same commands, in a 40×40 maze.

use std::collections::VecDeque;
use std::hint::black_box;

use search_benches::input::{Rng, SIDES, grid, maze};
use search_benches::{Times, against_loop};
use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Twins(#[within(world)] Pos, #[within(world)] Pos);

#[moves]
impl Twins {
    #[step(cost = 1)]
    fn walk(&self, maze: &Grid<u8>, #[each(Direction::ALL)] toward: Direction) -> Self {
        let step = |at: Pos| if maze.get(at + toward) == Some(&b'.') { at + toward } else { at };
        Self(step(self.0), step(self.1))
    }
}

fn declared(maze: &Grid<u8>) -> Option<u64> {
    let end = Pos::new(maze.height() as i32 - 1, maze.width() as i32 - 1);
    Twins(Pos::new(0, 0), end).search_in(maze).until(|it| it.0 == it.1).cost().unwrap()
}

fn by_hand(maze: &[u8], n: usize) -> Option<u64> {
    let index = |a: (usize, usize), b: (usize, usize)| ((a.0 * n + a.1) * n + b.0) * n + b.1;
    let mut seen = vec![false; n.pow(4)];
    let mut queue = VecDeque::from([((0, 0), (n - 1, n - 1), 0)]);
    seen[index((0, 0), (n - 1, n - 1))] = true;
    while let Some((a, b, d)) = queue.pop_front() {
        if a == b {
            return Some(d);
        }
        for (dr, dc) in SIDES {
            let step = |(r, c): (usize, usize)| {
                let (y, x) = (r.wrapping_add(dr), c.wrapping_add(dc));
                if y < n && x < n && maze[y * n + x] == b'.' { (y, x) } else { (r, c) }
            };
            let (a, b) = (step(a), step(b));
            if !seen[index(a, b)] {
                seen[index(a, b)] = true;
                queue.push_back((a, b, d + 1));
            }
        }
    }
    None
}

pub fn run() -> Times {
    let cells = maze(&mut Rng(33), 40, 15);
    let grid = grid(&cells, 40);
    against_loop(|| declared(&grid), || by_hand(&cells, black_box(40)))
}
