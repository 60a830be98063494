//! AtCoder ABC363 E: how many of an island's 1000×1000 cells sink in each of 100,000 years.

use std::hint::black_box;

use search_benches::input::{Rng, SIDES, grid};
use search_benches::{Times, against_loop};
use search_core::{Bottleneck, prelude::*};

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u32>)]
struct Sea(#[within(world)] Pos);

#[moves(cost_type = Bottleneck<u32>)]
impl Sea {
    #[step(cost = ..)]
    fn flow(
        &self,
        land: &Grid<u32>,
        #[each(Direction::ALL)] toward: Direction,
    ) -> Option<(Self, Bottleneck<u32>)> {
        Some((Self(self.0 + toward), Bottleneck(*land.get(self.0 + toward)?)))
    }
}

fn declared(land: &Grid<u32>) -> Vec<u32> {
    let on_shore = |&at: &Pos| Direction::ALL.iter().any(|&it| land.get(at + it).is_none());
    let shore = land.positions().filter(on_shore).map(|at| (Sea(at), Bottleneck(land[at])));
    let mut sunk = vec![0; 100_001];
    for (_, year) in Search::with_costs_in(shore, land).distances().unwrap().iter() {
        sunk[year.0 as usize] += 1;
    }
    sunk
}

fn by_hand(land: &[u32], h: usize, w: usize) -> Vec<u32> {
    let (mut seen, mut due) = (vec![false; h * w], vec![vec![]; 100_001]);
    for r in 0..h {
        for c in (0..w).filter(|&c| r == 0 || c == 0 || r == h - 1 || c == w - 1) {
            seen[r * w + c] = true;
            due[land[r * w + c] as usize].push((r, c));
        }
    }
    let mut sunk = vec![0; 100_001];
    for year in 0..=100_000 {
        while let Some((r, c)) = due[year].pop() {
            sunk[year] += 1;
            for (dr, dc) in SIDES {
                let (r, c) = (r.wrapping_add(dr), c.wrapping_add(dc));
                if r < h && c < w && !seen[r * w + c] {
                    seen[r * w + c] = true;
                    due[year.max(land[r * w + c] as usize)].push((r, c));
                }
            }
        }
    }
    sunk
}

pub fn race(solve: impl Fn(&Grid<u32>) -> Vec<u32>) -> Times {
    let rng = &mut Rng(28);
    let cells: Vec<_> = (0..1_000_000).map(|_| 1 + rng.below(100_000) as u32).collect();
    let grid = grid(&cells, 1000);
    against_loop(|| solve(&grid), || by_hand(&cells, black_box(1000), black_box(1000)))
}

pub fn run() -> Times {
    race(declared)
}
