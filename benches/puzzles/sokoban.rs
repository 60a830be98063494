//! The fewest steps that solve a Sokoban level with three boxes.

use search_benches::{Times, against_pathfinding};
use search_core::prelude::*;

const LEVEL: &str = "\
##########
#....#...#
#........#
#..#..#..#
#........#
#.#....#.#
#....#...#
##########";

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Store {
    #[within(world)]
    keeper: Pos,
    /// The boxes are alike, so they are kept sorted.
    #[within(world)]
    boxes: [Pos; 3],
}

#[moves]
impl Store {
    #[step(cost = 1)]
    fn walk(&self, level: &Grid<u8>, #[each(Direction::ALL)] toward: Direction) -> Option<Self> {
        let (keeper, mut boxes) = (self.keeper + toward, self.boxes);
        if level[keeper] == b'#' {
            return None;
        }
        if let Some(pushed) = boxes.iter().position(|&at| at == keeper) {
            let beyond = keeper + toward;
            if level[beyond] == b'#' || boxes.contains(&beyond) {
                return None;
            }
            boxes[pushed] = beyond;
            boxes.sort_unstable_by_key(|at| (at.row, at.col));
        }
        Some(Self { keeper, boxes })
    }
}

pub fn run() -> Times {
    let level = &Grid::parse(LEVEL).unwrap();
    let cells = |cells: [(i32, i32); 3]| cells.map(|(row, col)| Pos::new(row, col));
    let start = Store { keeper: Pos::new(1, 1), boxes: cells([(2, 2), (2, 3), (4, 2)]) };
    let targets = cells([(1, 8), (5, 8), (6, 6)]);
    let steps = |&store: &Store| {
        Direction::ALL.into_iter().filter_map(move |toward| store.walk(level, toward))
    };
    against_pathfinding(
        || Some(start.search_in(level).until(|it| it.boxes == targets).path().unwrap()?.len()),
        || Some(pathfinding::prelude::bfs(&start, steps, |it| it.boxes == targets)?.len() - 1),
    )
}
