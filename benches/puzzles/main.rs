//! Puzzles and planners whose states are hashed or sparse in their bounds, against `pathfinding`.

mod amphipods;
mod fifteen;
mod generators;
mod goap;
mod heavy_tiles;
mod pancakes;
mod sokoban;
mod words;

fn main() {
    search_benches::group!(puzzles:
        generators, goap, sokoban, fifteen, pancakes, words, amphipods, heavy_tiles,
    );
}
