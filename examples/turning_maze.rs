//! A maze in which turning is dear.
//!
//! A runner starts at `S`, facing right. A step forward costs 1, and a quarter turn 1,000. What
//! is the least cost of reaching `E`?

mod common;

use common::{Input, Layout, Output, Problem, Result, explain};
use search_core::{GridPicture, prelude::*};

const WALL: u8 = b'#';

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Runner {
    #[within(world)]
    at: Pos,
    facing: Direction,
}

#[moves]
impl Runner {
    #[valid]
    fn on_floor(&self, maze: &Grid<u8>) -> bool {
        maze[self.at] != WALL
    }

    #[step(cost = 1)]
    fn forward(&self) -> Self {
        Self { at: self.at + self.facing, ..*self }
    }

    #[step(cost = 1000)]
    fn turn(&self) -> [Self; 2] {
        [self.facing.left(), self.facing.right()].map(|facing| Self { facing, ..*self })
    }
}

const _: () = assert!(matches!(Runner::ALGORITHM, Algorithm::Dijkstra));

fn solve(mut input: Input, output: &mut Output) -> Result {
    let size = input.measure()?;
    let map = input.grid(size, Layout::Packed, [b'.', WALL, b'S', b'E'])?;
    let runner = Runner { at: map.only(b'S', "start")?, facing: Direction::Right };
    let end = map.only(b'E', "end")?;
    let maze = map.cells;

    let arrived = |runner: &Runner| runner.at == end;
    output.cost(runner.search_in(&maze).until(arrived).cost()?, b'\n');

    if output.explains {
        let route =
            explain::search(output, runner.search_in(&maze), |it| it.until(arrived).path())?;
        explain::moves(output, route.as_ref(), |runner| {
            format!("{} facing {:?}", explain::cell(runner.at), runner.facing)
        });
        if let Some(route) = route {
            let picture = GridPicture::new(&maze, |&cell| cell == WALL);
            explain::on_grid(output, &picture.route(route.states().map(|it| it.at)).to_text());
        }
    }
    Ok(())
}

const PROBLEM: Problem = Problem {
    name: "turning_maze",
    about: "Prints the least cost from S, facing right, to E, or -1. A step forward costs 1, and a\n\
            quarter turn 1000.\n\n\
            Input: rows of `.` for floor and `#` for a wall, with one `S` and one `E`.",
    sample: "S......\n\
             #.####.\n\
             #..###.\n\
             ##.E...\n",
};

fn main() -> std::process::ExitCode {
    PROBLEM.run(solve)
}
