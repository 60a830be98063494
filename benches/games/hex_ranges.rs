//! A tactics AI on 64x64 hexagons asks 5,000 times where a unit can go this turn, and by which way.

use std::hint::black_box;

use search_benches::input::Rng;
use search_benches::{Times, against_pathfinding};
use search_core::prelude::*;

const SIDE: i32 = 64;
const SIDES: [(i32, i32); 6] = [(1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)];

/// The toll of plain, forest, hill and lake on foot, on horse and on wings. 0 forbids entry.
const TOLLS: [[u8; 4]; 3] = [[1, 2, 2, 0], [1, 3, 4, 0], [1, 1, 1, 1]];

#[derive(Clone, Copy)]
struct Tile {
    ground: u8,
    enemy: bool,
    worth: u8,
}

struct View<'a> {
    tiles: &'a [Tile],
    tolls: [u8; 4],
}

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = View<'_>)]
struct Hex {
    #[within(0..SIDE)]
    q: i32,
    #[within(0..SIDE)]
    r: i32,
}

#[moves(cost_type = u32)]
impl Hex {
    #[step(cost = 1..=4)]
    fn march(self, view: &View<'_>, #[each(SIDES)] side: (i32, i32)) -> Option<(Self, u32)> {
        let to = Self { q: self.q + side.0, r: self.r + side.1 };
        let tile = to.tile(view.tiles).filter(|tile| !tile.enemy)?;
        let toll = view.tolls[tile.ground as usize];
        (toll > 0).then_some((to, toll.into()))
    }

    fn tile(self, tiles: &[Tile]) -> Option<Tile> {
        ((0..SIDE).contains(&self.q) && (0..SIDE).contains(&self.r))
            .then(|| tiles[(self.r * SIDE + self.q) as usize])
    }

    fn score(self, tiles: &[Tile], cost: u32) -> u64 {
        u64::from(self.tile(tiles).unwrap().worth) + u64::from(cost)
    }
}

type Input = (Vec<Tile>, Vec<(Hex, [u8; 4], u32)>);

fn declared((tiles, units): &Input) -> u64 {
    units
        .iter()
        .map(|&(from, tolls, points)| {
            let view = View { tiles, tolls };
            let range = from.search_in(&view).max_cost(points).path_tree().unwrap();
            black_box(&range).iter().map(|(hex, cost)| hex.score(tiles, cost)).sum::<u64>()
        })
        .sum()
}

fn theirs((tiles, units): &Input) -> u64 {
    units
        .iter()
        .map(|&(from, tolls, points)| {
            let view = &View { tiles, tolls };
            let next = |&hex: &Hex| SIDES.into_iter().filter_map(move |side| hex.march(view, side));
            let range: Vec<_> = pathfinding::prelude::dijkstra_reach(&from, next)
                .take_while(|it| it.total_cost <= points)
                .collect();
            black_box(&range).iter().map(|it| it.node.score(tiles, it.total_cost)).sum::<u64>()
        })
        .sum()
}

pub fn run() -> Times {
    let rng = &mut Rng(12);
    let mut tile = |_| Tile {
        ground: [0, 0, 0, 0, 0, 1, 1, 2, 2, 3][rng.below(10)],
        enemy: rng.below(25) == 0,
        worth: rng.below(9) as u8,
    };
    let tiles: Vec<_> = (0..SIDE * SIDE).map(&mut tile).collect();
    let units: Vec<_> = (0..5000)
        .map(|i| {
            let [q, r] = [(); 2].map(|()| rng.below(SIDE as usize) as i32);
            (Hex { q, r }, TOLLS[i % 3], 4 + rng.below(5) as u32)
        })
        .collect();
    let input = (tiles, units);
    against_pathfinding(|| declared(&input), || theirs(&input))
}
