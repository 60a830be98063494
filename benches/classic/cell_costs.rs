//! Corner to corner, where entering a cell costs 1 to 9.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use search_core::prelude::*;

use crate::answer::{Answer, summarise};
use crate::grids::{Cells, SIDES};

#[derive(SearchSpace, Clone, Copy, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Caver(#[within(world)] Pos);

#[moves]
impl Caver {
    #[step(cost = 1..=9)]
    fn walk(&self, cave: &Grid<u8>, #[each(Direction::ALL)] way: Direction) -> Option<(Self, u8)> {
        let next = self.0 + way;
        Some((Self(next), *cave.get(next)?))
    }
}

const GOAL: (i32, i32) = (999, 999);

pub struct Cave(Cells);

impl Cave {
    pub fn new() -> Self {
        Self(Cells::new(1000, |_, rng| rng.u8(1..=9)))
    }

    pub fn declared(&self) -> impl Answer {
        let search = Caver(Pos::new(0, 0)).search_in(&self.0.grid);
        summarise(search.to(Caver(Pos::new(GOAL.0, GOAL.1))).cost().unwrap())
    }

    pub fn textbook(&self) -> impl Answer {
        let mut distances = vec![u32::MAX; self.0.plain.len()];
        distances[0] = 0;
        let mut heap = BinaryHeap::from([(Reverse(0_u32), 0, 0)]);
        while let Some((Reverse(cost), row, col)) = heap.pop() {
            if (row, col) == GOAL {
                return summarise([cost]);
            }
            if self.0.index((row, col)).is_some_and(|here| distances[here] < cost) {
                continue;
            }
            for (rows, cols) in SIDES {
                let Some(next) = self.0.index((row + rows, col + cols)) else { continue };
                let cost = cost + u32::from(self.0.plain[next]);
                if cost < distances[next] {
                    distances[next] = cost;
                    heap.push((Reverse(cost), row + rows, col + cols));
                }
            }
        }
        (0, 0)
    }

    pub fn pathfinding(&self) -> impl Answer {
        let moves = |&(row, col): &(i32, i32)| {
            SIDES.into_iter().filter_map(move |(rows, cols)| {
                let next = (row + rows, col + cols);
                Some((next, u32::from(self.0.plain[self.0.index(next)?])))
            })
        };
        summarise(pathfinding::prelude::dijkstra(&(0, 0), moves, |&it| it == GOAL).map(|it| it.1))
    }
}
