//! A* paths on a 512×512 map with eight directions: 100 short queries and 100 long ones.

use search_core::prelude::*;

use crate::answer::{Answer, summarise};
use crate::grids::Cells;

// Whole numbers, because `pathfinding` takes no floats.
const STRAIGHT: u32 = 1000;
const DIAGONAL: u32 = 1414;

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
    #[valid]
    fn on_ground(self, map: &Grid<u8>) -> bool {
        map.get(self.0) == Some(&b'.')
    }

    #[step(cost = STRAIGHT)]
    fn straight(self, #[each(Direction::ALL)] way: Direction) -> Self {
        Self(self.0 + way)
    }

    /// It may not cut a corner.
    #[step(cost = DIAGONAL)]
    fn diagonal(self, map: &Grid<u8>, #[each(Direction::ALL)] way: Direction) -> Option<Self> {
        let (ahead, aside) = (self.straight(way), self.straight(way.right()));
        (ahead.on_ground(map) && aside.on_ground(map)).then(|| ahead.straight(way.right()))
    }
}

/// The same moves, in the same order.
fn steps(map: &Grid<u8>, from: Unit) -> impl Iterator<Item = (Unit, u32)> {
    let mut steps = [None; 8];
    for (at, way) in Direction::ALL.into_iter().enumerate() {
        steps[at] = Some((from.straight(way), STRAIGHT));
        steps[at + 4] = from.diagonal(map, way).map(|to| (to, DIAGONAL));
    }
    steps.into_iter().flatten().filter(|(to, _)| to.on_ground(map))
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
            let (moves, estimate) = (|&at: &_| steps(&self.grid, at), |at: &Unit| octile(at.0, to));
            pathfinding::prelude::astar(&Unit(from), moves, estimate, |at| at.0 == to).unwrap().1
        }))
    }
}
