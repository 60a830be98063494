//! Codeforces 173 B: the fewest columns that must scatter a gaze to cross a 1000×1000 chamber.

use std::collections::VecDeque;
use std::hint::black_box;

use search_benches::input::{Rng, SIDES, grid};
use search_benches::{Times, against_loop};
use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Gaze(#[within(world)] Pos, Direction);

#[moves]
impl Gaze {
    #[step(cost = 0..=1)]
    fn pass(
        &self,
        chamber: &Grid<u8>,
        #[each(Direction::ALL)] toward: Direction,
    ) -> Option<(Self, u64)> {
        let turns = toward != self.1;
        (!turns || chamber[self.0] == b'#').then(|| (Self(self.0 + toward, toward), turns.into()))
    }
}

fn declared(chamber: &Grid<u8>) -> Option<u64> {
    let start = Pos::new(chamber.height() as i32 - 1, chamber.width() as i32 - 1);
    let door = Gaze(Pos::new(0, 0), Direction::Left);
    Gaze(start, Direction::Left).search_in(chamber).to(door).cost().unwrap()
}

fn by_hand(chamber: &[u8], h: usize, w: usize) -> Option<u64> {
    let mut dist = vec![[u32::MAX; 4]; h * w];
    let mut deque = VecDeque::from([(h - 1, w - 1, 3, 0)]);
    dist[h * w - 1][3] = 0;
    while let Some((r, c, heading, d)) = deque.pop_front() {
        if (r, c, heading) == (0, 0, 3) {
            return Some(d.into());
        }
        if d > dist[r * w + c][heading] {
            continue;
        }
        let headings = if chamber[r * w + c] == b'#' { 0..4 } else { heading..heading + 1 };
        for k in headings {
            let (r, c) = (r.wrapping_add(SIDES[k].0), c.wrapping_add(SIDES[k].1));
            let d = d + (k != heading) as u32;
            if r < h && c < w && d < dist[r * w + c][k] {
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
    let rng = &mut Rng(59);
    let mut cells: Vec<_> =
        (0..1_000_000).map(|_| if rng.below(300) == 0 { b'#' } else { b'.' }).collect();
    // The first and the last row each need a column.
    (cells[500], cells[999_250]) = (b'#', b'#');
    let grid = grid(&cells, 1000);
    against_loop(|| declared(&grid), || by_hand(&cells, black_box(1000), black_box(1000)))
}
