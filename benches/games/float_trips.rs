//! A* paths in eight directions, with `f64` costs and the octile distance.

use std::f64::consts::SQRT_2;
use std::hint::black_box;

use ordered_float::OrderedFloat;
use search_benches::{Times, against_pathfinding};
use search_core::prelude::*;

use crate::terrain::Trips;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Unit(#[within(world)] Pos);

#[moves(cost_type = f64)]
impl Unit {
    #[step(cost = 1..)]
    fn walk(&self, map: &Grid<u8>, #[each(Offset::AROUND)] by: Offset) -> Option<(Self, f64)> {
        let toll = *map.get(self.0 + by)?;
        let length = if by.rows == 0 || by.cols == 0 { 1.0 } else { SQRT_2 };
        (toll > 0).then_some((Self(self.0 + by), length * f64::from(toll)))
    }
}

fn octile(a: Pos, b: Pos) -> f64 {
    let (rows, cols) = (a.row.abs_diff(b.row), a.col.abs_diff(b.col));
    f64::from(rows.max(cols)) + (SQRT_2 - 1.0) * f64::from(rows.min(cols))
}

fn declared(map: &Grid<u8>, from: Pos, to: Pos) -> f64 {
    let query = Unit(from).search_in(map).to(Unit(to)).heuristic(|it| octile(it.0, to));
    black_box(query.path().unwrap().unwrap()).cost()
}

fn theirs(map: &Grid<u8>, from: Pos, to: Pos) -> f64 {
    let steps = |&unit: &Unit| {
        let steps = Offset::AROUND.into_iter().filter_map(move |by| unit.walk(map, by));
        steps.map(|(next, cost)| (next, OrderedFloat(cost)))
    };
    let estimate = |it: &Unit| OrderedFloat(octile(it.0, to));
    let path = pathfinding::prelude::astar(&Unit(from), steps, estimate, |it| it.0 == to);
    black_box(path.unwrap()).1.into_inner()
}

pub fn run(Trips { map, ends }: Trips) -> Times {
    // The last bits of a sum depend on the order of its steps.
    let rounded = |cost: f64| (cost * 1e4).round() as u64;
    against_pathfinding::<Vec<_>>(
        || ends.iter().map(|&(from, to)| rounded(declared(&map, from, to))).collect(),
        || ends.iter().map(|&(from, to)| rounded(theirs(&map, from, to))).collect(),
    )
}
