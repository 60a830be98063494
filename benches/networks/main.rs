//! Prepared networks, beside `fast_paths` on roads and `pathfinding`'s A* on maps.
//!
//! The worlds are generated. `FILES="rome99.gr Berlin_0_256.map"` measures those files instead.

mod maps;
mod roads;

use std::time::{Duration, Instant};

use peak_alloc::PeakAlloc;
use search_benches::is_chosen;
use search_benches::maps::{blocks, open_field, parse, rooms, rubble};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// What `prepare` gives, how long it took, and the bytes that its result holds.
fn prepared<T>(prepare: impl FnOnce() -> T) -> (T, Duration, usize) {
    let (before, began) = (HEAP.current_usage(), Instant::now());
    let result = prepare();
    (result, began.elapsed(), HEAP.current_usage() - before)
}

/// Asks each trip once. Gives the costs, and the mean time in microseconds.
fn asked<T, C>(trips: &[T], ask: impl FnMut(&T) -> C) -> (Vec<C>, f64) {
    let began = Instant::now();
    let costs = trips.iter().map(ask).collect();
    (costs, began.elapsed().as_secs_f64() * 1e6 / trips.len() as f64)
}

/// A name, and what measures it.
type Workload = (&'static str, fn(&str));

fn main() {
    if let Ok(files) = std::env::var("FILES") {
        for file in files.split_whitespace() {
            let text = std::fs::read_to_string(file).expect("the file can be read");
            if file.ends_with(".gr") {
                roads::compare(file, &roads::parse(&text));
            } else {
                maps::compare(file, &parse(&text));
            }
        }
        return;
    }
    let workloads: [Workload; 6] = [
        ("networks/city", |name| roads::compare(name, &roads::city(210))),
        ("networks/tenfold_city", |name| roads::compare(name, &roads::city(664))),
        ("networks/blocks", |name| maps::compare(name, &blocks())),
        ("networks/rubble", |name| maps::compare(name, &rubble())),
        ("networks/rooms", |name| maps::compare(name, &rooms())),
        ("networks/open_field", |name| maps::compare(name, &open_field())),
    ];
    workloads.into_iter().filter(|(name, _)| is_chosen(name)).for_each(|(name, run)| run(name));
}
