//! Bidirectional search on 50 scrambles of the 2×2×2 cube.

use search_core::prelude::*;

use crate::answer::{Answer, summarise};

/// Seven corners and their twists. The eighth never moves.
#[derive(SearchSpace, Clone, Copy, PartialEq, Eq, Hash)]
struct Cube {
    corners: [u8; 7],
    twists: [u8; 7],
}

const SOLVED: Cube = Cube { corners: [0, 1, 2, 3, 4, 5, 6], twists: [0; 7] };

/// A quarter turn of the up, right and front faces.
const FACES: [Cube; 3] = [
    Cube { corners: [3, 0, 1, 2, 4, 5, 6], twists: [0; 7] },
    Cube { corners: [4, 1, 2, 0, 6, 5, 3], twists: [2, 0, 0, 1, 1, 0, 2] },
    Cube { corners: [1, 5, 2, 3, 0, 4, 6], twists: [1, 2, 0, 0, 2, 1, 0] },
];

#[moves(reversible)]
impl Cube {
    #[step(cost = 1)]
    fn turns(self) -> [Self; 9] {
        let mut cube = self;
        std::array::from_fn(|turn| {
            cube = if turn % 3 == 0 { self } else { cube }.then(&FACES[turn / 3]);
            cube
        })
    }

    #[inline]
    fn then(self, turn: &Self) -> Self {
        let from = turn.corners.map(usize::from);
        Self {
            corners: from.map(|from| self.corners[from]),
            twists: std::array::from_fn(|at| (self.twists[from[at]] + turn.twists[at]) % 3),
        }
    }
}

pub struct Scrambles(Vec<Cube>);

impl Scrambles {
    pub fn new() -> Self {
        let mut rng = fastrand::Rng::with_seed(6);
        let mut turn = |cube: Cube, _| cube.turns()[rng.usize(0..9)];
        Self((0..50).map(|_| (0..60).fold(SOLVED, &mut turn)).collect())
    }

    pub fn declared(&self) -> impl Answer {
        summarise(
            self.0.iter().map(|cube| {
                cube.search().to(SOLVED).bidirectional().path().unwrap().unwrap().cost()
            }),
        )
    }

    pub fn pathfinding(&self) -> impl Answer {
        summarise(self.0.iter().map(|cube| {
            let moves = |cube: &Cube| cube.turns();
            let path = pathfinding::prelude::bfs_bidirectional(cube, &SOLVED, moves, moves);
            path.unwrap().len() as u64 - 1
        }))
    }
}
