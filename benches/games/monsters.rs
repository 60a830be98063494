//! Ten frames in which doors change and 200 monsters with different abilities each run A*.

use std::cell::RefCell;

use search_benches::input::Rng;
use search_benches::{Times, against_pathfinding};
use search_core::{Cache, prelude::*};

use crate::dungeon::{Abilities, Tile, floor_near, generate};

pub struct View<'a> {
    pub map: &'a Grid<Tile>,
    pub abilities: Abilities,
}

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = View<'_>)]
pub struct Monster(#[within(world.map)] pub Pos);

#[moves(cost_type = u32)]
impl Monster {
    #[step(cost = 10..=56)]
    fn walk(&self, view: &View<'_>, #[each(Offset::AROUND)] by: Offset) -> Option<(Self, u32)> {
        let (to, cost) = view.abilities.step(view.map, self.0, by)?;
        Some((Self(to), cost))
    }
}

pub fn octile(a: Pos, b: Pos) -> u32 {
    let (rows, cols) = (a.row.abs_diff(b.row), a.col.abs_diff(b.col));
    10 * rows.max(cols) + 4 * rows.min(cols)
}

struct Frame {
    map: Grid<Tile>,
    orders: Vec<(Abilities, Pos, Pos)>,
}

fn play(frames: &[Frame], route: impl Fn(&Grid<Tile>, Abilities, Pos, Pos) -> Option<u32>) -> u64 {
    let orders =
        frames.iter().flat_map(|frame| frame.orders.iter().map(move |order| (frame, order)));
    orders
        .filter_map(|(frame, &(who, from, to))| route(&frame.map, who, from, to))
        .map(u64::from)
        .sum()
}

fn frames() -> Vec<Frame> {
    let rng = &mut Rng(1);
    let mut map = generate(rng);
    (0..10)
        .map(|_| {
            for at in map.positions() {
                if let Tile::Door { open } = &mut map[at] {
                    *open = rng.below(10) > 0;
                }
            }
            let orders = (0..200)
                .map(|i| {
                    let from = floor_near(&map, rng, Pos::new(128, 128), 127);
                    (
                        Abilities { swims: i % 3 == 0, opens_doors: i % 2 == 0 },
                        from,
                        floor_near(&map, rng, from, 24),
                    )
                })
                .collect();
            Frame { map: map.clone(), orders }
        })
        .collect()
}

pub fn theirs(map: &Grid<Tile>, abilities: Abilities, from: Pos, to: Pos) -> Option<u32> {
    let steps =
        |&at: &Pos| Offset::AROUND.into_iter().filter_map(move |by| abilities.step(map, at, by));
    let path = pathfinding::prelude::astar(&from, steps, |&at| octile(at, to), |&at| at == to);
    Some(std::hint::black_box(path?).1)
}

pub fn cost_of_path(search: Search<'_, '_, Monster>, to: Pos) -> Option<u32> {
    let path = search.to(Monster(to)).heuristic(|m| octile(m.0, to)).path();
    Some(std::hint::black_box(path.unwrap()?).cost())
}

pub fn run() -> Times {
    let frames = frames();
    let declared = |map: &_, abilities, from, to| {
        cost_of_path(Monster(from).search_in(&View { map, abilities }), to)
    };
    against_pathfinding(|| play(&frames, declared), || play(&frames, theirs))
}

/// The same with one cache for all monsters.
pub fn cached() -> Times {
    let (frames, cache) = (frames(), RefCell::new(Cache::new()));
    let declared = |map: &_, abilities, from, to| {
        cost_of_path(
            Monster(from).search_in(&View { map, abilities }).reusing(&mut cache.borrow_mut()),
            to,
        )
    };
    against_pathfinding(|| play(&frames, declared), || play(&frames, theirs))
}
