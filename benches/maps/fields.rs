//! Flow fields: small ones on a large map, and repairs against building again.

use std::cell::RefCell;

use search_benches::input::Rng;
use search_benches::{Contender, Times, race};
use search_core::FlowField;
use search_core::prelude::*;

/// The cost of entering each cell, where 0 is a wall.
type Terrain = Grid<u8>;

/// A unit with eight moves, which cost what the entered cell does.
#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Terrain)]
struct Unit(#[within(world)] Pos);

#[moves(two_way)]
impl Unit {
    #[valid]
    fn on_floor(&self, map: &Terrain) -> bool {
        map[self.0] > 0
    }

    #[step(cost = 10..=42)]
    fn go(&self, map: &Terrain, #[each(Offset::AROUND)] by: Offset) -> Option<(Self, u64)> {
        let is_open = |rows, cols| map[self.0 + Offset::new(rows, cols)] > 0;
        let ground = u64::from(*map.get(self.0 + by)?);
        let length = if by.rows == 0 || by.cols == 0 { 10 } else { 14 };
        (is_open(by.rows, 0) && is_open(0, by.cols)).then_some((Self(self.0 + by), length * ground))
    }
}

fn ground(rng: &mut Rng) -> u8 {
    [0, 0, 3, 1, 1, 1, 1, 1, 1, 1][rng.below(10)]
}

/// A square map, and a destination in a clearing at its centre.
fn terrain(side: usize) -> (Terrain, Unit) {
    let (rng, centre) = (&mut Rng(86), Pos::new(side as i32 / 2, side as i32 / 2));
    let map =
        Grid::from_fn(side, side, |at| if at.manhattan(centre) < 3 { 1 } else { ground(rng) });
    (map, Unit(centre))
}

/// The field within `max_cost` on 1024×1024 cells, against the forward search.
pub fn small(max_cost: u64) -> Times {
    let (map, goal) = terrain(1024);
    let search = || goal.search_in(&map).max_cost(max_cost);
    // The costs differ by direction, so the two agree only in having got somewhere.
    let field = || search().backward().flow_field().unwrap();
    let tree = || search().path_tree().unwrap();
    race(
        &[Contender::new("field", field, |field| field.len() > 1)],
        &[Contender::new("path_tree", tree, |tree| tree.len() > 1)],
    )
}

/// Frames of seven random edits each, against building the field in each of them.
pub fn repairs(side: usize, frames: usize) -> Times {
    let (map, goal) = terrain(side);
    let build = |map: &Terrain| goal.search_in(map).backward().flow_field().unwrap();
    // The later frames undo the earlier ones, so that each round has the same work.
    let rng = &mut Rng(87);
    let cell = |rng: &mut Rng| Pos::new(rng.below(side) as i32, rng.below(side) as i32);
    let mut edits: Vec<_> = (0..7 * frames / 2).map(|_| (cell(rng), ground(rng))).collect();
    edits.extend(edits.clone().into_iter().map(|(at, _)| (at, map[at])));
    let play = |world: &RefCell<(Terrain, FlowField<Unit>)>, repairs: bool| {
        let (map, field) = &mut *world.borrow_mut();
        let answers = edits.chunks(7).map(|edits| {
            for &(at, ground) in edits {
                map[at] = ground;
            }
            if repairs {
                let around = |at| Offset::AROUND.map(|by| at + by).into_iter().chain([at]);
                field.repair(map, edits.iter().flat_map(|edit| around(edit.0)).map(Unit)).unwrap();
            } else {
                *field = build(map);
            }
            (field.len(), edits.iter().filter_map(|it| field.cost(&Unit(it.0))).sum::<u64>())
        });
        answers.collect::<Vec<_>>()
    };
    let [ours, theirs] = [(); 2].map(|()| RefCell::new((map.clone(), build(&map))));
    race(
        &[Contender::new("repair", || play(&ours, true), |answers| answers)],
        &[Contender::new("rebuild", || play(&theirs, false), |answers| answers)],
    )
}
