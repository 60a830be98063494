//! Maps that change, so that nothing can be prepared.
//!
//! The maps are generated. `FILES="Berlin_0_256.map"` times trips on those files instead, from the
//! scenarios in `Berlin_0_256.map.scen`.

mod colony;
mod fields;
mod regions;
mod trips;

use search_benches::maps::{blocks, rooms, rubble};
use search_benches::run_group;

fn main() {
    if let Ok(files) = std::env::var("FILES") {
        return files.split_whitespace().for_each(trips::scenarios);
    }
    run_group(
        "jumps",
        &[
            ("blocks", || trips::random(&blocks())),
            ("rubble", || trips::random(&rubble())),
            ("rooms", || trips::random(&rooms())),
        ],
    );
    run_group(
        "open",
        &[
            ("5_steps", || trips::open(5, 0)),
            ("40_steps", || trips::open(40, 0)),
            ("900_steps", || trips::open(900, 0)),
            ("5_steps_walls", || trips::open(5, 2)),
            ("40_steps_walls", || trips::open(40, 2)),
            ("900_steps_walls", || trips::open(900, 2)),
        ],
    );
    run_group(
        "fields",
        &[
            ("within_70", || fields::small(70)),
            ("within_300", || fields::small(300)),
            ("repair_256", || fields::repairs(256, 100)),
            ("repair_1024", || fields::repairs(1024, 20)),
        ],
    );
    run_group(
        "regions",
        &[
            ("blocks_4", || regions::four_ways(&blocks())),
            ("rubble_4", || regions::four_ways(&rubble())),
            ("rooms_4", || regions::four_ways(&rooms())),
            ("blocks_8", || regions::eight_ways(&blocks())),
            ("rubble_8", || regions::eight_ways(&rubble())),
            ("rooms_8", || regions::eight_ways(&rooms())),
        ],
    );
    run_group("colony", &[("50_frames", colony::run)]);
}
