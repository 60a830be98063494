//! The fewest steps in which a porter pushes one box across a 36×36 warehouse.

use std::collections::VecDeque;
use std::hint::black_box;

use search_benches::input::{Rng, SIDES, grid, maze};
use search_benches::{Times, against_loop};
use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Porter {
    #[within(world)]
    at: Pos,
    #[within(world)]
    load: Pos,
}

#[moves]
impl Porter {
    #[valid]
    fn on_floor(&self, map: &Grid<u8>) -> bool {
        map[self.at] == b'.' && map[self.load] == b'.'
    }

    #[step(cost = 1)]
    fn walk(&self, #[each(Direction::ALL)] toward: Direction) -> Self {
        let at = self.at + toward;
        Self { at, load: if at == self.load { at + toward } else { self.load } }
    }
}

fn declared(map: &Grid<u8>) -> Option<u64> {
    let end = Pos::new(map.height() as i32 - 3, map.width() as i32 - 3);
    let start = Porter { at: Pos::new(0, 0), load: Pos::new(2, 2) };
    start.search_in(map).until(|it| it.load == end).cost().unwrap()
}

fn by_hand(map: &[u8], h: usize, w: usize) -> Option<u64> {
    let is_free = |(r, c): (usize, usize)| r < h && c < w && map[r * w + c] == b'.';
    let index = |a: (usize, usize), b: (usize, usize)| ((b.0 * w + b.1) * h + a.0) * w + a.1;
    let mut seen = vec![false; h * w * h * w];
    let mut queue = VecDeque::from([((0, 0), (2, 2), 0)]);
    seen[index((0, 0), (2, 2))] = true;
    while let Some((at, load, d)) = queue.pop_front() {
        if load == (h - 3, w - 3) {
            return Some(d);
        }
        for (dr, dc) in SIDES {
            let step = |(r, c): (usize, usize)| (r.wrapping_add(dr), c.wrapping_add(dc));
            let at = step(at);
            let load = if at == load { step(load) } else { load };
            if is_free(at) && is_free(load) && !seen[index(at, load)] {
                seen[index(at, load)] = true;
                queue.push_back((at, load, d + 1));
            }
        }
    }
    None
}

pub fn run() -> Times {
    let cells = maze(&mut Rng(52), 36, 12);
    let grid = grid(&cells, 36);
    against_loop(|| declared(&grid), || by_hand(&cells, black_box(36), black_box(36)))
}
