//! 150 dwarves cross a fortress of eight floors of 96x96 cells, joined by a few stairs, by A*.

use std::hint::black_box;

use search_benches::input::Rng;
use search_benches::{Times, against_pathfinding};
use search_core::{Cache, prelude::*};

const SIDE: usize = 96;
const FLOORS: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Tile {
    Rock,
    Floor,
    Stairs,
}

struct Fortress {
    floors: Vec<Grid<Tile>>,
}

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Fortress)]
struct Dwarf {
    #[within(0..world.floors.len() as i32)]
    floor: i32,
    #[within(world.floors[0])]
    at: Pos,
}

#[moves(cost_type = u32)]
impl Dwarf {
    #[step(cost = 1)]
    fn walk(self, fortress: &Fortress, #[each(Direction::ALL)] way: Direction) -> Option<Self> {
        let to = Self { at: self.at + way, ..self };
        (to.tile(fortress) != Tile::Rock).then_some(to)
    }

    #[step(cost = 4)]
    fn climb(self, fortress: &Fortress, #[each([-1, 1])] by: i32) -> Option<Self> {
        let to = Self { floor: self.floor + by, ..self };
        (self.tile(fortress) == Tile::Stairs && to.tile(fortress) == Tile::Stairs).then_some(to)
    }

    fn tile(self, fortress: &Fortress) -> Tile {
        fortress
            .floors
            .get(self.floor as usize)
            .and_then(|floor| floor.get(self.at))
            .map_or(Tile::Rock, |&tile| tile)
    }

    fn estimate(self, to: Self) -> u32 {
        self.at.row.abs_diff(to.at.row)
            + self.at.col.abs_diff(to.at.col)
            + 4 * self.floor.abs_diff(to.floor)
    }
}

type Input = (Fortress, Vec<(Dwarf, Dwarf)>);

fn declared((fortress, trips): &Input) -> u64 {
    let mut cache = Cache::new();
    trips
        .iter()
        .filter_map(|&(from, to)| {
            let path = from
                .search_in(fortress)
                .reusing(&mut cache)
                .to(to)
                .heuristic(|it| it.estimate(to))
                .path()
                .unwrap()?;
            Some(u64::from(black_box(path).cost()))
        })
        .sum()
}

fn theirs((fortress, trips): &Input) -> u64 {
    let next = |&it: &Dwarf| {
        let walks =
            Direction::ALL.into_iter().filter_map(move |way| Some((it.walk(fortress, way)?, 1)));
        walks.chain([-1, 1].into_iter().filter_map(move |by| Some((it.climb(fortress, by)?, 4))))
    };
    trips
        .iter()
        .filter_map(|&(from, to)| {
            let path =
                pathfinding::prelude::astar(&from, next, |it| it.estimate(to), |&it| it == to)?;
            Some(u64::from(black_box(path).1))
        })
        .sum()
}

fn input() -> Input {
    let rng = &mut Rng(13);
    let mut floors: Vec<_> = (0..FLOORS)
        .map(|_| {
            Grid::from_fn(SIDE, SIDE, |at| match (at.row % 8, at.col % 8) {
                (0, 4) | (4, 0) if rng.below(4) > 0 => Tile::Floor,
                (0, _) | (_, 0) => Tile::Rock,
                _ => Tile::Floor,
            })
        })
        .collect();
    let in_room = |rng: &mut Rng| {
        Pos::new(
            (rng.below(SIDE / 8) * 8 + 1 + rng.below(7)) as i32,
            (rng.below(SIDE / 8) * 8 + 1 + rng.below(7)) as i32,
        )
    };
    for floor in (1..FLOORS).flat_map(|floor| [floor; 6]) {
        let at = in_room(rng);
        (floors[floor - 1][at], floors[floor][at]) = (Tile::Stairs, Tile::Stairs);
    }
    let mut dwarf = || Dwarf { floor: rng.below(FLOORS) as i32, at: in_room(rng) };
    (Fortress { floors }, (0..150).map(|_| (dwarf(), dwarf())).collect())
}

pub fn run() -> Times {
    let input = input();
    against_pathfinding(|| declared(&input), || theirs(&input))
}
