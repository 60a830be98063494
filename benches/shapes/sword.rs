//! Baekjoon 17836, on 700×700 cells: cross a castle in which a sword, once found, cuts any wall.

use std::collections::VecDeque;
use std::hint::black_box;

use search_benches::input::{Rng, SIDES, grid, maze};
use search_benches::{Times, against_loop};
use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Hero {
    #[within(world)]
    at: Pos,
    armed: bool,
}

#[moves]
impl Hero {
    #[step(cost = 1)]
    fn walk(&self, castle: &Grid<u8>, #[each(Direction::ALL)] toward: Direction) -> Option<Self> {
        let at = self.at + toward;
        let cell = *castle.get(at)?;
        (self.armed || cell != b'#').then_some(Self { at, armed: self.armed || cell == b'S' })
    }
}

fn declared(castle: &Grid<u8>) -> Option<u64> {
    let end = Pos::new(castle.height() as i32 - 1, castle.width() as i32 - 1);
    Hero { at: Pos::new(0, 0), armed: false }
        .search_in(castle)
        .until(|it| it.at == end)
        .cost()
        .unwrap()
}

fn by_hand(castle: &[u8], h: usize, w: usize) -> Option<u64> {
    let mut seen = vec![[false; 2]; h * w];
    let mut queue = VecDeque::from([(0_usize, 0_usize, false, 0_u32)]);
    seen[0][0] = true;
    while let Some((r, c, armed, d)) = queue.pop_front() {
        if (r, c) == (h - 1, w - 1) {
            return Some(d.into());
        }
        for (dr, dc) in SIDES {
            let (r, c) = (r.wrapping_add(dr), c.wrapping_add(dc));
            if r < h && c < w && (armed || castle[r * w + c] != b'#') {
                let armed = armed || castle[r * w + c] == b'S';
                if !seen[r * w + c][armed as usize] {
                    seen[r * w + c][armed as usize] = true;
                    queue.push_back((r, c, armed, d + 1));
                }
            }
        }
    }
    None
}

pub fn run() -> Times {
    let mut cells = maze(&mut Rng(51), 700, 25);
    cells[200 * 700 + 300] = b'S';
    let grid = grid(&cells, 700);
    against_loop(|| declared(&grid), || by_hand(&cells, black_box(700), black_box(700)))
}
