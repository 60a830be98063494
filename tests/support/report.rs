//! Which engine and table served a search, and the sizes that lead to each kind of table.
//!
//! None of this is public behaviour. The tests look at it to be sure that they reach every engine,
//! and only this module knows the words and the numbers.

use std::ops::ControlFlow;

use search_core::Distances;
use search_core::prelude::*;

pub const BFS: &str = "BFS";
pub const ZERO_ONE_BFS: &str = "0-1 BFS";
pub const DIJKSTRA: &str = "Dijkstra";
pub const ENGINES: [&str; 3] = [BFS, ZERO_ONE_BFS, DIJKSTRA];
/// It takes over from BFS and 0-1 BFS, for `cost()` and `distances()`.
pub const KERNEL: &str = "the kernel for shifts";

pub const FLAT: &str = "flat";
pub const HASHED: &str = "hashed";

/// Within bounds of this many states, a small search stays hashed.
pub const HASHED_BOUNDS: usize = 1 << 30;
/// Within these, a search of a few hundred states begins hashed and ends flat.
pub const GROWING_BOUNDS: usize = 30_000;
/// Within these, a table begins flat, in the narrowest cells that its engine has.
pub const NARROW_BOUNDS: usize = 3000;
/// A `max_memory` too small for that table once its costs take 8 bytes.
pub const TIGHT_MEMORY: u64 = 30_000;
/// The greatest cost that a cell of 1, 2, 4 and 8 bytes holds.
pub const CELL_LIMITS: [u64; 4] = [0xff - 1, 0xffff - 1, 0xffff_ffff - 1, u64::MAX - 1];
/// Bounds within which 500 states end flat, and a `max_memory` that keeps them hashed.
#[allow(dead_code, reason = "only the tests of memory use it")]
pub const ROOMY_BOUNDS: (u64, u64) = (100_000, 80_000);

/// From this many starts, the kernel takes over at the first pause, which a clock brings soon.
pub const KERNEL_STARTS: usize = 30;
/// The sides of a grid on which it takes over even without a clock.
pub const KERNEL_SIDES: std::ops::Range<usize> = 85..100;
/// The side of a grid, and a `max_memory` that fits the kernel beside costs of 4 bytes but not of
/// 8.
pub const TIGHT_GRID: (usize, u64) = (120, 180_000);

/// One of the engines above, and one of the tables.
#[derive(Clone, Copy, Debug)]
pub struct Report {
    pub engine: &'static str,
    pub table: &'static str,
}

/// The answer of `distances()`, and what it ended with.
///
/// Reporting gives the search a clock, so its engine pauses every few states.
pub fn distances<S: Moves>(
    search: Search<'_, '_, S>,
) -> (Result<Distances<S>, SearchError>, Report) {
    reported(search, ControlFlow::Continue(()))
}

fn reported<S: Moves>(
    search: Search<'_, '_, S>,
    reply: ControlFlow<()>,
) -> (Result<Distances<S>, SearchError>, Report) {
    let mut strategy = "";
    let search = search.on_progress(|progress| {
        strategy = progress.strategy;
        reply
    });
    let distances = search.distances();
    let words: Vec<_> = strategy.split("; ").collect();
    let [engine, _queue, table] = words[..] else { panic!("{strategy:?} is no strategy") };
    (distances, Report { engine, table })
}

/// What `distances()` ends with. It must succeed.
pub fn last<S: Moves>(search: Search<'_, '_, S>) -> Report {
    let (distances, report) = distances(search);
    distances.unwrap();
    report
}

/// What `distances()` begins with.
pub fn first<S: Moves>(search: Search<'_, '_, S>) -> Report {
    reported(search, ControlFlow::Break(())).1
}
