//! 1,500 colonists on 256x256 cells each walk to the nearest stack of the kind that they need.

use std::hint::black_box;

use search_benches::input::Rng;
use search_benches::{Times, against_pathfinding};
use search_core::{Cache, prelude::*};

const SIDE: usize = 256;

/// A `toll` of 0 is a wall, and an item of 0 is nothing.
struct Colony {
    toll: Grid<u8>,
    items: Grid<u8>,
}

impl Colony {
    fn toll(&self, at: Pos) -> Option<u32> {
        self.toll.get(at).filter(|&&toll| toll > 0).map(|&toll| toll.into())
    }

    fn step(&self, from: Pos, by: Offset) -> Option<(Pos, u32)> {
        let to = from + by;
        let toll = self.toll(to)?;
        if by.rows == 0 || by.cols == 0 {
            return Some((to, 10 * toll));
        }
        self.toll(Pos::new(from.row, to.col)).and(self.toll(Pos::new(to.row, from.col)))?;
        Some((to, 14 * toll))
    }
}

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Colony)]
struct Hauler(#[within(world.toll)] Pos);

#[moves(cost_type = u32)]
impl Hauler {
    #[step(cost = 10..=42)]
    fn walk(&self, colony: &Colony, #[each(Offset::AROUND)] by: Offset) -> Option<(Self, u32)> {
        colony.step(self.0, by).map(|(to, cost)| (Self(to), cost))
    }
}

type Input = (Colony, Vec<(Pos, u8)>);

fn declared((colony, needs): &Input) -> u64 {
    let mut cache = Cache::new();
    needs
        .iter()
        .filter_map(|&(from, kind)| {
            let search = Hauler(from).search_in(colony).reusing(&mut cache);
            let path = search.until(|it| colony.items[it.0] == kind).path().unwrap()?;
            Some(u64::from(black_box(path).cost()))
        })
        .sum()
}

fn theirs((colony, needs): &Input) -> u64 {
    needs
        .iter()
        .filter_map(|&(from, kind)| {
            let steps =
                |&at: &Pos| Offset::AROUND.into_iter().filter_map(move |by| colony.step(at, by));
            let path =
                pathfinding::prelude::dijkstra(&from, steps, |&at| colony.items[at] == kind)?;
            Some(u64::from(black_box(path).1))
        })
        .sum()
}

fn input() -> Input {
    let rng = &mut Rng(11);
    let mut toll = Grid::from_fn(SIDE, SIDE, |_| {
        [0, 2, 2, 3, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1][rng.below(16)]
    });
    for _ in 0..220 {
        let [height, width] = [(); 2].map(|()| 5 + rng.below(8) as i32);
        let corner = Pos::new(rng.below(SIDE - 13) as i32, rng.below(SIDE - 13) as i32);
        for (rows, cols) in (0..=height).flat_map(|rows| (0..=width).map(move |cols| (rows, cols)))
        {
            toll[corner + Offset::new(rows, cols)] =
                u8::from(rows % height != 0 && cols % width != 0);
        }
        toll[corner + Offset::new(0, width / 2)] = 3;
        toll[corner + Offset::new(height / 2, width)] = 3;
    }
    let mut floor = || loop {
        let at = Pos::new(rng.below(SIDE) as i32, rng.below(SIDE) as i32);
        if toll[at] > 0 {
            break at;
        }
    };
    let mut items = Grid::from_fn(SIDE, SIDE, |_| 0);
    for (kind, stacks) in (1..).zip([1600, 800, 400, 200, 40]) {
        (0..stacks).for_each(|_| items[floor()] = kind);
    }
    let needs = (0..1500).map(|i| (floor(), 1 + (i % 5) as u8)).collect();
    (Colony { toll, items }, needs)
}

pub fn run() -> Times {
    let input = input();
    against_pathfinding(|| declared(&input), || theirs(&input))
}
