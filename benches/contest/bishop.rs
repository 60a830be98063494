//! AtCoder ABC246 E: the fewest moves of a bishop on a 1500×1500 board.

use std::collections::VecDeque;
use std::hint::black_box;

use search_benches::input::{Rng, grid, maze};
use search_benches::{Times, against_loop};
use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Bishop(#[within(world)] Pos, #[within(0..4)] usize);

#[moves]
impl Bishop {
    #[valid]
    fn is_free(&self, board: &Grid<u8>) -> bool {
        board[self.0] == b'.'
    }

    #[step(cost = 0)]
    fn glide(&self) -> Self {
        let (rows, cols) = [(1, 1), (1, -1), (-1, 1), (-1, -1)][self.1];
        Self(self.0 + Offset::new(rows, cols), self.1)
    }

    #[step(cost = 1)]
    fn turn(&self, #[each(0..4)] heading: usize) -> Self {
        Self(self.0, heading)
    }
}

fn declared(board: &Grid<u8>, from: Pos, to: Pos) -> Option<u64> {
    let starts = (0..4).map(|heading| Bishop(from, heading));
    Some(Search::new_in(starts, board).until(|it| it.0 == to).cost().unwrap()? + 1)
}

fn by_hand(board: &[u8], n: usize, from: (usize, usize), to: (usize, usize)) -> Option<u64> {
    let mut dist = vec![[u32::MAX; 4]; n * n];
    let mut deque: VecDeque<_> = (0..4).map(|k| (from.0, from.1, k, 1)).collect();
    dist[from.0 * n + from.1] = [1; 4];
    while let Some((r, c, heading, d)) = deque.pop_front() {
        if (r, c) == to {
            return Some(d as u64);
        }
        if d > dist[r * n + c][heading] {
            continue;
        }
        for (k, (dr, dc)) in [(1, 1), (1, !0), (!0, 1), (!0, !0)].into_iter().enumerate() {
            let (r, c, d) = (r.wrapping_add(dr), c.wrapping_add(dc), d + (k != heading) as u32);
            if r < n && c < n && board[r * n + c] == b'.' && d < dist[r * n + c][k] {
                dist[r * n + c][k] = d;
                match k == heading {
                    true => deque.push_front((r, c, k, d)),
                    false => deque.push_back((r, c, k, d)),
                }
            }
        }
    }
    None
}

pub fn run() -> Times {
    let cells = maze(&mut Rng(9), 1500, 20);
    let grid = grid(&cells, 1500);
    against_loop(
        || declared(&grid, Pos::new(0, 0), Pos::new(1499, 1499)),
        || by_hand(&cells, black_box(1500), (0, 0), (1499, 1499)),
    )
}
