//! Everyday queries on a game's map, against the `pathfinding` crate.

mod crucible;
mod dungeon;
mod float_trips;
mod frames;
mod integer_trips;
mod monsters;
mod terrain;

use search_benches::{group, run_group};

fn main() {
    run_group(
        "a_star",
        &[
            ("monsters", monsters::run),
            ("short_integer", || integer_trips::run(terrain::short_trips())),
            ("long_integer", || integer_trips::run(terrain::long_trips())),
            ("short_float", || float_trips::run(terrain::short_trips())),
            ("long_float", || float_trips::run(terrain::long_trips())),
        ],
    );
    group!(dijkstra: crucible);
    run_group(
        "frames",
        &[
            ("cached_monsters", monsters::cached),
            ("cached_short_trips", frames::short_trips),
            ("job", frames::job),
            ("reversible_field", frames::reversible_field),
            ("derived_field", frames::derived_field),
        ],
    );
}
