//! The states on all cheapest paths through a 141×141 maze, where a turn costs 1,000 steps.

use std::collections::HashSet;

use search_core::prelude::*;

use crate::answer::Answer;

const START: Runner = Runner { at: Pos::new(139, 1), facing: Direction::Right };
const EXIT: Pos = Pos::new(1, 139);

#[derive(SearchSpace, Clone, Copy, PartialEq, Eq, Hash)]
#[search(world = Grid<bool>)]
struct Runner {
    #[within(world)]
    at: Pos,
    facing: Direction,
}

#[moves]
impl Runner {
    #[step(cost = 1)]
    fn ahead(self, open: &Grid<bool>) -> Option<Self> {
        let at = self.at + self.facing;
        open[at].then_some(Self { at, ..self })
    }

    #[step(cost = 1000)]
    fn turn(self) -> [Self; 2] {
        [self.facing.left(), self.facing.right()].map(|facing| Self { facing, ..self })
    }
}

pub struct Maze(Grid<bool>);

impl Maze {
    /// A depth-first maze with one wall in ten taken out, so that routes fork and join.
    pub fn new() -> Self {
        let mut rng = fastrand::Rng::with_seed(7);
        let mut open = Grid::from_fn(141, 141, |pos| pos == START.at);
        let mut stack = vec![START.at];
        while let Some(&at) = stack.last() {
            let fresh = |way: &Direction| open.get(at + way.offset() * 2) == Some(&false);
            match rng.choice(Direction::ALL.into_iter().filter(fresh).collect::<Vec<_>>()) {
                Some(way) => {
                    (open[at + way], open[at + way + way]) = (true, true);
                    stack.push(at + way + way);
                }
                None => drop(stack.pop()),
            }
        }
        for pos in open.positions() {
            let inside = (1..140).contains(&pos.row) && (1..140).contains(&pos.col);
            open[pos] |= inside && (pos.row + pos.col) % 2 == 1 && rng.u8(0..10) == 0;
        }
        Self(open)
    }

    pub fn declared(&self) -> impl Answer {
        let query = START.search_in(&self.0).until(|runner| runner.at == EXIT);
        let paths = query.shortest_paths().unwrap().unwrap();
        (paths.states().count() as u64, paths.cost())
    }

    /// Without a heuristic, like the declaration.
    pub fn pathfinding(&self) -> impl Answer {
        let moves = |runner: &Runner| {
            let [left, right] = runner.turn().map(|it| Some((it, 1000)));
            [runner.ahead(&self.0).map(|it| (it, 1)), left, right].into_iter().flatten()
        };
        let found = pathfinding::prelude::astar_bag(&START, moves, |_| 0, |it| it.at == EXIT);
        let (paths, cost) = found.unwrap();
        (paths.flatten().collect::<HashSet<_>>().len() as u64, cost)
    }
}
