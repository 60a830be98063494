//! Times each workload as a declaration, as a textbook loop and with other crates.
//!
//! `benches/ratios.sh` turns the times into speed-ups.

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

/// Makes a benchmark of each listed method of a workload, once they have all agreed.
macro_rules! race {
    ($name:ident: $workload:ty = $new:expr; $($way:ident),+) => {
        mod $name {
            use super::*;

            static WORKLOAD: std::sync::LazyLock<$workload> = std::sync::LazyLock::new(|| {
                let workload = $new;
                let answers = [$(answer::Answer::summary(workload.$way())),+];
                assert!(answers.iter().all(|it| *it == answers[0] && it.0 > 0), "{answers:?}");
                workload
            });

            $(
                #[divan::bench(sample_count = 100, max_time = 2)]
                fn $way(bencher: divan::Bencher) {
                    let workload = &*WORKLOAD;
                    // Freeing the answer is timed too, since the peers free theirs inside.
                    bencher.bench(|| drop(divan::black_box(divan::black_box(workload).$way())));
                }
            )+
        }
    };
}

race!(maze_30: maze::Maze = maze::Maze::new(30); declared, ordinary, textbook, pathfinding);
race!(maze_55: maze::Maze = maze::Maze::new(55); declared, ordinary, textbook, pathfinding);
race!(distance_field: open_field::Field = open_field::Field::new(); declared, textbook, pathfinding);
race!(cell_costs_1_to_9: cell_costs::Cave = cell_costs::Cave::new(); declared, textbook, pathfinding);
race!(seek_from_5: hide_and_seek::Line = hide_and_seek::Line(5); declared, any_cost, textbook, pathfinding);
race!(seek_from_100000: hide_and_seek::Line = hide_and_seek::Line(100_000); declared, any_cost, textbook, pathfinding);
race!(puzzle_5x2: puzzle::Puzzle = puzzle::Puzzle::SOLVED; declared, hashed, textbook, pathfinding);
race!(short_queries: open_field::Strolls = open_field::Strolls::new(); declared, pathfinding);
race!(explicit_graph: graph::Network = graph::Network::new(); declared, textbook, pathfinding, petgraph);
race!(a_star_maps: game_map::Map = game_map::Map::new(); declared, pathfinding);
race!(ida_star_15: fifteen::Scrambles = fifteen::Scrambles::new(); declared, pathfinding);
race!(bidirectional_cube: cube::Scrambles = cube::Scrambles::new(); declared, pathfinding);
race!(all_paths_turns: turns::Maze = turns::Maze::new(); declared, pathfinding);

fn main() {
    divan::main();
}
