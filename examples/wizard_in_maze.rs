//! Wizard in Maze (`AtCoder` ABC176 D).
//!
//! A wizard can walk to an adjacent road for free, or teleport to any road in the 5×5 square
//! around him. How few teleports take him to the goal?

mod common;

use common::{Flag, Input, Layout, Options, Output, Problem, Result, explain, save};
use search_core::{GridPicture, Path, prelude::*};

const ROAD: u8 = b'.';
const WALL: u8 = b'#';

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Wizard(#[within(world)] Pos);

#[moves]
impl Wizard {
    #[valid]
    fn on_road(&self, maze: &Grid<u8>) -> bool {
        maze[self.0] == ROAD
    }

    #[step(cost = 0)]
    fn walk(#[each(Direction::ALL)] toward: Direction) -> Direction {
        toward
    }

    #[step(cost = 1)]
    fn teleport(#[each(-2..=2)] rows: i32, #[each(-2..=2)] cols: i32) -> Offset {
        Offset::new(rows, cols)
    }
}

const _: () = assert!(matches!(Wizard::ALGORITHM, Algorithm::ZeroOneBfs));

fn solve(mut input: Input, options: &Options, output: &mut Output) -> Result {
    let size = input.size()?;
    let start = input.place("the start", size)?;
    let goal = input.place("the goal", size)?;
    let maze = input.grid(size, Layout::Packed, [ROAD, WALL])?.cells;
    input.end()?;
    let wizard = Wizard(start.off(WALL, &maze)?);
    let goal = Wizard(goal.off(WALL, &maze)?);

    output.cost(wizard.search_in(&maze).to(goal).cost()?, b'\n');

    if output.explains {
        let route = explain::search(output, wizard.search_in(&maze), |it| it.to(goal).path())?;
        explain::moves(output, route.as_ref(), |wizard| explain::cell(wizard.0));
        if let Some(route) = &route {
            explain::on_grid(output, &picture(&maze, Some(route)).to_text());
        }
    }
    if let Some(file) = options.get(&SVG) {
        let route = wizard.search_in(&maze).to(goal).path()?;
        let distances = wizard.search_in(&maze).distances()?;
        let picture = picture(&maze, route.as_ref())
            .title("Wizard in Maze: walking is free, and a teleport costs 1")
            .heat_map(distances.iter().map(|(wizard, cost)| (wizard.0, cost)));
        save(file, &picture.start(wizard.0).goal(goal.0).to_svg())?;
    }
    Ok(())
}

fn picture(maze: &Grid<u8>, route: Option<&Path<Wizard>>) -> GridPicture {
    let cells = route.into_iter().flat_map(Path::states).map(|wizard| wizard.0);
    GridPicture::new(maze, |&cell| cell == WALL).route(cells)
}

const PROBLEM: Problem = Problem {
    name: "wizard_in_maze",
    about: "Prints the fewest teleports from the start to the goal, or -1. Walking to an adjacent\n\
            road is free, and a teleport reaches any road in the 5x5 square around.\n\n\
            Input: `H W`; the start's row and column; the goal's row and column (from 1, both on\n\
            roads); then H rows of W cells, `.` for a road and `#` for a wall.",
    sample: "5 9\n1 1\n5 9\n\
             ..#....##\n\
             #.####.##\n\
             ..#..#.##\n\
             ###..####\n\
             ######...\n",
};

const SVG: Flag =
    Flag { name: "--svg", value: Some("FILE"), about: "Also draw the costs and a route, as SVG." };

fn main() -> std::process::ExitCode {
    PROBLEM.run_with(&[SVG], |options, output| {
        PROBLEM.solve(options, output, |input, output| solve(input, options, output))
    })
}
