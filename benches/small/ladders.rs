//! The fewest throws that win at snakes and ladders, on each of 5,000 boards of 100 squares.

use std::collections::VecDeque;

use search_benches::input::Rng;
use search_benches::{Times, against_loop};
use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = [usize])]
struct Token(#[within(0..world.len())] usize);

#[moves]
impl Token {
    #[step(cost = 1)]
    fn throw(&self, leads_to: &[usize], #[each(1..=6)] pips: usize) -> Option<Self> {
        leads_to.get(self.0 + pips).map(|&square| Self(square))
    }
}

fn declared(leads_to: &[usize]) -> Option<u64> {
    Token(0).search_in(leads_to).to(Token(leads_to.len() - 1)).cost().unwrap()
}

fn by_hand(leads_to: &[usize]) -> Option<u64> {
    let mut dist = vec![u32::MAX; leads_to.len()];
    let mut queue = VecDeque::from([0]);
    dist[0] = 0;
    while let Some(v) = queue.pop_front() {
        if v == leads_to.len() - 1 {
            return Some(dist[v].into());
        }
        for &to in leads_to[v + 1..].iter().take(6) {
            if dist[to] == u32::MAX {
                dist[to] = dist[v] + 1;
                queue.push_back(to);
            }
        }
    }
    None
}

pub fn run() -> Times {
    let rng = &mut Rng(46);
    let mut square = |at| if at < 99 && rng.below(6) == 0 { rng.below(99) } else { at };
    let boards: Vec<Vec<_>> = (0..5000).map(|_| (0..100).map(&mut square).collect()).collect();
    against_loop::<Vec<_>>(
        || boards.iter().map(|board| declared(board)).collect(),
        || boards.iter().map(|board| by_hand(board)).collect(),
    )
}
