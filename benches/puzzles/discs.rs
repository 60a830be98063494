//! Counts the positions of twelve discs on four pegs at each depth, against a BFS on a bitmap.

use std::convert::identity;

use search_benches::{Contender, Times, race};
use search_core::prelude::*;

const DISCS: usize = 12;

/// The peg of each disc, from the smallest.
#[derive(SearchSpace, Clone, Copy, PartialEq, Eq, Hash)]
struct Towers(#[within(0..4)] [u8; DISCS]);

/// The top disc of each peg, or `DISCS` if it has none.
#[inline(always)]
fn tops(peg_of: impl Fn(usize) -> usize) -> [usize; 4] {
    let mut tops = [DISCS; 4];
    for disc in (0..DISCS).rev() {
        tops[peg_of(disc) % 4] = disc;
    }
    tops
}

const PAIRS: [(usize, usize); 6] = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)];

/// Between two pegs, the smaller of their top discs can move. Gives it and its new peg.
#[inline(always)]
fn lift(tops: &[usize; 4], (a, b): (usize, usize)) -> Option<(usize, usize)> {
    (tops[a] != tops[b]).then(|| if tops[a] < tops[b] { (tops[a], b) } else { (tops[b], a) })
}

#[moves]
impl Towers {
    #[step(cost = 1)]
    fn shift(self) -> impl Iterator<Item = Self> {
        let tops = tops(|disc| self.0[disc].into());
        PAIRS.into_iter().filter_map(move |pair| {
            let ((disc, peg), mut next) = (lift(&tops, pair)?, self);
            next.0[disc] = peg as u8;
            Some(next)
        })
    }
}

fn declared() -> Vec<u64> {
    let census = Towers([0; DISCS]).search().census().unwrap();
    census.layers().iter().map(|&(_, count)| count).collect()
}

/// `moves` visits each position that a move leads to from the one with a given number.
#[inline(always)]
fn bfs(moves: impl Fn(u32, &mut Bitmap)) -> Vec<u64> {
    let mut bitmap = Bitmap { seen: vec![0; (1 << (2 * DISCS)) / 64], next: Vec::new() };
    let (mut layer, mut counts) = (Vec::new(), Vec::new());
    bitmap.visit(0);
    while !bitmap.next.is_empty() {
        std::mem::swap(&mut layer, &mut bitmap.next);
        counts.push(layer.len() as u64);
        layer.drain(..).for_each(|number| moves(number, &mut bitmap));
    }
    counts
}

struct Bitmap {
    seen: Vec<u64>,
    next: Vec<u32>,
}

impl Bitmap {
    #[inline(always)]
    fn visit(&mut self, number: u32) {
        let (word, bit) = (&mut self.seen[number as usize / 64], 1 << (number % 64));
        if *word & bit == 0 {
            *word |= bit;
            self.next.push(number);
        }
    }
}

/// Makes the declared moves, between unpacking and packing.
fn on_arrays() -> Vec<u64> {
    bfs(|number, bitmap| {
        for next in Towers(std::array::from_fn(|disc| (number >> (2 * disc)) as u8 % 4)).shift() {
            bitmap.visit(next.0.iter().rfold(0, |number, &peg| number << 2 | u32::from(peg)));
        }
    })
}

/// Moves a disc by changing its two bits, and never has an array.
fn on_bits() -> Vec<u64> {
    bfs(|number, bitmap| {
        let tops = tops(|disc| (number >> (2 * disc)) as usize);
        for (disc, peg) in PAIRS.into_iter().filter_map(|pair| lift(&tops, pair)) {
            bitmap.visit(number & !(3 << (2 * disc)) | (peg as u32) << (2 * disc));
        }
    })
}

pub fn run() -> Times {
    race(
        &[Contender::new("declared", declared, identity)],
        &[Contender::new("loop", on_arrays, identity), Contender::new("bits", on_bits, identity)],
    )
}
