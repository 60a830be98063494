//! Baekjoon 9019: the shortest program of four commands from one four-digit number to another.

use std::collections::VecDeque;
use std::hint::black_box;

use search_benches::input::Rng;
use search_benches::{Times, against_loop};
use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Register(#[within(0..10_000)] usize);

#[moves]
impl Register {
    #[step(cost = 1)]
    fn double(&self) -> Self {
        Self(self.0 * 2 % 10_000)
    }

    #[step(cost = 1)]
    fn subtract(&self) -> Self {
        Self((self.0 + 9999) % 10_000)
    }

    #[step(cost = 1)]
    fn left(&self) -> Self {
        Self(self.0 % 1000 * 10 + self.0 / 1000)
    }

    #[step(cost = 1)]
    fn right(&self) -> Self {
        Self(self.0 % 10 * 1000 + self.0 / 10)
    }
}

fn declared(from: usize, to: usize) -> Vec<u8> {
    let path = Register(from).search().to(Register(to)).path().unwrap().unwrap();
    path.steps().iter().map(|step| step.via.name().as_bytes()[0]).collect()
}

fn by_hand(from: usize, to: usize) -> Vec<u8> {
    let mut parent = vec![(u16::MAX, 0); 10_000];
    let mut queue = VecDeque::from([from]);
    parent[from].0 = 0;
    while let Some(x) = queue.pop_front().filter(|&x| x != to) {
        let next =
            [x * 2 % 10_000, (x + 9999) % 10_000, x % 1000 * 10 + x / 1000, x % 10 * 1000 + x / 10];
        for (y, command) in next.into_iter().zip(*b"dslr") {
            if parent[y].0 == u16::MAX {
                parent[y] = (x as u16, command);
                queue.push_back(y);
            }
        }
    }
    let (mut program, mut x) = (vec![], to);
    while x != from {
        program.push(parent[x].1);
        x = parent[x].0.into();
    }
    program.reverse();
    program
}

pub fn run() -> Times {
    let rng = &mut Rng(27);
    let cases: Vec<_> = (0..300).map(|_| (rng.below(10_000), rng.below(10_000))).collect();
    // Any shortest program is right, so only the lengths are compared.
    against_loop::<Vec<_>>(
        || cases.iter().map(|&(from, to)| black_box(declared(from, to)).len()).collect(),
        || cases.iter().map(|&(from, to)| black_box(by_hand(from, to)).len()).collect(),
    )
}
