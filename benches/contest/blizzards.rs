//! Advent of Code 2022/24: there, back and there again through 120×25 cells of moving blizzards.

use std::collections::VecDeque;

use search_benches::input::Rng;
use search_benches::{Times, against_loop};
use search_core::prelude::*;

/// The size of the valley within its walls, and the time after which it repeats.
const H: usize = 25;
const W: usize = 120;
pub const PERIOD: usize = 600;

/// Whether nothing blows at a cell that is no wall. `at` reads the map.
pub fn calm(at: impl Fn(usize, usize) -> u8, r: usize, c: usize, t: usize) -> bool {
    r.is_multiple_of(H + 1)
        || at(r, (c - 1 + t) % W + 1) != b'<'
            && at(r, (c - 1 + PERIOD - t) % W + 1) != b'>'
            && at((r - 1 + t) % H + 1, c) != b'^'
            && at((r - 1 + PERIOD - t) % H + 1, c) != b'v'
}

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Elf(#[within(world)] Pos, #[within(0..PERIOD)] usize);

#[moves]
impl Elf {
    #[valid]
    fn is_safe(&self, map: &Grid<u8>) -> bool {
        let at = |r, c| map[Pos::new(r as i32, c as i32)];
        map[self.0] != b'#' && calm(at, self.0.row as usize, self.0.col as usize, self.1)
    }

    #[step(cost = 1)]
    fn walk(&self, #[each(Direction::ALL)] toward: Direction) -> Self {
        Self(self.0 + toward, (self.1 + 1) % PERIOD)
    }

    #[step(cost = 1)]
    fn wait(&self) -> Self {
        Self(self.0, (self.1 + 1) % PERIOD)
    }
}

fn declared(map: &Grid<u8>, from: (i32, i32), to: (i32, i32), t: usize) -> Option<usize> {
    let search = Elf(from.into(), t % PERIOD).search_in(map);
    Some(t + search.until(|it| it.0 == to.into()).cost().unwrap()? as usize)
}

fn by_hand(map: &[u8], from: (usize, usize), to: (usize, usize), t: usize) -> Option<usize> {
    let at = |r, c| map[r * (W + 2) + c];
    let mut seen = vec![[[false; W + 2]; H + 2]; PERIOD];
    let mut queue = VecDeque::from([(from.0, from.1, t)]);
    while let Some((r, c, t)) = queue.pop_front() {
        if (r, c) == to {
            return Some(t);
        }
        let phase = (t + 1) % PERIOD;
        for (r, c) in [(r, c), (r + 1, c), (r.wrapping_sub(1), c), (r, c + 1), (r, c - 1)] {
            if r < H + 2 && at(r, c) != b'#' && !seen[phase][r][c] && calm(at, r, c, phase) {
                seen[phase][r][c] = true;
                queue.push_back((r, c, t + 1));
            }
        }
    }
    None
}

pub fn race(solve: impl Fn(&Grid<u8>, (i32, i32), (i32, i32), usize) -> Option<usize>) -> Times {
    let rng = &mut Rng(27);
    let mut cell = |i: usize| match (i / (W + 2), i % (W + 2)) {
        place if place == (0, 1) || place == (H + 1, W) => b'.',
        (r, c) if r % (H + 1) == 0 || c % (W + 1) == 0 => b'#',
        (_, 1 | W) => b"<><>."[rng.below(5)],
        _ => b"<>^v<>^v."[rng.below(9)],
    };
    let cells: Vec<u8> = (0..(H + 2) * (W + 2)).map(&mut cell).collect();
    let at = |at: Pos| cells[at.row as usize * (W + 2) + at.col as usize];
    let grid = Grid::from_fn(H + 2, W + 2, at);
    let trips = [((0, 1), (H + 1, W)), ((H + 1, W), (0, 1)), ((0, 1), (H + 1, W))];
    let small = |(r, c): (usize, usize)| (r as i32, c as i32);
    against_loop(
        || trips.iter().fold(0, |t, it| solve(&grid, small(it.0), small(it.1), t).unwrap()),
        || trips.iter().fold(0, |t, it| by_hand(&cells, it.0, it.1, t).unwrap()),
    )
}

pub fn run() -> Times {
    race(declared)
}
