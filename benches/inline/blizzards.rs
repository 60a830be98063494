use search_benches::Times;
use search_core::*;

use crate::contest::blizzards::{PERIOD, calm, race};

fn inline(map: &Grid<u8>, from: (i32, i32), to: (i32, i32), t: usize) -> Option<usize> {
    let at = |r, c| map[(r, c).into()];
    let cost = search_from((from.into(), t % PERIOD))
        .within((map, 0..PERIOD))
        .valid(|&(p, t): &(Pos, _)| map[p] != b'#' && calm(at, p.row as _, p.col as _, t))
        .moves(|&(p, t), go| {
            let t = (t + 1) % PERIOD;
            go.all(p.sides().map(|p| (p, t)));
            go.to((p, t));
        })
        .until(|it| it.0 == to.into())
        .cost();
    Some(t + cost.unwrap()? as usize)
}

pub fn run() -> Times {
    race(inline)
}
