//! Searches in which setting up, or the step from one layer to the next, is most of the work.

mod graphs;
mod jugs;
mod ladders;
mod lift;
mod mazes;

use search_benches::{group, run_group};

fn main() {
    group!(many: jugs, ladders, lift);
    run_group(
        "extreme",
        &[
            ("chain", graphs::chain),
            ("weighted_chain", graphs::weighted_chain),
            ("corridor", mazes::corridor),
            ("column", mazes::column),
            ("six_by_six", mazes::six_by_six),
            ("twelve_nodes", graphs::twelve_nodes),
            ("complete_400", graphs::complete_400),
        ],
    );
}
