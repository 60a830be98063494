//! Everyday queries on a game's map, against the `pathfinding` crate.

mod convoy;
mod crucible;
mod dungeon;
mod float_trips;
mod frames;
mod haulers;
mod hex_ranges;
mod integer_trips;
mod monsters;
mod navmesh;
mod storeys;
mod terrain;
mod voxels;

use search_benches::run_group;

fn main() {
    run_group(
        "games",
        &[
            ("monsters", monsters::run),
            ("short_integer", || integer_trips::run(terrain::short_trips())),
            ("long_integer", || integer_trips::run(terrain::long_trips())),
            ("short_float", || float_trips::run(terrain::short_trips())),
            ("long_float", || float_trips::run(terrain::long_trips())),
            ("crucible", crucible::run),
            ("haulers", haulers::run),
            ("hex_ranges", hex_ranges::run),
            ("storeys", storeys::run),
            ("convoy", convoy::run),
            ("navmesh", navmesh::run),
            ("voxels", voxels::run),
        ],
    );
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
