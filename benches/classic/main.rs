//! Searches of whole spaces and the specialised algorithms, against loops and other crates.

mod answer;
mod cell_costs;
mod cube;
mod fifteen;
mod game_map;
mod graph;
mod grids;
mod hide_and_seek;
mod maze;
mod open_field;
mod puzzle;
mod turns;

use search_benches::{Contender, race, run_group};

use crate::answer::Answer;

/// Races the methods of a workload: its declarations against its rivals.
macro_rules! workload {
    ($name:ident = $input:expr; $($ours:ident),+ => $($rival:ident),+) => {
        (stringify!($name), || {
            let input = $input;
            race(
                &[$(Contender::new(stringify!($ours), || input.$ours(), Answer::summary)),+],
                &[$(Contender::new(stringify!($rival), || input.$rival(), Answer::summary)),+],
            )
        })
    };
}

fn main() {
    run_group(
        "classic",
        &[
            workload!(maze_30 = maze::Maze::new(30); declared, ordinary => textbook, pathfinding),
            workload!(maze_55 = maze::Maze::new(55); declared, ordinary => textbook, pathfinding),
            workload!(distance_field = open_field::Field::new(); declared => textbook, pathfinding),
            workload!(cell_costs_1_to_9 = cell_costs::Cave::new(); declared => textbook, pathfinding),
            workload!(seek_from_5 = hide_and_seek::Line(5); declared, any_cost => textbook, pathfinding),
            workload!(seek_from_100000 = hide_and_seek::Line(100_000); declared, any_cost => textbook, pathfinding),
            workload!(puzzle_5x2 = puzzle::Puzzle::SOLVED; declared, hashed => textbook, pathfinding),
            workload!(short_queries = open_field::Strolls::new(); declared => pathfinding),
            workload!(explicit_graph = graph::Network::new(); declared => textbook, pathfinding, petgraph),
            workload!(a_star_maps = game_map::Map::new(); declared => pathfinding),
            workload!(ida_star_15 = fifteen::Scrambles::new(); declared => pathfinding),
            workload!(bidirectional_cube = cube::Scrambles::new(); declared => pathfinding),
            workload!(all_paths_turns = turns::Maze::new(); declared => pathfinding),
        ],
    );
}
