//! `Bottleneck` and `Lex` from corner to corner of 1000×1000 cells.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use search_benches::input::{Rng, SIDES, grid};
use search_benches::{Times, against_loop};
use search_core::{Bottleneck, Lex, prelude::*};

const SIDE: usize = 1000;
const ENDS: [Pos; 2] = [Pos::new(0, 0), Pos::new(SIDE as i32 - 1, SIDE as i32 - 1)];

/// Keeps the steepest step low.
#[derive(SearchSpace, Clone, Copy, PartialEq, Eq, Hash)]
#[search(world = Grid<u32>)]
struct Hiker(#[within(world)] Pos);

#[moves(cost_type = Bottleneck<u32>)]
impl Hiker {
    #[step(cost = ..)]
    fn walk(
        &self,
        map: &Grid<u32>,
        #[each(Direction::ALL)] toward: Direction,
    ) -> Option<(Self, Bottleneck<u32>)> {
        let rise = map.get(self.0 + toward)?.abs_diff(map[self.0]);
        Some((Self(self.0 + toward), Bottleneck(rise)))
    }
}

/// Pays the least in tolls, and then takes the fewest steps.
#[derive(SearchSpace, Clone, Copy, PartialEq, Eq, Hash)]
#[search(world = Grid<u32>)]
struct Driver(#[within(world)] Pos);

#[moves(cost_type = Lex<u64, u64>)]
impl Driver {
    #[step(cost = ..)]
    fn drive(
        &self,
        map: &Grid<u32>,
        #[each(Direction::ALL)] toward: Direction,
    ) -> Option<(Self, Lex<u64, u64>)> {
        Some((Self(self.0 + toward), Lex(u64::from(*map.get(self.0 + toward)?), 1)))
    }
}

/// `extend` takes the cost so far, and the values of the two cells.
fn by_hand<C: Copy + Ord>(
    map: &[u32],
    [zero, max]: [C; 2],
    extend: impl Fn(C, u32, u32) -> C,
) -> Option<C> {
    let (mut best, mut heap) = (vec![max; map.len()], BinaryHeap::from([(Reverse(zero), 0, 0)]));
    best[0] = zero;
    while let Some((Reverse(d), r, c)) = heap.pop() {
        if (r, c) == (SIDE - 1, SIDE - 1) {
            return Some(d);
        }
        if d > best[r * SIDE + c] {
            continue;
        }
        for (dr, dc) in SIDES {
            let (y, x) = (r.wrapping_add(dr), c.wrapping_add(dc));
            if y < SIDE && x < SIDE {
                let d = extend(d, map[r * SIDE + c], map[y * SIDE + x]);
                if d < best[y * SIDE + x] {
                    best[y * SIDE + x] = d;
                    heap.push((Reverse(d), y, x));
                }
            }
        }
    }
    None
}

fn cells(most: usize) -> (Vec<u32>, Grid<u32>) {
    let rng = &mut Rng(64);
    let cells: Vec<_> = (0..SIDE * SIDE).map(|_| 1 + rng.below(most) as u32).collect();
    let map = grid(&cells, SIDE);
    (cells, map)
}

pub fn bottleneck() -> Times {
    let ((cells, map), [from, to]) = (cells(1_000_000), ENDS.map(Hiker));
    against_loop(
        || from.search_in(&map).to(to).cost().unwrap().map(|it| it.0),
        || by_hand(&cells, [0, u32::MAX], |worst, a, b| worst.max(a.abs_diff(b))),
    )
}

pub fn lex() -> Times {
    let ((cells, map), [from, to]) = (cells(9), ENDS.map(Driver));
    against_loop(
        || from.search_in(&map).to(to).cost().unwrap().map(|it| (it.0, it.1)),
        || by_hand(&cells, [(0, 0), (u64::MAX, 0)], |d, _, toll| (d.0 + u64::from(toll), d.1 + 1)),
    )
}
