//! A* paths in four directions, with whole costs and the Manhattan distance.

use std::hint::black_box;

use search_benches::{Times, against_pathfinding};
use search_core::prelude::*;

use crate::terrain::Trips;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Unit(#[within(world)] Pos);

#[moves]
impl Unit {
    #[step(cost = 1..=3)]
    fn walk(
        &self,
        map: &Grid<u8>,
        #[each(Direction::ALL)] toward: Direction,
    ) -> Option<(Self, u64)> {
        let toll = *map.get(self.0 + toward)?;
        (toll > 0).then_some((Self(self.0 + toward), toll.into()))
    }
}

fn declared(map: &Grid<u8>, from: Pos, to: Pos) -> u64 {
    let query = Unit(from).search_in(map).to(Unit(to)).heuristic(|it| it.0.manhattan(to));
    black_box(query.path().unwrap().unwrap()).cost()
}

fn theirs(map: &Grid<u8>, from: Pos, to: Pos) -> u64 {
    let steps =
        |&unit: &Unit| Direction::ALL.into_iter().filter_map(move |toward| unit.walk(map, toward));
    let path =
        pathfinding::prelude::astar(&Unit(from), steps, |it| it.0.manhattan(to), |it| it.0 == to);
    black_box(path.unwrap()).1
}

pub fn run(Trips { map, ends }: Trips) -> Times {
    against_pathfinding::<Vec<_>>(
        || ends.iter().map(|&(from, to)| declared(&map, from, to)).collect(),
        || ends.iter().map(|&(from, to)| theirs(&map, from, to)).collect(),
    )
}
