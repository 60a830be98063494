//! Which queue and table served a search, and the sizes that lead to each kind of table.
//!
//! None of this is public behaviour. The tests look at it to be sure that they reach every engine,
//! and only this module knows the words and the numbers.

use search_core::Distances;
use search_core::prelude::*;
use search_core::private::report_to;

use super::goal;

pub const BFS: &str = "layers";
pub const ZERO_ONE_BFS: &str = "layers, each closed under the free moves";
pub const CURSORS: &str = "one cursor a cost";
pub const BUCKETS: &str = "buckets";
pub const RADIX_HEAP: &str = "a radix heap";
pub const QUEUES: [&str; 5] = [BFS, ZERO_ONE_BFS, CURSORS, BUCKETS, RADIX_HEAP];

pub const FLAT: &str = "flat";
pub const HASHED: &str = "hashed";
pub const KERNEL: &str = "flat, with the kernel for shifts";

/// Within bounds of this many states, a small search stays hashed.
pub const HASHED_BOUNDS: usize = 1 << 30;
/// Within these, a search of a few hundred states begins hashed and ends flat.
pub const GROWING_BOUNDS: usize = 5000;
/// The sides of a grid on which a search begins hashed, and the kernel takes over.
pub const GROWING_SIDES: std::ops::Range<usize> = 70..90;
/// Bounds that begin flat, and a `max_memory` too small for that table once its costs take 8 bytes.
pub const TIGHT_BOUNDS: (usize, u64) = (4096, 30_000);
/// Bounds within which 500 states end flat, and a `max_memory` that keeps them hashed.
#[allow(dead_code, reason = "only the tests of memory use it")]
pub const ROOMY_BOUNDS: (u64, u64) = (100_000, 80_000);
/// A `max_memory` that fits a flat table of 100,000 small costs beside a queue of all its states.
pub const NARROW_CELLS_MEMORY: u64 = 3_200_000;

/// One of the queues above, and one of the tables.
#[derive(Clone, Copy, Debug)]
pub struct Report {
    pub queue: &'static str,
    pub table: &'static str,
}

fn observe<'w, S: Moves, T>(
    search: Search<'w, '_, S>,
    question: fn(Search<'w, '_, S>) -> T,
) -> (T, Report) {
    let mut report = search_core::private::Report::default();
    let answer = question(report_to(search, &mut report));
    (answer, Report { queue: report.queue, table: report.table })
}

/// The answer of `distances()`, and what it ended with.
pub fn distances<S: Moves>(
    search: Search<'_, '_, S>,
) -> (Result<Distances<S>, SearchError>, Report) {
    #[allow(clippy::redundant_closure_for_method_calls, reason = "it takes any lifetime")]
    observe(search, |search| search.distances())
}

/// What `distances()` ends with. It must succeed.
pub fn last<S: Moves>(search: Search<'_, '_, S>) -> Report {
    let (distances, report) = distances(search);
    distances.unwrap();
    report
}

/// What a search has set up before its first move.
pub fn first<S: Moves>(search: Search<'_, '_, S>) -> Report {
    observe(search, |search| search.until(goal(&|_| true)).cost().unwrap()).1
}
