//! Puzzles and planners whose states are hashed or sparse in their bounds, against `pathfinding`.

mod amphipods;
mod discs;
mod fifteen;
mod generators;
mod goap;
mod heavy_tiles;
mod pancakes;
mod pattern_database;
mod sokoban;
mod words;

fn main() {
    search_benches::group!(puzzles:
        generators, goap, sokoban, fifteen, pancakes, words, amphipods, heavy_tiles, discs,
        pattern_database,
    );
}
