//! Wizard in maze: all distances, where walking is free and a jump in the 5×5 square costs 1.

use std::collections::VecDeque;

use search_core::prelude::*;

use crate::answer::{Answer, exhaust};
use crate::grids::{Cells, SIDES};

#[derive(SearchSpace, Clone, Copy, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Shifting(#[within(world)] Pos);

#[moves]
impl Shifting {
    #[valid]
    fn on_road(&self, maze: &Grid<u8>) -> bool {
        maze[self.0] == b'.'
    }

    #[step(cost = 0)]
    fn walk(#[each(Direction::ALL)] toward: Direction) -> Direction {
        toward
    }

    #[step(cost = 1)]
    fn teleport(#[each(-2..=2)] rows: i32, #[each(-2..=2)] cols: i32) -> Offset {
        Offset::new(rows, cols)
    }
}

#[derive(SearchSpace, Clone, Copy, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Ordinary(#[within(world)] Pos);

#[moves]
impl Ordinary {
    #[valid]
    fn on_road(&self, maze: &Grid<u8>) -> bool {
        maze[self.0] == b'.'
    }

    #[step(cost = 0)]
    fn walk(&self, #[each(Direction::ALL)] toward: Direction) -> Self {
        Self(self.0 + toward)
    }

    #[step(cost = 1)]
    fn teleport(&self, #[each(-2..=2)] rows: i32, #[each(-2..=2)] cols: i32) -> Self {
        Self(self.0 + Offset::new(rows, cols))
    }
}

pub struct Maze(Cells);

impl Maze {
    pub fn new(percent_walls: u8) -> Self {
        Self(Cells::with_walls(1000, percent_walls))
    }

    pub fn declared(&self) -> impl Answer {
        Shifting(Pos::new(0, 0)).search_in(&self.0.grid).distances().unwrap()
    }

    pub fn ordinary(&self) -> impl Answer {
        Ordinary(Pos::new(0, 0)).search_in(&self.0.grid).distances().unwrap()
    }

    pub fn textbook(&self) -> impl Answer {
        let mut distances = vec![u32::MAX; self.0.plain.len()];
        distances[0] = 0;
        let mut deque = VecDeque::from([(0, 0, 0)]);
        while let Some((cost, row, col)) = deque.pop_front() {
            if self.0.index((row, col)).is_some_and(|here| distances[here] < cost) {
                continue;
            }
            for (rows, cols) in SIDES {
                if let Some(next) = self.0.road((row + rows, col + cols))
                    && cost < distances[next]
                {
                    distances[next] = cost;
                    deque.push_front((cost, row + rows, col + cols));
                }
            }
            for row in row - 2..row + 3 {
                for col in col - 2..col + 3 {
                    if let Some(next) = self.0.road((row, col))
                        && cost + 1 < distances[next]
                    {
                        distances[next] = cost + 1;
                        deque.push_back((cost + 1, row, col));
                    }
                }
            }
        }
        distances
    }

    pub fn pathfinding(&self) -> impl Answer {
        exhaust((0, 0), |&(row, col): &(i32, i32)| {
            // One loop over the square spares it a chain of iterators and the dearer duplicates.
            let jumps = (0..25_i32).map(|at| (at / 5 - 2, at % 5 - 2));
            let cost = |rows: i32, cols: i32| u32::from(rows.abs() + cols.abs() > 1);
            jumps
                .map(move |(rows, cols)| ((row + rows, col + cols), cost(rows, cols)))
                .filter(|&(cell, _)| self.0.road(cell).is_some())
        })
    }
}
