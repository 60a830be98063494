//! A* paths on a 512×512 map with eight directions: 100 short queries and 100 long ones.

use search_core::prelude::*;

use crate::answer::{Answer, summarise};
use crate::grids::Cells;

// Whole numbers, because `pathfinding` takes no floats.
const STRAIGHT: u32 = 1000;
const DIAGONAL: u32 = 1414;

fn is_diagonal(by: Offset) -> bool {
    by.rows != 0 && by.cols != 0
}

/// The cells one step away, without cutting corners.
#[inline]
fn steps(map: &Grid<u8>, from: Pos) -> impl Iterator<Item = (Pos, u32)> {
    let open = move |rows, cols| map.get(from + Offset::new(rows, cols)) == Some(&b'.');
    Offset::AROUND
        .into_iter()
        .filter(move |&by| {
            open(by.rows, by.cols) && (!is_diagonal(by) || open(by.rows, 0) && open(0, by.cols))
        })
        .map(move |by| (from + by, if is_diagonal(by) { DIAGONAL } else { STRAIGHT }))
}

#[inline]
fn octile(from: Pos, to: Pos) -> u32 {
    let (rows, cols) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
    STRAIGHT * rows.max(cols) + (DIAGONAL - STRAIGHT) * rows.min(cols)
}

#[derive(SearchSpace, Clone, Copy, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Unit(#[within(world)] Pos);

#[moves(cost_type = u32)]
impl Unit {
    #[step(cost = STRAIGHT..=DIAGONAL)]
    fn walk(self, map: &Grid<u8>) -> impl Iterator<Item = (Self, u32)> {
        steps(map, self.0).map(|(to, cost)| (Self(to), cost))
    }
}

pub struct Map {
    grid: Grid<u8>,
    queries: Vec<(Pos, Pos)>,
}

impl Map {
    pub fn new() -> Self {
        let grid = Cells::with_walls(512, 25).grid;
        let joined = Unit(Pos::new(0, 0)).search_in(&grid).distances().unwrap();
        let mut rng = fastrand::Rng::with_seed(4);
        let mut queries = Vec::new();
        while queries.len() < 200 {
            let reach = if queries.len() < 100 { 20 } else { 511 };
            let from = Pos::new(rng.i32(0..512), rng.i32(0..512));
            let to = from + Offset::new(rng.i32(-reach..=reach), rng.i32(-reach..=reach));
            if joined.get(&Unit(from)).and(joined.get(&Unit(to))).is_some() {
                queries.push((from, to));
            }
        }
        Self { grid, queries }
    }

    pub fn declared(&self) -> impl Answer {
        summarise(self.queries.iter().map(|&(from, to)| {
            let query = Unit(from).search_in(&self.grid).to(Unit(to));
            query.heuristic(|unit| octile(unit.0, to)).path().unwrap().unwrap().cost()
        }))
    }

    pub fn pathfinding(&self) -> impl Answer {
        summarise(self.queries.iter().map(|&(from, to)| {
            let moves = |&at: &Pos| steps(&self.grid, at);
            pathfinding::prelude::astar(&from, moves, |&at| octile(at, to), |&at| at == to)
                .unwrap()
                .1
        }))
    }
}
