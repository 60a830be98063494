//! CSES Labyrinth: the letters of a shortest walk from A to B in a 1000×1000 maze.

use std::collections::VecDeque;
use std::hint::black_box;

use search_benches::input::{Rng, SIDES, grid, maze};
use search_benches::{Times, against_loop};
use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Walker(#[within(world)] Pos);

#[moves]
impl Walker {
    #[valid]
    fn on_floor(&self, map: &Grid<u8>) -> bool {
        map[self.0] != b'#'
    }

    #[step(cost = 1)]
    fn walk(#[each(Direction::ALL)] toward: Direction) -> Direction {
        toward
    }
}

fn declared(map: &Grid<u8>) -> Option<Vec<u8>> {
    let [a, b] = [b'A', b'B'].map(|it| Walker(map.find(&it).unwrap()));
    let path = a.search_in(map).to(b).path().unwrap()?;
    Some(path.moves().map(|&WalkerMove::Walk { toward }| b"URDL"[toward as usize]).collect())
}

fn by_hand(map: &[u8], h: usize, w: usize) -> Option<Vec<u8>> {
    let [a, mut b] = [b'A', b'B'].map(|it| map.iter().position(|&cell| cell == it).unwrap());
    let mut came = vec![4u8; h * w];
    let mut queue = VecDeque::from([(a / w, a % w)]);
    came[a] = 0;
    while came[b] == 4 {
        let (r, c) = queue.pop_front()?;
        for (k, (dr, dc)) in SIDES.into_iter().enumerate() {
            let (r, c) = (r.wrapping_add(dr), c.wrapping_add(dc));
            if r < h && c < w && map[r * w + c] != b'#' && came[r * w + c] == 4 {
                came[r * w + c] = k as u8;
                queue.push_back((r, c));
            }
        }
    }
    let mut path = vec![];
    while b != a {
        path.push(b"URDL"[came[b] as usize]);
        b = b.wrapping_add([w, !0, w.wrapping_neg(), 1][came[b] as usize]);
    }
    path.reverse();
    Some(path)
}

pub fn race(solve: impl Fn(&Grid<u8>) -> Option<Vec<u8>>) -> Times {
    let mut cells = maze(&mut Rng(21), 1000, 25);
    (cells[0], cells[999_999]) = (b'A', b'B');
    let grid = grid(&cells, 1000);
    // Any shortest walk is accepted, so compare the length and where it ends.
    let judge = |path: Option<Vec<u8>>| {
        let path = path.unwrap();
        let end = path.iter().fold(0usize, |at, letter| {
            let k = b"URDL".iter().position(|it| it == letter).unwrap();
            assert!(cells[at] != b'#');
            at.wrapping_add_signed([-1000, 1, 1000, -1][k])
        });
        (path.len(), end)
    };
    against_loop(
        || judge(solve(&grid)),
        || judge(by_hand(&cells, black_box(1000), black_box(1000))),
    )
}

pub fn run() -> Times {
    race(declared)
}
