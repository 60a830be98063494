//! Paths on a game's map, from the Moving AI benchmarks.
//!
//! A unit steps straight for 1 or diagonally for √2, and may not cut a corner. A scenario file
//! lists trips, each with its optimal length. The moves are declared as shifts, so the library
//! searches by jump points. Does it find the same lengths?

mod common;

use std::collections::HashMap;
use std::f64::consts::SQRT_2;
use std::path::Path;

use common::{
    Flag, Input, Layout, Line, MAX_CELLS, Options, Output, Problem, Result, Size, Source,
};
use common::{explain, progress, quoted};
use search_core::{GridPicture, Network, prelude::*};

/// Ground and swamp. Water, `W`, cannot be entered from them, and `@`, `O` and `T` never.
const GROUND: [u8; 3] = *b".GS";

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Unit(#[within(world)] Pos);

#[moves(cost_type = f64)]
impl Unit {
    #[valid]
    fn on_ground(self, map: &Grid<u8>) -> bool {
        map.get(self.0).is_some_and(|cell| GROUND.contains(cell))
    }

    #[step(cost = 1)]
    fn straight(#[each(Direction::ALL)] toward: Direction) -> Direction {
        toward
    }

    #[step(cost = SQRT_2, cut_corners = false)]
    fn diagonal(#[each(Offset::DIAGONAL)] by: Offset) -> Offset {
        by
    }
}

struct Trip<'a> {
    map: &'a str,
    start: Unit,
    goal: Unit,
    optimal: f64,
    /// How far the file's rounding may have moved `optimal`.
    tolerance: f64,
}

type Maps<'a> = HashMap<&'a str, Grid<u8>>;

fn solve(mut input: Input, options: &Options, output: &mut Output) -> Result {
    let mut version = input.line("`version 1`")?;
    version.keyword("version")?;
    version.number("the version", 1.0..=1.0)?;
    version.end()?;
    input.clone().line("the first trip")?;
    let mut maps = Maps::new();
    let trips =
        input.map(|line| read_trip(line, options, &mut maps)).collect::<Result<Vec<_>>>()?;

    let prepared = maps.iter().filter(|_| options.get(&PREPARE).is_some());
    let networks: HashMap<_, _> =
        prepared.map(|(name, map)| Ok((name, prepare(map)?))).collect::<Result<_>>()?;
    let mut routers: HashMap<_, _> =
        networks.iter().map(|(&&name, it)| (name, it.router())).collect();

    let mut wrong = 0;
    for &Trip { map, start, goal, optimal, tolerance } in &trips {
        let ends = [(start, "start"), (goal, "goal")];
        if let Some((_, end)) = ends.iter().find(|(unit, _)| !unit.on_ground(&maps[map])) {
            wrong += 1;
            writeln!(output, "the {end} is on an obstacle, but the file says {optimal}");
            continue;
        }
        let query = || start.search_in(&maps[map]).to(goal);
        let length = match routers.get_mut(map) {
            Some(router) => router.cost(&start, &goal)?,
            None => query().cost()?,
        };
        write!(output, "{}", length.map_or("no path".into(), |length| format!("{length:.5}")));
        // A file gives the length 0 to a trip that has no path.
        if (length.unwrap_or(0.0) - optimal).abs() > tolerance {
            wrong += 1;
            write!(output, ", but the file says {optimal}");
        }
        writeln!(output);

        if output.explains {
            let (method, route) = match routers.get_mut(map) {
                Some(router) => ("a prepared network", router.path_in(&start, &goal, &maps[map])?),
                None => {
                    ("jump point search, because the moves are the eight shifts", query().path()?)
                }
            };
            explain::method(output, method);
            if let Some(route) = route {
                let picture = GridPicture::new(&maps[map], |cell| !GROUND.contains(cell));
                explain::on_grid(output, &picture.route(route.states().map(|it| it.0)).to_text());
            }
        }
    }
    if wrong > 0 {
        output.flush();
        return Err(format!("{wrong} of {} lengths differ from the file's", trips.len()).into());
    }
    writeln!(output, "{0} of {0} lengths match", trips.len());
    Ok(())
}

fn prepare(map: &Grid<u8>) -> Result<Network<Unit>> {
    let ground = map.positions().map(Unit).filter(|unit| unit.on_ground(map));
    Ok(Search::new_in(ground, map).on_progress(progress::preparing()).prepare()?)
}

