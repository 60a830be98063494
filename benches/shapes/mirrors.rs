//! Baekjoon 6087, on 700×700 cells: the fewest mirrors that lead a laser between two corners.

use std::collections::VecDeque;
use std::hint::black_box;

use search_benches::input::{Rng, SIDES, grid, maze};
use search_benches::{Times, against_loop};
use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Beam {
    #[within(world)]
    at: Pos,
    heading: Direction,
}

#[moves]
impl Beam {
    #[valid]
    fn is_clear(&self, room: &Grid<u8>) -> bool {
        room[self.at] == b'.'
    }

    #[step(cost = 0..=1)]
    fn shine(&self) -> [(Self, u64); 3] {
        [(self.heading, 0), (self.heading.left(), 1), (self.heading.right(), 1)]
            .map(|(heading, mirrors)| (Self { at: self.at + heading, heading }, mirrors))
    }
}

fn declared(room: &Grid<u8>) -> Option<u64> {
    let end = Pos::new(room.height() as i32 - 1, room.width() as i32 - 1);
    let starts = Direction::ALL.map(|heading| Beam { at: Pos::new(0, 0), heading });
    Search::new_in(starts, room).until(|it| it.at == end).cost().unwrap()
}

fn by_hand(room: &[u8], h: usize, w: usize) -> Option<u64> {
    let mut dist = vec![[u32::MAX; 4]; h * w];
    let mut deque: VecDeque<_> = (0..4).map(|k| (0_usize, 0_usize, k, 0)).collect();
    dist[0] = [0; 4];
    while let Some((r, c, heading, d)) = deque.pop_front() {
        if (r, c) == (h - 1, w - 1) {
            return Some(d.into());
        }
        if d > dist[r * w + c][heading] {
            continue;
        }
        for (k, d) in [(heading, d), ((heading + 3) % 4, d + 1), ((heading + 1) % 4, d + 1)] {
            let (r, c) = (r.wrapping_add(SIDES[k].0), c.wrapping_add(SIDES[k].1));
            if r < h && c < w && room[r * w + c] == b'.' && d < dist[r * w + c][k] {
                dist[r * w + c][k] = d;
                match k == heading {
                    true => deque.push_front((r, c, k, d)),
                    false => deque.push_back((r, c, k, d)),
                }
            }
        }
    }
    None
}

pub fn run() -> Times {
    let cells = maze(&mut Rng(58), 700, 20);
    let grid = grid(&cells, 700);
    against_loop(|| declared(&grid), || by_hand(&cells, black_box(700), black_box(700)))
}
