//! IDA* on 20 scrambled 15-puzzles, with the Manhattan heuristic.

use search_core::prelude::*;

use crate::answer::{Answer, summarise};
use search_benches::input::slides;

type Tiles = [u8; 16];

const SOLVED: Tiles = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

#[inline]
fn manhattan(tiles: &Tiles) -> u32 {
    let away = |(at, &tile): (u8, &u8)| {
        if tile == 0 { 0 } else { (at / 4).abs_diff(tile / 4) + (at % 4).abs_diff(tile % 4) }
    };
    (0..16).zip(tiles).map(away).sum::<u8>().into()
}

#[derive(SearchSpace, Clone, Copy, PartialEq, Eq, Hash)]
struct Board(Tiles);

#[moves(cost_type = u32)]
impl Board {
    #[step(cost = 1)]
    fn slide(self) -> impl Iterator<Item = Self> {
        slides::<4, 16>(self.0).map(Self)
    }
}

pub struct Scrambles(Vec<Tiles>);

impl Scrambles {
    pub fn new() -> Self {
        let mut rng = fastrand::Rng::with_seed(5);
        let mut slide = |tiles, _| rng.choice(slides::<4, 16>(tiles).collect::<Vec<_>>()).unwrap();
        Self((0..20).map(|_| (0..120).fold(SOLVED, &mut slide)).collect())
    }

    pub fn declared(&self) -> impl Answer {
        summarise(self.0.iter().map(|&tiles| {
            let query = Board(tiles).search().to(Board(SOLVED)).heuristic(|it| manhattan(&it.0));
            query.iterative_deepening().path().unwrap().unwrap().cost()
        }))
    }

    pub fn pathfinding(&self) -> impl Answer {
        summarise(self.0.iter().map(|tiles| {
            let moves = |&tiles: &Tiles| slides::<4, 16>(tiles).map(|next| (next, 1));
            pathfinding::prelude::idastar(tiles, moves, manhattan, |it| *it == SOLVED).unwrap().1
        }))
    }
}