fn read_trip<'a>(mut line: Line<'a>, options: &Options, maps: &mut Maps<'a>) -> Result<Trip<'a>> {
    line.number("the bucket", 0..=u32::MAX)?;
    let name = line.word("the map")?;
    if !maps.contains_key(name) {
        maps.insert(name, load_map(name, options).map_err(|cause| line.error(cause))?);
    }
    let map = &maps[name];
    let width = line.number("the width", 1..=i32::MAX)?;
    let height = line.number("the height", 1..=i32::MAX)?;
    let (size, real) = ((width.try_into()?, height.try_into()?), (map.width(), map.height()));
    if size != real {
        return Err(
            line.error(format_args!("the map is {}x{}, not {width}x{height}", real.0, real.1))
        );
    }
    let mut place = |what| {
        let x = line.number(format_args!("the {what}'s x"), 0..=width - 1)?;
        let y = line.number(format_args!("the {what}'s y"), 0..=height - 1)?;
        Result::Ok(Unit(Pos::new(y, x)))
    };
    let (start, goal) = (place("start")?, place("goal")?);

    // Older files round to two decimals, and newer ones to six digits or more.
    let is_coarse = line.rest().split_once('.').is_some_and(|(_, decimals)| decimals.len() == 2);
    let optimal = line.number("the length", 0.0..=1e9)?;
    line.end()?;
    let tolerance = f64::max(optimal * 1e-5, if is_coarse { 0.005 } else { 0.0 });
    Ok(Trip { map: name, start, goal, optimal, tolerance })
}

fn load_map(name: &str, options: &Options) -> Result<Grid<u8>> {
    let path = match options.get(&MAP) {
        Some(path) => path.into(),
        None if name == "built-in" => return read_map(Input::new(SAMPLE_MAP)),
        // The folders in a map's name are those of the machine that wrote the scenario.
        None => {
            let file = name.rsplit(['/', '\\']).next().unwrap_or(name);
            options.file.as_deref().unwrap_or(Path::new("")).with_file_name(file)
        }
    };
    let text = Source::open(&path)
        .and_then(Source::text)
        .map_err(|cause| format!("{cause}; name the map with --map"))?;
    read_map(Input::new(&text)).map_err(|cause| format!("in `{}`, {cause}", path.display()).into())
}

fn read_map(mut input: Input) -> Result<Grid<u8>> {
    let mut line = input.line("`type octile`")?;
    line.keyword("type")?;
    line.keyword("octile")?;
    let mut field = |name| -> Result<usize> {
        line.end()?;
        line = input.line(quoted(name))?;
        line.keyword(name)?;
        line.number(format_args!("the {name}"), 1..=MAX_CELLS)
    };
    let size = Size::new(field("height")?, field("width")?, &line)?;
    line.end()?;
    input.line("`map`")?.keyword("map")?;
    let map = input.grid(size, Layout::Packed, *b".GS@OTW")?;
    input.end()?;
    Ok(map.cells)
}

const SAMPLE_MAP: &str = "type octile\nheight 5\nwidth 12\nmap\n\
                          ....@.......\n\
                          ....@..TT...\n\
                          ....@..TT.@@\n\
                          .......TT...\n\
                          @@.....TT...\n";

const PROBLEM: Problem = Problem {
    name: "game_map",
    about: "Prints the length of each trip in a Moving AI scenario, and fails if the file gives\n\
            another. A map is looked for in the scenario's folder.\n\n\
            Input: `version 1`, then a trip a line: bucket, map, width, height, the start's x and\n\
            y, the goal's x and y, and the optimal length.",
    sample: "version 1\n\
             0 built-in 12 5 0 0 11 4 18.0711\n",
};

const MAP: Flag =
    Flag { name: "--map", value: Some("FILE"), about: "Use this map, whichever the trips name." };
const PREPARE: Flag = Flag {
    name: "--prepare",
    value: None,
    about: "Prepare each map first, which pays from a few hundred trips.",
};

fn main() -> std::process::ExitCode {
    PROBLEM.run_with(&[MAP, PREPARE], |options, output| {
        PROBLEM.solve(options, output, |input, output| solve(input, options, output))
    })
}
