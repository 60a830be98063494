//! Puzzles and planners whose states are hashed or sparse in their bounds, against `pathfinding`.

mod fifteen;
mod generators;
mod goap;
mod pancakes;
mod sokoban;
mod words;

fn main() {
    search_benches::group!(puzzles: generators, goap, sokoban, fifteen, pancakes, words);
}
