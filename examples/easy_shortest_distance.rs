//! Easy Shortest Distance (Baekjoon 14940).
//!
//! A map has walls, land and one goal, and a step leads to any of the four adjacent cells. How
//! far is each cell from the goal?

mod common;

use common::{Flag, Input, Layout, Options, Output, Problem, Result, explain, save};
use search_core::{Distances, GridPicture, Path, prelude::*};

const WALL: u8 = b'0';
const LAND: u8 = b'1';
const GOAL: u8 = b'2';

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Walker(#[within(world)] Pos);

#[moves]
impl Walker {
    #[valid]
    fn on_land(&self, map: &Grid<u8>) -> bool {
        map[self.0] != WALL
    }

    #[step(cost = 1)]
    fn step(#[each(Direction::ALL)] toward: Direction) -> Direction {
        toward
    }
}

const _: () = assert!(matches!(Walker::ALGORITHM, Algorithm::Bfs));

fn solve(mut input: Input, options: &Options, output: &mut Output) -> Result {
    let size = input.size()?;
    let map = input.grid(size, Layout::Spaced, [WALL, LAND, GOAL])?;
    input.end()?;
    let goal = Walker(map.only(GOAL, "goal")?);
    let map = map.cells;

    // Every step can be taken back, so one search from the goal measures all the ways to it.
    let distances = goal.search_in(&map).distances()?;
    output
        .table(&map, |pos, &cell| if cell == WALL { Some(0) } else { distances.get(&Walker(pos)) });

    if output.explains {
        let start = farthest(&distances).unwrap_or(goal);
        let route = explain::search(output, start.search_in(&map), |it| it.to(goal).path())?;
        writeln!(output, "\nNo cell is farther from the goal than {}.", explain::cell(start.0));
        explain::moves(output, route.as_ref(), |walker| explain::cell(walker.0));
        explain::on_grid(output, &picture(&map, route.as_ref()).to_text());
    }
    if let Some(file) = options.get(&SVG) {
        let route = farthest(&distances).unwrap_or(goal).search_in(&map).to(goal).path()?;
        let picture = picture(&map, route.as_ref())
            .title("Steps to the goal, and a farthest cell's route")
            .heat_map(distances.iter().map(|(walker, cost)| (walker.0, cost)));
        save(file, &picture.to_svg())?;
    }
    Ok(())
}

fn picture(map: &Grid<u8>, route: Option<&Path<Walker>>) -> GridPicture {
    let cells = route.into_iter().flat_map(Path::states).map(|walker| walker.0);
    GridPicture::new(map, |&cell| cell == WALL).route(cells)
}

/// Ties go by position, because distances come in no particular order.
fn farthest(distances: &Distances<Walker>) -> Option<Walker> {
    let (walker, _) = distances.iter().max_by_key(|&(walker, distance)| (distance, walker.0))?;
    Some(walker)
}

const PROBLEM: Problem = Problem {
    name: "easy_shortest_distance",
    about: "Prints every cell's distance to the goal, a row a line: 0 for a wall, and -1 for land\n\
            that cannot reach it.\n\n\
            Input: `n m`, then n rows of m numbers: 0 for a wall, 1 for land, 2 for the one goal.",
    sample: "4 6\n\
             1 1 1 1 0 1\n\
             1 0 0 1 0 0\n\
             1 2 0 1 1 1\n\
             1 1 0 1 0 1\n",
};

const SVG: Flag =
    Flag { name: "--svg", value: Some("FILE"), about: "Also draw the costs and a route, as SVG." };

fn main() -> std::process::ExitCode {
    PROBLEM.run_with(&[SVG], |options, output| {
        PROBLEM.solve(options, output, |input, output| solve(input, options, output))
    })
}
