//! Hide and Seek 3 (Baekjoon 13549).
//!
//! A seeker at x can walk to x - 1 or x + 1 in a second, or teleport to 2x in no time. How soon
//! can she get from N to K?

mod common;

use common::{Flag, Input, Options, Output, Problem, Result, explain, save};
use search_core::prelude::*;

const FARTHEST: i32 = 100_000;
const STATES_DRAWN: usize = 14;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Seeker {
    #[within(0..=FARTHEST)]
    x: i32,
}

#[moves]
impl Seeker {
    #[step(cost = 1)]
    fn walk(&self) -> [Self; 2] {
        [Self { x: self.x - 1 }, Self { x: self.x + 1 }]
    }

    #[step(cost = 0)]
    fn teleport(&self) -> Self {
        Self { x: self.x * 2 }
    }
}

const _: () = assert!(matches!(Seeker::ALGORITHM, Algorithm::ZeroOneBfs));

fn solve(mut input: Input, options: &Options, output: &mut Output) -> Result {
    let mut line = input.line("`N K`")?;
    let seeker = Seeker { x: line.number("N", 0..=FARTHEST)? };
    let hider = Seeker { x: line.number("K", 0..=FARTHEST)? };
    line.end()?;
    input.end()?;

    output.cost(seeker.search().to(hider).cost()?, b'\n');

    if output.explains {
        let route = explain::search(output, seeker.search(), |search| search.to(hider).path())?;
        explain::moves(output, route.as_ref(), |seeker| seeker.x.to_string());
    }
    if let Some(file) = options.get(&DOT) {
        save(
            file,
            &seeker.search().to(hider).draw_dot(STATES_DRAWN, |it| format!("x = {}", it.x))?,
        )?;
    }
    Ok(())
}

const PROBLEM: Problem = Problem {
    name: "hide_and_seek",
    about: "Prints the least time from N to K. Walking to x - 1 or x + 1 takes a second, and\n\
            teleporting to 2x takes none.\n\n\
            Input: `N K`, each from 0 to 100000.",
    sample: "7 50\n",
};

const DOT: Flag = Flag {
    name: "--dot",
    value: Some("FILE"),
    about: "Also draw the states around the route, for Graphviz.",
};

fn main() -> std::process::ExitCode {
    PROBLEM.run_with(&[DOT], |options, output| {
        PROBLEM.solve(options, output, |input, output| solve(input, options, output))
    })
}
