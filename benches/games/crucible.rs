//! Advent of Code 2023/17, both parts, on 141x141 blocks. The run lengths are run-time values.

use search_benches::input::Rng;
use search_benches::{Times, against_pathfinding};
use search_core::prelude::*;

struct City {
    loss: Grid<u8>,
    least: u8,
    most: u8,
}

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = City)]
struct Crucible {
    #[within(world.loss)]
    at: Pos,
    facing: Direction,
    #[within(0..=world.most)]
    run: u8,
}

#[moves(cost_type = u32)]
impl Crucible {
    #[step(cost = 1..=9)]
    fn roll(self, city: &City, #[each(self.ways())] facing: Direction) -> Option<(Self, u32)> {
        let run = if facing == self.facing {
            self.run + 1
        } else {
            (self.run >= city.least).then_some(1)?
        };
        let at = self.at + facing;
        Some((Self { at, facing, run }, u32::from(*city.loss.get(at)?)))
    }

    fn ways(self) -> [Direction; 3] {
        [self.facing, self.facing.left(), self.facing.right()]
    }

    fn done(&self, city: &City) -> bool {
        self.at == Pos::new(140, 140) && self.run >= city.least
    }
}

fn starts() -> [Crucible; 2] {
    [Direction::Right, Direction::Down].map(|facing| Crucible {
        at: Pos::new(0, 0),
        facing,
        run: 0,
    })
}

fn theirs(city: &City) -> u64 {
    // `dijkstra` takes one start, so the usual `run == 0` may turn at once.
    let next = |&from: &Crucible| {
        from.ways().into_iter().filter_map(move |way| {
            let from = if from.run == 0 { Crucible { facing: way, ..from } } else { from };
            from.roll(city, way).filter(|(to, _)| to.run <= city.most)
        })
    };
    pathfinding::prelude::dijkstra(&starts()[0], next, |c| c.done(city)).unwrap().1.into()
}

pub fn run() -> Times {
    let rng = &mut Rng(6);
    let loss = Grid::from_fn(141, 141, |_| 1 + rng.below(9) as u8);
    let cities = [(1, 3), (4, 10)].map(|(least, most)| City { loss: loss.clone(), least, most });
    against_pathfinding::<u64>(
        || {
            cities
                .iter()
                .map(|city| {
                    u64::from(
                        Search::new_in(starts(), city)
                            .until(|c| c.done(city))
                            .cost()
                            .unwrap()
                            .unwrap(),
                    )
                })
                .sum()
        },
        || cities.iter().map(theirs).sum(),
    )
}
