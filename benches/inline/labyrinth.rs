use search_benches::Times;
use search_core::*;

use crate::contest::labyrinth::race;

fn inline(map: &Grid<u8>) -> Option<Vec<u8>> {
    let path = search_from(map.find(&b'A')?)
        .within(map)
        .valid(|&at| map[at] != b'#')
        .moves(|at, go| go.all(at.sides()))
        .to(map.find(&b'B')?)
        .path()
        .unwrap()?;
    path.into_states().windows(2).map(|it| Some(it[0].toward(it[1])?.to_char() as u8)).collect()
}

pub fn run() -> Times {
    race(inline)
}
