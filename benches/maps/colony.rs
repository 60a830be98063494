//! 50 whole frames of a colony of 500 agents on 256×256 cells, of which 7 change in each frame.
//!
//! Every agent asks a flow field for its way to the stockpile, and 10 plan a trip of their own, one
//! of them into a sealed vault. The rival is this library without `repair`, regions or jump points.

use std::hint::black_box;

use search_benches::input::Rng;
use search_benches::maps::{Map, blocks};
use search_benches::{Contender, Times, race};
use search_core::prelude::*;
use search_core::{Cache, FlowField};

const FRAMES: usize = 50;
const STOCKPILE: Pos = Pos::new(128, 128);
const VAULT: Pos = Pos::new(40, 200);

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Map)]
struct Colonist(#[within(world)] Pos);

#[moves(reversible)]
impl Colonist {
    #[valid]
    fn on_floor(&self, map: &Map) -> bool {
        map[self.0]
    }

    #[step(cost = 10)]
    fn walk(#[each(Direction::ALL)] toward: Direction) -> Direction {
        toward
    }

    #[step(cost = 14, cut_corners = false)]
    fn slant(#[each(Offset::DIAGONAL)] by: Offset) -> Offset {
        by
    }
}

/// The same moves, but not as shifts.
#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Map)]
struct Plain(#[within(world)] Pos);

#[moves(reversible)]
impl Plain {
    #[valid]
    fn on_floor(&self, map: &Map) -> bool {
        map[self.0]
    }

    #[step(cost = 10)]
    fn walk(&self, #[each(Direction::ALL)] toward: Direction) -> Self {
        Self(self.0 + toward)
    }

    #[step(cost = 14)]
    fn slant(&self, map: &Map, #[each(Offset::DIAGONAL)] by: Offset) -> Option<Self> {
        let is_open = |by: (i32, i32)| map.get(self.0 + by) == Some(&true);
        (is_open((by.rows, 0)) && is_open((0, by.cols))).then(|| Self(self.0 + by))
    }
}

/// The agents' places are drawn beforehand, since two fields may choose differently among ties.
struct Frame {
    edits: Vec<Pos>,
    agents: Vec<Pos>,
    goals: Vec<Pos>,
}

impl Frame {
    fn edit(&self, map: &mut Map) {
        self.edits.iter().for_each(|&at| map[at] ^= true);
    }

    fn follow<S: Moves<Cost = u64>>(&self, field: &FlowField<S>, state: impl Fn(Pos) -> S) -> u64 {
        let ask = |at: S| black_box(field.next(&at)).and(field.cost(&at));
        self.agents.iter().filter_map(|&at| ask(state(at))).sum()
    }

    fn trips(&self) -> impl Iterator<Item = (Pos, Pos)> {
        self.agents.iter().copied().zip(self.goals.iter().copied())
    }
}

fn colony() -> (Map, Vec<Frame>) {
    let (rng, mut first) = (&mut Rng(88), blocks());
    for at in first.positions() {
        let (is_kept_clear, to_vault) = (at.chebyshev(STOCKPILE) < 16, at.chebyshev(VAULT));
        first[at] = to_vault != 1 && (first[at] || is_kept_clear || to_vault == 0);
    }
    let mut cells = |count, accept: &dyn Fn(Pos) -> bool| -> Vec<_> {
        let cell = || Pos::new(rng.below(256) as i32, rng.below(256) as i32);
        std::iter::repeat_with(cell).filter(|&at| accept(at)).take(count).collect()
    };
    let mut map = first.clone();
    let frames = (0..FRAMES).map(|_| {
        let edits = cells(7, &|at| at != STOCKPILE && at.chebyshev(VAULT) > 1);
        edits.iter().for_each(|&at| map[at] ^= true);
        let goals = [cells(9, &|at| map[at]), vec![VAULT]].concat();
        Frame { edits, agents: cells(500, &|at| map[at]), goals }
    });
    (first, frames.collect())
}

fn with_features(mut map: Map, frames: &[Frame]) -> Vec<[u64; 2]> {
    let mut field = Colonist(STOCKPILE).search_in(&map).backward().flow_field().unwrap();
    let play = |frame: &Frame| {
        frame.edit(&mut map);
        let around = frame.edits.iter().flat_map(|&at| Offset::AROUND.map(|by| at + by));
        field.repair(&map, around.chain(frame.edits.iter().copied()).map(Colonist)).unwrap();
        let planners = frame.trips().map(|(from, _)| Colonist(from));
        let regions = Search::new_in(planners, &map).regions().unwrap();
        let trips = frame.trips().map(|(from, to)| (Colonist(from), Colonist(to)));
        let possible = trips.filter(|(from, to)| regions.of(from) == regions.of(to));
        let paths = possible.filter_map(|(from, to)| from.search_in(&map).to(to).path().unwrap());
        [frame.follow(&field, Colonist), paths.map(|path| path.cost()).sum()]
    };
    frames.iter().map(play).collect()
}

fn without(mut map: Map, frames: &[Frame]) -> Vec<[u64; 2]> {
    let mut cache = Cache::new();
    let play = |frame: &Frame| {
        frame.edit(&mut map);
        let field = Plain(STOCKPILE).search_in(&map).backward().flow_field().unwrap();
        let paths = frame.trips().filter_map(|(from, to)| {
            let estimate = |it: &Plain| 6 * it.0.chebyshev(to) + 4 * it.0.manhattan(to);
            let search = Plain(from).search_in(&map).reusing(&mut cache);
            search.to(Plain(to)).heuristic(estimate).path().unwrap()
        });
        [frame.follow(&field, Plain), paths.map(|path| path.cost()).sum()]
    };
    frames.iter().map(play).collect()
}

pub fn run() -> Times {
    let (map, frames) = colony();
    race(
        &[Contender::new("declared", || with_features(map.clone(), &frames), |it| it)],
        &[Contender::new("without", || without(map.clone(), &frames), |it| it)],
    )
}
