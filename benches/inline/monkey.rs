use search_benches::Times;
use search_core::*;

use crate::contest::monkey::{JUMPS, race};

fn inline(map: &Grid<u8>, k: i32) -> Option<u64> {
    search_from((Pos::new(0, 0), k))
        .within((map, 0..=30))
        .valid(|it| map[it.0] == b'.')
        .moves(|&(at, k), go| {
            go.all(at.sides().map(|to| (to, k)));
            go.all(JUMPS.map(|by| (at + by, k - 1)));
        })
        .until(|it| it.0 == map.last_pos())
        .cost()
        .unwrap()
}

pub fn run() -> Times {
    race(inline)
}
