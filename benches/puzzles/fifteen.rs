//! A* on 20 scrambled 15-puzzles, with the Manhattan distance.

use std::hint::black_box;

use search_benches::input::Rng;
use search_benches::{Times, against_pathfinding};
use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Board {
    tiles: [u8; 16],
    blank: u8,
}

const SOLVED: Board =
    Board { tiles: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15], blank: 0 };

#[moves(cost_type = u32)]
impl Board {
    #[step(cost = 1)]
    fn slide(&self, #[each(Direction::ALL)] toward: Direction) -> Option<Self> {
        let to = Pos::new((self.blank / 4).into(), (self.blank % 4).into()) + toward;
        ((0..4).contains(&to.row) && (0..4).contains(&to.col)).then(|| {
            let mut next = Self { blank: (to.row * 4 + to.col) as u8, ..*self };
            next.tiles.swap(self.blank.into(), next.blank.into());
            next
        })
    }

    fn manhattan(&self) -> u32 {
        let tiles = (0_u8..).zip(self.tiles).filter(|&(_, tile)| tile != 0);
        tiles
            .map(|(at, tile)| u32::from((at / 4).abs_diff(tile / 4) + (at % 4).abs_diff(tile % 4)))
            .sum()
    }
}

fn declared(board: &Board) -> u32 {
    black_box(board.search().to(SOLVED).heuristic(Board::manhattan).path().unwrap().unwrap()).cost()
}

fn theirs(board: &Board) -> u32 {
    let slides = |&board: &Board| {
        Direction::ALL.into_iter().filter_map(move |toward| Some((board.slide(toward)?, 1)))
    };
    black_box(
        pathfinding::prelude::astar(board, slides, Board::manhattan, |it| *it == SOLVED).unwrap(),
    )
    .1
}

pub fn run() -> Times {
    let rng = &mut Rng(61);
    let mut slide = |board: Board, _| board.slide(Direction::ALL[rng.below(4)]).unwrap_or(board);
    let boards: Vec<_> = (0..20).map(|_| (0..110).fold(SOLVED, &mut slide)).collect();
    against_pathfinding::<Vec<_>>(
        || boards.iter().map(declared).collect(),
        || boards.iter().map(theirs).collect(),
    )
}
