//! Prints the time and the peak heap of whole-grid searches, a cell, at two sizes.

use std::time::{Duration, Instant};

use peak_alloc::PeakAlloc;
use search_core::prelude::*;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

#[derive(SearchSpace, Clone, Copy, PartialEq, Eq, Hash)]
#[search(world = Grid<bool>)]
struct Shifting(#[within(world)] Pos);

#[moves]
impl Shifting {
    #[valid]
    fn on_road(&self, roads: &Grid<bool>) -> bool {
        roads[self.0]
    }

    #[step(cost = 1)]
    fn walk(#[each(Direction::ALL)] toward: Direction) -> Direction {
        toward
    }
}

#[derive(SearchSpace, Clone, Copy, PartialEq, Eq, Hash)]
#[search(world = Grid<bool>)]
struct Ordinary(#[within(world)] Pos);

#[moves]
impl Ordinary {
    #[step(cost = 1)]
    fn walk(&self, roads: &Grid<bool>, #[each(Direction::ALL)] toward: Direction) -> Option<Self> {
        roads.get(self.0 + toward)?.then_some(Self(self.0 + toward))
    }
}

#[allow(clippy::cast_precision_loss)]
fn measure<T>(name: &str, cells: usize, search: impl Fn() -> Result<T, SearchError>) {
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    let time = |_| {
        let began = Instant::now();
        search().unwrap();
        began.elapsed()
    };
    let fastest = (0..9).map(time).min().unwrap_or(Duration::ZERO);
    let (nanos, bytes) = (fastest.as_nanos() as f64, (HEAP.peak_usage() - before) as f64);
    let (nanos, bytes) = (nanos / cells as f64, bytes / cells as f64);
    println!("{name:<22} {cells:>8} cells {nanos:>6.1} ns a cell {bytes:>5.2} bytes a cell");
}

fn main() {
    if !search_benches::is_chosen("memory") {
        return;
    }
    for side in [1000, 3162] {
        let mut rng = fastrand::Rng::with_seed(1);
        let roads = Grid::from_fn(side, side, |pos| pos.row + pos.col < 8 || rng.u8(0..4) > 0);
        let shifting = || Shifting(Pos::new(0, 0)).search_in(&roads);
        let ordinary = || Ordinary(Pos::new(0, 0)).search_in(&roads);
        let cells = side * side;
        measure("shifts, cost()", cells, || shifting().until(|it| it.0.row < 0).cost());
        measure("shifts, distances()", cells, || shifting().distances());
        measure("ordinary, cost()", cells, || ordinary().until(|it| it.0.row < 0).cost());
        measure("ordinary, distances()", cells, || ordinary().distances());
    }
}
