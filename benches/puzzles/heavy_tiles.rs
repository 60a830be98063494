//! An 8-puzzle in which a slide costs the number on the tile. The state is a hashed array.

use std::hint::black_box;

use search_benches::{Times, against_pathfinding};
use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Board([u8; 9]);

#[moves(cost_type = u32)]
impl Board {
    #[step(cost = 1..=8)]
    fn slide(&self, #[each(Direction::ALL)] toward: Direction) -> Option<(Self, u32)> {
        let gap = self.0.iter().position(|&tile| tile == 0)?;
        let Pos { row, col } = Pos::new(gap as i32 / 3, gap as i32 % 3) + toward;
        ((0..3).contains(&row) && (0..3).contains(&col)).then(|| {
            let mut next = *self;
            next.0.swap(gap, (3 * row + col) as usize);
            (next, next.0[gap].into())
        })
    }
}

const SOLVED: Board = Board([1, 2, 3, 4, 5, 6, 7, 8, 0]);

fn declared(start: Board) -> Option<u32> {
    Some(black_box(start.search().to(SOLVED).path().unwrap()?).cost())
}

fn theirs(start: Board) -> Option<u32> {
    let slides =
        |&it: &Board| Direction::ALL.into_iter().filter_map(move |toward| it.slide(toward));
    Some(black_box(pathfinding::prelude::dijkstra(&start, slides, |&it| it == SOLVED)?).1)
}

pub fn run() -> Times {
    let start = Board([0, 8, 7, 6, 5, 4, 3, 2, 1]);
    against_pathfinding(|| declared(black_box(start)), || theirs(black_box(start)))
}
