//! Caches, jobs and flow fields on a 256×256 map of rooms, with terrain costs and eight directions.

use std::cell::RefCell;
use std::convert::identity;
use std::task::Poll;

use pathfinding::prelude::dijkstra_all;
use search_benches::input::Rng;
use search_benches::{Contender, Times, against_pathfinding, race};
use search_core::{Cache, prelude::*};

use crate::dungeon::{Abilities, Tile, floor_near, generate};
use crate::monsters::{Monster, View, cost_of_path, octile, theirs};

const ABILITIES: Abilities = Abilities { swims: true, opens_doors: true };
const CENTRE: Pos = Pos::new(136, 136);

/// A map, and trips on it of at most `reach` cells each way.
fn trips(count: usize, reach: i32) -> (Grid<Tile>, Vec<(Pos, Pos)>) {
    let rng = &mut Rng(71);
    let map = generate(rng);
    let trip = || {
        let from = floor_near(&map, rng, CENTRE, 119);
        (from, floor_near(&map, rng, from, reach))
    };
    let possible =
        std::iter::repeat_with(trip).filter(|it| theirs(&map, ABILITIES, it.0, it.1).is_some());
    let trips = possible.take(count).collect();
    (map, trips)
}

pub fn short_trips() -> Times {
    let ((map, trips), cache) = (trips(5000, 8), RefCell::new(Cache::new()));
    let view = View { map: &map, abilities: ABILITIES };
    let declared = |&(from, to): &_| {
        cost_of_path(Monster(from).search_in(&view).reusing(&mut cache.borrow_mut()), to)
    };
    against_pathfinding::<Vec<_>>(
        || trips.iter().map(declared).collect(),
        || trips.iter().map(|&(from, to)| theirs(&map, ABILITIES, from, to)).collect(),
    )
}

/// Long trips, 100 expansions at a time, against the same searches in one go.
pub fn job() -> Times {
    let (map, trips) = trips(40, 200);
    let view = View { map: &map, abilities: ABILITIES };
    let in_steps = |&(from, to): &(Pos, Pos)| {
        let query = Monster(from).search_in(&view).to(Monster(to));
        let mut job = query.heuristic(move |it| octile(it.0, to)).into_job().unwrap();
        loop {
            if let Poll::Ready(path) = job.advance(&view, 100).unwrap() {
                return path.map(|path| path.cost());
            }
        }
    };
    let at_once = |&(from, to): &_| cost_of_path(Monster(from).search_in(&view), to);
    race::<Vec<_>>(
        &[Contender::new("declared", || trips.iter().map(in_steps).collect(), identity)],
        &[Contender::new("one go", || trips.iter().map(at_once).collect(), identity)],
    )
}

/// Pays for both cells of a step, so that the way back costs the same.
#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<Tile>)]
struct Walker(#[within(world)] Pos);

#[moves(cost_type = u32, reversible)]
impl Walker {
    #[step(cost = 20..=112)]
    fn walk(&self, map: &Grid<Tile>, #[each(Offset::AROUND)] by: Offset) -> Option<(Self, u32)> {
        let (to, cost) = ABILITIES.step(map, self.0, by)?;
        let length = if by.rows == 0 || by.cols == 0 { 10 } else { 14 };
        Some((Self(to), cost + length * ABILITIES.toll(map, self.0)?))
    }
}

/// The sum of the costs on the map's diagonal.
fn sample(cost: impl Fn(Pos) -> Option<u32>) -> u32 {
    (0..256).filter_map(|at| cost(Pos::new(at, at))).sum()
}

pub fn reversible_field() -> Times {
    let map = &generate(&mut Rng(71));
    let steps = |&at: &Walker| Offset::AROUND.into_iter().filter_map(move |by| at.walk(map, by));
    against_pathfinding(
        || {
            let field = Walker(CENTRE).search_in(map).backward().flow_field().unwrap();
            sample(|at| field.cost(&Walker(at)))
        },
        || {
            let field = dijkstra_all(&Walker(CENTRE), steps);
            sample(|at| field.get(&Walker(at)).map(|it| it.1))
        },
    )
}

pub fn derived_field() -> Times {
    let map = &generate(&mut Rng(71));
    let view = View { map, abilities: ABILITIES };
    let steps_into = |&to: &Pos| {
        let origins = Offset::AROUND.into_iter().filter(move |&by| map.get(to - by).is_some());
        origins.filter_map(move |by| Some((to - by, ABILITIES.step(map, to - by, by)?.1)))
    };
    against_pathfinding(
        || {
            let field = Monster(CENTRE).search_in(&view).backward().flow_field().unwrap();
            sample(|at| field.cost(&Monster(at)))
        },
        || {
            let field = dijkstra_all(&CENTRE, steps_into);
            sample(|at| field.get(&at).map(|it| it.1))
        },
    )
}
