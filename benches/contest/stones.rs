//! AtCoder ABC361 D: move two adjacent stones into the gap. The state is a string.

use std::collections::VecDeque;

use search_benches::input::Rng;
use search_benches::{Times, against_loop};
use search_core::prelude::*;

fn shifted(row: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let gap = row.iter().position(|&cell| cell == b'.').unwrap();
    (0..row.len() - 1).filter(move |i| i.abs_diff(gap) > 1).map(move |i| {
        let mut next = row.to_vec();
        next.swap(i, gap);
        next.swap(i + 1, gap + 1);
        next
    })
}

#[derive(SearchSpace, Clone, Debug, PartialEq, Eq, Hash)]
struct Row(Vec<u8>);

#[moves]
impl Row {
    #[step(cost = 1)]
    fn shift(&self) -> impl Iterator<Item = Self> {
        shifted(&self.0).map(Self)
    }
}

fn declared(from: &[u8], to: &[u8]) -> Option<u64> {
    Row(from.to_vec()).search().to(Row(to.to_vec())).cost().unwrap()
}

fn by_hand(from: &[u8], to: &[u8]) -> Option<u64> {
    let mut seen = std::collections::HashSet::from([from.to_vec()]);
    let mut queue = VecDeque::from([(from.to_vec(), 0)]);
    while let Some((row, d)) = queue.pop_front() {
        if row == to {
            return Some(d);
        }
        for next in shifted(&row) {
            if !seen.contains(&next) {
                seen.insert(next.clone());
                queue.push_back((next, d + 1));
            }
        }
    }
    None
}

pub fn run() -> Times {
    let mut from = *b"BBBBBBBWWWWWWW..";
    let rng = &mut Rng(11);
    (1..14).for_each(|i| from.swap(i, rng.below(i + 1)));
    // The second has too many white stones, so every state is seen.
    let goals = [b"WWWWWWWBBBBBBB..", b"WWWWWWWWBBBBBB.."];
    against_loop(|| goals.map(|to| declared(&from, to)), || goals.map(|to| by_hand(&from, to)))
}
