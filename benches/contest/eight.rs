//! AtCoder ABC224 D: the 8-puzzle on a graph of nine nodes, with all 36 edges.

use std::collections::{HashSet, VecDeque};
use std::hint::black_box;

use search_benches::{Times, against_loop};
use search_core::prelude::*;

pub const SOLVED: [u8; 9] = [0, 1, 2, 3, 4, 5, 6, 7, 8];

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = [Vec<usize>])]
struct Board(#[within(Permutations)] [u8; 9]);

#[moves]
impl Board {
    #[step(cost = 1)]
    fn slide(self, near: &[Vec<usize>]) -> impl Iterator<Item = Self> {
        let gap = self.0.iter().position(|&it| it == 8).unwrap();
        near[gap].iter().map(move |&from| {
            let mut next = self;
            next.0.swap(from, gap);
            next
        })
    }
}

fn declared(near: &[Vec<usize>], start: [u8; 9]) -> Option<u64> {
    Board(start).search_in(near).to(Board(SOLVED)).cost().unwrap()
}

fn by_hand(near: &[Vec<usize>], start: [u8; 9]) -> Option<u64> {
    let mut seen = HashSet::from([start]);
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((board, d)) = queue.pop_front() {
        if board == SOLVED {
            return Some(d);
        }
        let gap = board.iter().position(|&it| it == 8).unwrap();
        for &from in &near[gap] {
            let mut next = board;
            next.swap(from, gap);
            if seen.insert(next) {
                queue.push_back((next, d + 1));
            }
        }
    }
    None
}

pub fn race(solve: impl Fn(&[Vec<usize>], [u8; 9]) -> Option<u64>) -> Times {
    let near: Vec<Vec<_>> = (0..9).map(|a| (0..9).filter(|&b| b != a).collect()).collect();
    let start = [1, 0, 3, 2, 5, 4, 7, 6, 8];
    against_loop(|| solve(&near, black_box(start)), || by_hand(&near, black_box(start)))
}

pub fn run() -> Times {
    race(declared)
}
