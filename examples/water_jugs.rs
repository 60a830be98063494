//! Water jugs.
//!
//! Unmarked jugs of known sizes can be filled, emptied or poured into one another. How few moves
//! leave a given amount in one of them?

mod common;

use std::fmt::{self, Display};

use common::{Input, Output, Problem, Result, explain};
use search_core::prelude::*;

const MAX_JUGS: usize = 3;
const MAX_SIZE: u16 = 1000;

/// The litres in each jug. The world is the jugs' sizes.
#[derive(SearchSpace, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[search(world = [u16])]
struct Jugs([u16; MAX_JUGS]);

#[moves]
impl Jugs {
    #[step(cost = 1)]
    fn fill(&self, sizes: &[u16], #[each(0..sizes.len())] jug: usize) -> Self {
        self.with(jug, sizes[jug])
    }

    #[step(cost = 1)]
    fn empty(&self, sizes: &[u16], #[each(0..sizes.len())] jug: usize) -> Self {
        self.with(jug, 0)
    }

    /// Until one is empty or the other is full.
    #[step(cost = 1)]
    fn pour(
        &self,
        sizes: &[u16],
        #[each(0..sizes.len())] from: usize,
        #[each((0..sizes.len()).filter(|&to| to != from))] to: usize,
    ) -> Self {
        let litres = self.0[from].min(sizes[to] - self.0[to]);
        self.with(from, self.0[from] - litres).with(to, self.0[to] + litres)
    }

    fn with(mut self, jug: usize, litres: u16) -> Self {
        self.0[jug] = litres;
        self
    }
}

/// `#[moves]` made this enum, with a field for each `#[each]`, so a path can say what it did.
impl Display for JugsMove {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Fill { jug } => write!(f, "fill jug {}", jug + 1),
            Self::Empty { jug } => write!(f, "empty jug {}", jug + 1),
            Self::Pour { from, to } => write!(f, "pour jug {} into jug {}", from + 1, to + 1),
        }
    }
}

fn solve(mut input: Input, output: &mut Output) -> Result {
    let mut line = input.line("the jugs' sizes")?;
    let mut sizes = Vec::new();
    while !line.rest().is_empty() {
        if sizes.len() == MAX_JUGS {
            return Err(line.error(format_args!("there are more than {MAX_JUGS} jugs")));
        }
        sizes.push(line.number("a jug's size", 1..=MAX_SIZE)?);
    }
    let mut line = input.line("the amount to measure")?;
    let wanted = line.number("the amount", 1..=MAX_SIZE)?;
    line.end()?;
    input.end()?;

    let search = || Jugs::default().search_in(&sizes[..]);
    let measured = |jugs: &Jugs| jugs.0.contains(&wanted);
    let path = search().until(measured).path()?;
    output.cost(path.as_ref().map(search_core::Path::cost), b'\n');
    for step in path.iter().flat_map(search_core::Path::steps) {
        writeln!(output, "{}: {:?}", step.via, &step.state.0[..sizes.len()]);
    }

    if output.explains {
        explain::search(output, search(), |search| search.until(measured).path())?;
    }
    Ok(())
}

const PROBLEM: Problem = Problem {
    name: "water_jugs",
    about: "Prints the fewest moves that leave an amount in one jug, or -1, and then each move with\n\
            what the jugs hold after it. The jugs start empty.\n\n\
            Input: the sizes of up to three jugs; then, on a second line, the amount. Each is from\n\
            1 to 1000.",
    sample: "3 5\n4\n",
};

fn main() -> std::process::ExitCode {
    PROBLEM.run(solve)
}
