//! A hand-written `Eq` that makes mirror images equal. Every path must still be playable.

use std::hash::{Hash, Hasher};

use search_core::Path;
use search_core::prelude::*;

use crate::oracle::seeds;

/// A place on a board, which equals its image in the diagonal.
#[derive(SearchSpace, Clone, Copy, Debug)]
#[search(hashed)]
struct Piece<const MOST: u64>(i32, i32);

impl<const MOST: u64> Piece<MOST> {
    fn sorted(self) -> (i32, i32) {
        (self.0.min(self.1), self.0.max(self.1))
    }
}

impl<const MOST: u64> Eq for Piece<MOST> {}

impl<const MOST: u64> PartialEq for Piece<MOST> {
    fn eq(&self, other: &Self) -> bool {
        self.sorted() == other.sorted()
    }
}

impl<const MOST: u64> Hash for Piece<MOST> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.sorted().hash(hasher);
    }
}

#[moves(reversible)]
impl<const MOST: u64> Piece<MOST> {
    #[valid]
    fn on_board(&self) -> bool {
        (0..7).contains(&self.0) && (0..7).contains(&self.1)
    }

    #[step(cost = 1)]
    fn slide(&self, #[each([(0, 1), (1, 0), (0, -1), (-1, 0)])] by: (i32, i32)) -> Self {
        Self(self.0 + by.0, self.1 + by.1)
    }

    #[step(cost = MOST)]
    fn leap(&self, #[each([(0, 3), (3, 0), (0, -3), (-3, 0)])] by: (i32, i32)) -> Self {
        Self(self.0 + by.0, self.1 + by.1)
    }
}

fn check<const MOST: u64>() {
    let network = Piece::<MOST>(0, 0).search().prepare().unwrap();
    for mut rng in seeds(200) {
        let [start, goal] = [(); 2].map(|()| Piece::<MOST>(rng.i32(0..7), rng.i32(0..7)));
        let play = |path: Path<Piece<MOST>>| {
            let mut at = start;
            assert_eq!((path.start().0, path.start().1), (at.0, at.1));
            for step in path.steps() {
                at = at.neighbors().find(|it| it.via == step.via).expect("a legal move").state;
                assert_eq!((step.state.0, step.state.1), (at.0, at.1));
            }
            assert_eq!(at, goal);
            path.cost()
        };
        let query = || start.search().to(goal);
        for path in [
            query().path(),
            query().bidirectional().path(),
            start.search().path_tree().unwrap().path_to(&goal),
            network.router().path_in(&start, &goal, &()),
        ] {
            assert_eq!(path.unwrap().map(play), query().cost().unwrap());
        }
        let ranked = query().walks().take(5).chain(query().simple_paths().take(5));
        assert_eq!(ranked.map(|path| play(path.unwrap())).min(), query().cost().unwrap());
    }
}

#[test]
fn the_moves_of_a_path_can_be_played_from_its_start() {
    check::<1>();
    check::<2>();
}
