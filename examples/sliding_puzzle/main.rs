//! The sliding puzzle: the 8-puzzle, the 15-puzzle and their oblong kin.
//!
//! Numbered tiles fill a frame but for one blank, which can change places with a tile beside it.
//! How few moves put the tiles in order?

mod board;
#[path = "../common/mod.rs"]
mod common;
mod count;
mod frame;
mod instances;
mod patterns;

use board::Goal;
use common::{Flag, Options, Output, Problem, Result};

const PROBLEM: Problem = Problem {
    name: "sliding_puzzle",
    about: "Prints the fewest moves that lead to `0 1 2 ...`, and where the blank goes in each.\n\n\
            Input: the tiles, a row a line, with 0 for the blank; at most 16 cells. A square board\n\
            may stand on one line.",
    sample: "5 9 2 3\n\
             1 0 6 7\n\
             4 13 15 14\n\
             8 12 11 10\n",
};

const COUNT: Flag = Flag {
    name: "--count",
    value: Some("SIZE"),
    about: "Instead, count the states at each depth of a board such as 3x3 or 4x3.",
};
const THREADS: Flag = Flag {
    name: "--threads",
    value: Some("COUNT"),
    about: "Count on so many threads; by default, 1.",
};
const INSTANCES: Flag = Flag {
    name: "--instances",
    value: Some("FILE"),
    about: "Instead, solve and check 15-puzzles, each a line: a number, 16 tiles, a length.",
};
const BLANK_LAST: Flag =
    Flag { name: "--blank-last", value: None, about: "Take `1 2 ... 0` as the goal." };

fn run(options: &Options, output: &mut Output) -> Result {
    let goal = options.get(&BLANK_LAST).map_or(Goal::BlankFirst, |_| Goal::BlankLast);
    match (options.get(&COUNT), options.get(&INSTANCES)) {
        (Some(_), Some(_)) => Err("give either `--count` or `--instances`".into()),
        (Some(size), None) => count::count(size, options.get(&THREADS), output),
        _ if options.get(&THREADS).is_some() => Err("`--threads` needs `--count`".into()),
        (None, Some(_)) if options.file.is_some() || options.explain => {
            Err("`--instances` takes neither a second file nor `--explain`".into())
        }
        (None, Some(file)) => instances::solve(file, goal, output),
        (None, None) => {
            PROBLEM.solve(options, output, |input, output| board::solve(input, goal, output))
        }
    }
}

fn main() -> std::process::ExitCode {
    PROBLEM.run_with(&[COUNT, THREADS, INSTANCES, BLANK_LAST], run)
}
