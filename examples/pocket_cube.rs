//! The pocket cube, 2×2×2.
//!
//! A move turns one face by a quarter, a half or three quarters. How few moves undo a scramble?

mod common;

use common::{Flag, Input, Line, Output, Problem, Result, explain, progress, quoted};
use search_core::prelude::*;

/// The bounds number exactly the cubes that exist: 7! × 3⁶.
const STATES: u64 = 3_674_160;

/// The corner at the down, back and left faces stays put, so three faces are enough to turn.
#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Cube {
    /// Which corner is at URF, UFL, ULB, UBR, DFR, DLF and DRB.
    #[within(Permutations)]
    corners: [u8; 7],
    /// In thirds of a turn. The seventh makes the sum a whole number of turns.
    #[within(0..3)]
    twists: [u8; 6],
}

const SOLVED: Cube = Cube { corners: [0, 1, 2, 3, 4, 5, 6], twists: [0; 6] };

#[derive(Clone, Copy, Debug, PartialEq)]
enum Face {
    U,
    R,
    F,
}

const FACES: [Face; 3] = [Face::U, Face::R, Face::F];

#[moves(reversible)]
impl Cube {
    #[step(cost = 1)]
    fn turn(self, #[each(FACES)] face: Face, #[each(1..=3)] quarters: u8) -> Self {
        let clockwise = match face {
            Face::U => Self { corners: [3, 0, 1, 2, 4, 5, 6], twists: [0; 6] },
            Face::R => Self { corners: [4, 1, 2, 0, 6, 5, 3], twists: [2, 0, 0, 1, 1, 0] },
            Face::F => Self { corners: [1, 5, 2, 3, 0, 4, 6], twists: [1, 2, 0, 0, 2, 1] },
        };
        (0..quarters).fold(self, |cube, _| cube.then(clockwise))
    }

    /// Does to this cube what makes `other` of a solved one.
    fn then(self, other: Self) -> Self {
        let from = other.corners.map(usize::from);
        let seventh = 2 * self.twists.iter().sum::<u8>();
        let twist = |at: usize| self.twists.get(at).copied().unwrap_or(seventh);
        Self {
            corners: from.map(|at| self.corners[at]),
            twists: std::array::from_fn(|at| (twist(from[at]) + other.twists[at]) % 3),
        }
    }
}

/// The usual notation: `R`, `R2` and `R'`.
impl std::fmt::Display for CubeMove {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self::Turn { face, quarters } = *self;
        write!(f, "{face:?}{}", ["", "2", "'"][usize::from(quarters - 1)])
    }
}

fn solve(input: Input, output: &mut Output) -> Result {
    input.clone().line("a scramble")?;
    for cube in input.map(scramble).collect::<Result<Vec<_>>>()? {
        let path = cube.search().to(SOLVED).bidirectional().path()?.expect("turns can be undone");
        write!(output, "{}", path.len());
        path.steps().iter().for_each(|step| write!(output, " {}", step.via));
        writeln!(output);

        if output.explains {
            explain::method(output, "BFS from both ends, which `reversible` allows");
            explain::moves(output, Some(&path), |it| format!("{:?} {:?}", it.corners, it.twists));
        }
    }
    Ok(())
}

fn count(output: &mut Output) -> Result {
    output.census(&SOLVED.search().on_progress(progress::counting(STATES)).census()?);
    Ok(())
}

fn scramble(line: Line) -> Result<Cube> {
    line.rest().split_whitespace().try_fold(SOLVED, |cube, word| {
        // Word processors curl the apostrophe.
        let name = word.replace(['’', '′'], "'");
        let step = cube.neighbors().find(|step| step.via.to_string() == name);
        step.map(|step| step.state).ok_or_else(|| {
            let expected = "expected U, R or F, alone or followed by ' or 2";
            line.error(format_args!("unknown turn {}; {expected}", quoted(word)))
        })
    })
}

const PROBLEM: Problem = Problem {
    name: "pocket_cube",
    about: "Prints, for each scramble of the 2x2x2 cube, the fewest turns that solve it and those\n\
            turns. A half turn counts as one.\n\n\
            Input: a scramble a line, such as `R U2 F'`, of the faces U, R and F.",
    sample: "F U' R2 F' U R' F2 U2 R U' F R2 U F' R\n",
};

const COUNT: Flag =
    Flag { name: "--count", value: None, about: "Instead, count the states at each depth." };

fn main() -> std::process::ExitCode {
    PROBLEM.run_with(&[COUNT], |options, output| match options.get(&COUNT) {
        Some(_) => count(output),
        None => PROBLEM.solve(options, output, solve),
    })
}
