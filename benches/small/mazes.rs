//! From corner to corner of mazes that are as narrow or as small as can be.

use std::collections::VecDeque;
use std::hint::black_box;

use search_benches::input::{Rng, SIDES};
use search_benches::{Times, against_loop};
use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Mouse(#[within(world)] Pos);

#[moves]
impl Mouse {
    #[valid]
    fn on_floor(&self, maze: &Grid<u8>) -> bool {
        maze[self.0] == b'.'
    }

    #[step(cost = 1)]
    fn walk(#[each(Direction::ALL)] toward: Direction) -> Direction {
        toward
    }
}

fn declared(maze: &Grid<u8>) -> Option<u64> {
    let end = Pos::new(maze.height() as i32 - 1, maze.width() as i32 - 1);
    Mouse(Pos::new(0, 0)).search_in(maze).to(Mouse(end)).cost().unwrap()
}

fn by_hand(maze: &[u8], h: usize, w: usize) -> Option<u64> {
    let mut seen = vec![false; h * w];
    let mut queue = VecDeque::from([(0_usize, 0_usize, 0)]);
    seen[0] = true;
    while let Some((r, c, d)) = queue.pop_front() {
        if (r, c) == (h - 1, w - 1) {
            return Some(d);
        }
        for (dr, dc) in SIDES {
            let (r, c) = (r.wrapping_add(dr), c.wrapping_add(dc));
            if r < h && c < w && maze[r * w + c] == b'.' && !seen[r * w + c] {
                seen[r * w + c] = true;
                queue.push_back((r, c, d + 1));
            }
        }
    }
    None
}

/// Races on `count` mazes of `h` rows and `w` columns.
fn race_on(count: usize, h: usize, w: usize, mut is_wall: impl FnMut(Pos) -> bool) -> Times {
    let mut cell = |at| if is_wall(at) { b'#' } else { b'.' };
    let grids: Vec<_> = (0..count).map(|_| Grid::from_fn(h, w, &mut cell)).collect();
    let plain: Vec<Vec<_>> =
        grids.iter().map(|it| it.rows().flatten().copied().collect()).collect();
    against_loop::<Vec<_>>(
        || grids.iter().map(declared).collect(),
        || plain.iter().map(|cells| by_hand(cells, black_box(h), black_box(w))).collect(),
    )
}

/// One corridor that winds through all of a 701×701 grid.
pub fn corridor() -> Times {
    race_on(1, 701, 701, |at| match at.row % 4 {
        1 => at.col != 700,
        3 => at.col != 0,
        _ => false,
    })
}

/// A grid of 200,000 rows and one column.
pub fn column() -> Times {
    race_on(1, 200_000, 1, |_| false)
}

/// 10,000 mazes of 6×6 cells.
pub fn six_by_six() -> Times {
    let rng = &mut Rng(44);
    race_on(10_000, 6, 6, |at| rng.below(5) == 0 && (1..10).contains(&(at.row + at.col)))
}
