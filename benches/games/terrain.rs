//! Trips over a 512×512 map of grass, forest and rock.

use search_benches::input::Rng;
use search_core::prelude::*;

const SIDE: usize = 512;

pub struct Trips {
    /// What entering each cell multiplies a step's length by. Rock is 0, and cannot be entered.
    pub map: Grid<u8>,
    pub ends: Vec<(Pos, Pos)>,
}

/// 5,000 trips of at most 8 cells each way.
pub fn short_trips() -> Trips {
    trips(5000, 8)
}

/// 10 trips across the whole map.
pub fn long_trips() -> Trips {
    trips(10, SIDE)
}

fn trips(count: usize, reach: usize) -> Trips {
    let rng = &mut Rng(51);
    // Rock lies only where both coordinates are odd or in short ridges, so it encloses nothing.
    let map = Grid::from_fn(SIDE, SIDE, |at| match rng.below(10) {
        _ if at.row % 16 == 5 && (at.col + 2 * at.row) % 20 < 7 => 0,
        0..5 if at.row % 2 == 1 && at.col % 2 == 1 => 0,
        8.. => 3,
        _ => 1,
    });
    let is_open = |at| map.get(at).is_some_and(|&toll| toll > 0);
    let trip = || {
        let from = Pos::new(rng.below(SIDE) as i32, rng.below(SIDE) as i32);
        let mut shift = || rng.below(2 * reach + 1) as i32 - reach as i32;
        (from, from + Offset::new(shift(), shift()))
    };
    let ends = std::iter::repeat_with(trip).filter(|&(from, to)| is_open(from) && is_open(to));
    Trips { ends: ends.take(count).collect(), map }
}
