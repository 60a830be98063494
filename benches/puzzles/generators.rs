//! Advent of Code 2016/11 with ten pairs. Pairs are interchangeable, so a state keeps them sorted.

use search_benches::{Times, against_pathfinding};
use search_core::prelude::*;

const PAIRS: usize = 10;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Lab {
    #[within(0..4)]
    lift: i8,
    /// The floors of a generator and of its chip.
    #[within(0..4)]
    pairs: [[i8; 2]; PAIRS],
}

#[moves]
impl Lab {
    #[valid]
    fn safe(&self) -> bool {
        let radiant = self.pairs.iter().fold(0, |floors, pair| floors | 1 << pair[0]);
        self.pairs.iter().all(|&[generator, chip]| generator == chip || radiant >> chip & 1 == 0)
    }

    #[step(cost = 1)]
    fn ride(
        self,
        #[each([1, -1])] by: i8,
        #[each(self.here(0))] first: usize,
        #[each(self.here(first))] second: usize,
    ) -> Self {
        let mut next = Self { lift: self.lift + by, ..self };
        next.pairs[first / 2][first % 2] = next.lift;
        next.pairs[second / 2][second % 2] = next.lift;
        next.pairs.sort_unstable();
        next
    }

    fn here(self, from: usize) -> impl Iterator<Item = usize> {
        (from..2 * PAIRS).filter(move |item| self.pairs[item / 2][item % 2] == self.lift)
    }
}

fn successors(&lab: &Lab) -> Vec<Lab> {
    let mut next = Vec::with_capacity(32);
    for by in [1, -1].into_iter().filter(|by| (0..4).contains(&(lab.lift + by))) {
        for first in lab.here(0) {
            next.extend(
                lab.here(first).map(|second| lab.ride(by, first, second)).filter(Lab::safe),
            );
        }
    }
    next
}

pub fn run() -> Times {
    let mut pairs = [[0, 0]; PAIRS];
    pairs[PAIRS - 3..].copy_from_slice(&[[1, 1], [1, 2], [1, 2]]);
    let (start, goal) = (Lab { lift: 0, pairs }, Lab { lift: 3, pairs: [[3, 3]; PAIRS] });
    against_pathfinding(
        || start.search().to(goal).cost().unwrap().unwrap(),
        || {
            pathfinding::prelude::bfs(&start, successors, |&lab| lab == goal).unwrap().len() as u64
                - 1
        },
    )
}
