//! LeetCode 1631: the route over 100×100 heights whose steepest step is least.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::black_box;

use search_benches::input::{Rng, SIDES, grid};
use search_benches::{Times, against_loop};
use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u64>)]
struct Hiker(#[within(world)] Pos);

#[moves]
impl Hiker {
    /// Costs only add, so a step pays by how much it raises the maximum.
    #[step(cost = 0..)]
    fn walk(
        &self,
        map: &Grid<u64>,
        #[elapsed] worst: u64,
        #[each(Direction::ALL)] toward: Direction,
    ) -> Option<(Self, u64)> {
        let rise = map.get(self.0 + toward)?.abs_diff(map[self.0]);
        Some((Self(self.0 + toward), rise.saturating_sub(worst)))
    }
}

fn declared(map: &Grid<u64>) -> Option<u64> {
    let end = Pos::new(map.height() as i32 - 1, map.width() as i32 - 1);
    Hiker(Pos::new(0, 0)).search_in(map).to(Hiker(end)).cost().unwrap()
}

fn by_hand(map: &[u64], h: usize, w: usize) -> Option<u64> {
    let mut best = vec![u64::MAX; h * w];
    let mut heap = BinaryHeap::from([(Reverse(0), 0usize, 0usize)]);
    best[0] = 0;
    while let Some((Reverse(d), r, c)) = heap.pop() {
        if (r, c) == (h - 1, w - 1) {
            return Some(d);
        }
        if d > best[r * w + c] {
            continue;
        }
        for (dr, dc) in SIDES {
            let (y, x) = (r.wrapping_add(dr), c.wrapping_add(dc));
            if y < h && x < w {
                let d = d.max(map[y * w + x].abs_diff(map[r * w + c]));
                if d < best[y * w + x] {
                    best[y * w + x] = d;
                    heap.push((Reverse(d), y, x));
                }
            }
        }
    }
    None
}

pub fn run() -> Times {
    let rng = &mut Rng(14);
    let mut map = |_| (0..10_000).map(|_| 1 + rng.below(1_000_000) as u64).collect::<Vec<_>>();
    let maps: Vec<_> = (0..10).map(&mut map).collect();
    let grids: Vec<_> = maps.iter().map(|map| grid(map, 100)).collect();
    against_loop(
        || grids.iter().map(declared).collect::<Vec<_>>(),
        || maps.iter().map(|map| by_hand(map, black_box(100), black_box(100))).collect(),
    )
}
