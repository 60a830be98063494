//! Paths by jump point search, against `pathfinding`'s A*.

use std::hint::black_box;

use search_benches::input::Rng;
use search_benches::maps::{Jumper, Map, parse, their_path};
use search_benches::{Times, against_pathfinding, report};
use search_core::prelude::*;

fn ours(map: &Map, [from, to]: [Pos; 2]) -> Option<f64> {
    black_box(Jumper(from).search_in(map).to(Jumper(to)).path().unwrap()).map(|path| path.cost())
}

/// A trip without a path would flatter jump points, so those are left out.
fn race(map: &Map, trips: impl Iterator<Item = [Pos; 2]>, count: usize) -> Times {
    let has_path = |&trip: &[Pos; 2]| map[trip[0]] && ours(map, trip).is_some();
    let trips: Vec<_> = trips.filter(has_path).take(count).collect();
    let theirs = |&[from, to]: &[Pos; 2]| black_box(their_path(map, from, to)).unwrap().1;
    // The last bits of a sum depend on the order of its steps.
    let rounded = |cost: f64| (cost * 1e4).round() as u64;
    against_pathfinding::<Vec<_>>(
        || trips.iter().map(|&trip| rounded(ours(map, trip).unwrap())).collect(),
        || trips.iter().map(theirs).map(rounded).collect(),
    )
}

/// 100 trips between random cells.
pub fn random(map: &Map) -> Times {
    let rng = &mut Rng(86);
    let mut cell = || Pos::new(rng.below(map.height()) as i32, rng.below(map.width()) as i32);
    race(map, std::iter::repeat_with(|| [cell(), cell()]), 100)
}

/// Trips of so many steps in any direction on 2000×2000 cells, with so many walls in 1,000 cells.
pub fn open(steps: usize, walls: usize) -> Times {
    let rng = &mut Rng(87);
    let map = Grid::from_fn(2000, 2000, |_| rng.below(1000) >= walls);
    let trip = || {
        let from = Pos::new(900 + rng.below(200) as i32, 900 + rng.below(200) as i32);
        let (far, across) = (steps as i32, rng.below(2 * steps + 1) as i32 - steps as i32);
        [from, from + [(far, across), (-far, across), (across, far), (across, -far)][rng.below(4)]]
    };
    race(&map, std::iter::repeat_with(trip), 20_000 / steps)
}

/// About 100 scenarios of a Moving AI map, evenly from the shortest to the longest.
pub fn scenarios(file: &str) {
    let read = |file: &str| std::fs::read_to_string(file).expect("the file can be read");
    let (map, text) = (parse(&read(file)), read(&format!("{file}.scen")));
    let trips = text.lines().skip(1).step_by(text.lines().count().div_ceil(100)).map(|line| {
        let words = line.split_whitespace().skip(4).take(4);
        let ends: Vec<i32> = words.map(|word| word.parse().unwrap()).collect();
        [Pos::new(ends[1], ends[0]), Pos::new(ends[3], ends[2])]
    });
    report(file, race(&map, trips, usize::MAX));
}
