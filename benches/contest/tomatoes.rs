//! Baekjoon 7576: the days until ripeness has spread from many cells to every tomato.

use std::collections::VecDeque;
use std::hint::black_box;

use search_benches::input::{Rng, SIDES, grid};
use search_benches::{Times, against_loop};
use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<i8>)]
struct Ripe(#[within(world)] Pos);

#[moves]
impl Ripe {
    #[valid]
    fn is_tomato(&self, tray: &Grid<i8>) -> bool {
        tray[self.0] >= 0
    }

    #[step(cost = 1)]
    fn spread() -> [Direction; 4] {
        Direction::ALL
    }
}

fn declared(tray: &Grid<i8>) -> Option<u64> {
    let ripe = tray.positions().filter(|&at| tray[at] == 1).map(Ripe);
    let days = Search::new_in(ripe, tray).distances().unwrap();
    let tomatoes = tray.positions().filter(|&at| tray[at] >= 0).count();
    days.iter().map(|(_, day)| day).max().filter(|_| days.len() == tomatoes)
}

fn by_hand(tray: &[i8], h: usize, w: usize) -> Option<u64> {
    let (mut tray, mut last) = (tray.to_vec(), 0);
    let ripe = (0..h * w).filter(|&i| tray[i] == 1);
    let mut queue: VecDeque<_> = ripe.map(|i| (i / w, i % w, 0)).collect();
    while let Some((r, c, day)) = queue.pop_front() {
        last = day;
        for (dr, dc) in SIDES {
            let (r, c) = (r.wrapping_add(dr), c.wrapping_add(dc));
            if r < h && c < w && tray[r * w + c] == 0 {
                tray[r * w + c] = 1;
                queue.push_back((r, c, day + 1));
            }
        }
    }
    (!tray.contains(&0)).then_some(last)
}

pub fn run() -> Times {
    let rng = &mut Rng(6);
    let gap = |i: usize| -i8::from(i % 2 == 1 && i / 1000 % 2 == 1 && rng.below(2) == 0);
    let mut cells: Vec<i8> = (0..1_000_000).map(gap).collect();
    for _ in 0..20 {
        cells[rng.below(1_000_000)] = 1;
    }
    let grid = grid(&cells, 1000);
    against_loop(|| declared(&grid), || by_hand(&cells, black_box(1000), black_box(1000)))
}
