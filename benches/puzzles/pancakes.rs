//! The fewest flips that sort each of three stacks of eight pancakes. The state is a `Vec`.

use search_benches::{Times, against_pathfinding};
use search_core::prelude::*;

#[derive(SearchSpace, Clone, Debug, PartialEq, Eq, Hash)]
struct Stack(Vec<u8>);

#[moves]
impl Stack {
    #[step(cost = 1)]
    fn flip(&self, #[each(2..=self.0.len())] count: usize) -> Self {
        let mut next = self.clone();
        next.0[..count].reverse();
        next
    }
}

fn declared(stack: &Stack) -> usize {
    stack.clone().search().until(|it| it.0.is_sorted()).path().unwrap().unwrap().len()
}

fn theirs(stack: &Stack) -> usize {
    let flips = |it: &Stack| (2..=it.0.len()).map(|count| it.flip(count)).collect::<Vec<_>>();
    pathfinding::prelude::bfs(stack, flips, |it| it.0.is_sorted()).unwrap().len() - 1
}

pub fn run() -> Times {
    let stacks = [b"13572468", b"24163857", b"51736284"].map(|sizes| Stack(sizes.to_vec()));
    against_pathfinding(|| stacks.each_ref().map(declared), || stacks.each_ref().map(theirs))
}
