use search_benches::Times;
use search_core::*;

use crate::contest::eight::{SOLVED, race};

fn inline(near: &[Vec<usize>], start: [u8; 9]) -> Option<u64> {
    search_from(start)
        .within(Permutations)
        .moves(|&board, go| {
            let gap = board.iter().position(|&it| it == 8).unwrap();
            for &from in &near[gap] {
                let mut next = board;
                next.swap(from, gap);
                go.to(next);
            }
        })
        .to(SOLVED)
        .cost()
        .unwrap()
}

pub fn run() -> Times {
    race(inline)
}
