//! Steps of cost 1 on a grid: to every cell, and many times to a cell five steps away.

use std::collections::VecDeque;

use search_core::prelude::*;

use crate::answer::{Answer, exhaust_unweighted, summarise};
use crate::grids::{Cells, SIDES};

#[derive(SearchSpace, Clone, Copy, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Walker(#[within(world)] Pos);

#[moves]
impl Walker {
    #[valid]
    fn on_road(&self, field: &Grid<u8>) -> bool {
        field[self.0] == b'.'
    }

    #[step(cost = 1)]
    fn walk(#[each(Direction::ALL)] toward: Direction) -> Direction {
        toward
    }
}

fn beside(cells: &Cells, (row, col): (i32, i32)) -> impl Iterator<Item = (i32, i32)> {
    let sides = SIDES.into_iter().map(move |(rows, cols)| (row + rows, col + cols));
    sides.filter(|&cell| cells.road(cell).is_some())
}

pub struct Field(Cells);

impl Field {
    pub fn new() -> Self {
        Self(Cells::with_walls(1000, 25))
    }

    pub fn declared(&self) -> impl Answer {
        Walker(Pos::new(0, 0)).search_in(&self.0.grid).distances().unwrap()
    }

    pub fn textbook(&self) -> impl Answer {
        let mut distances = vec![u32::MAX; self.0.plain.len()];
        distances[0] = 0;
        let mut queue = VecDeque::from([(0, 0, 0)]);
        while let Some((cost, row, col)) = queue.pop_front() {
            for (rows, cols) in SIDES {
                if let Some(next) = self.0.road((row + rows, col + cols))
                    && distances[next] == u32::MAX
                {
                    distances[next] = cost + 1;
                    queue.push_back((cost + 1, row + rows, col + cols));
                }
            }
        }
        distances
    }

    pub fn pathfinding(&self) -> impl Answer {
        exhaust_unweighted((0, 0), |&cell| beside(&self.0, cell))
    }
}

pub struct Strolls {
    cells: Cells,
    starts: Vec<(i32, i32)>,
}

impl Strolls {
    pub fn new() -> Self {
        let mut rng = fastrand::Rng::with_seed(2);
        let starts = (0..3000).map(|_| (rng.i32(0..3990), rng.i32(0..3990))).collect();
        Self { cells: Cells::with_walls(4000, 0), starts }
    }

    pub fn declared(&self) -> impl Answer {
        summarise(self.starts.iter().map(|&(row, col)| {
            let search = Walker(Pos::new(row, col)).search_in(&self.cells.grid);
            search.to(Walker(Pos::new(row + 2, col + 3))).cost().unwrap().unwrap()
        }))
    }

    pub fn pathfinding(&self) -> impl Answer {
        summarise(self.starts.iter().map(|&(row, col)| {
            let (moves, goal) = (|&cell: &_| beside(&self.cells, cell), (row + 2, col + 3));
            let path = pathfinding::prelude::bfs(&(row, col), moves, |&cell| cell == goal);
            path.unwrap().len() as u64 - 1
        }))
    }
}
