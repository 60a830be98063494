//! The least price of each set of ten goods, where a shop sells 1,000 hampers of a few goods each.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use search_benches::input::Rng;
use search_benches::{Times, against_loop};
use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = [(usize, u64)])]
struct Basket(#[within(0..1 << 10)] usize);

#[moves]
impl Basket {
    #[step(cost = 1..)]
    fn buy(&self, hampers: &[(usize, u64)], #[each(0..hampers.len())] which: usize) -> (Self, u64) {
        let (goods, price) = hampers[which];
        (Self(self.0 | goods), price)
    }
}

fn declared(hampers: &[(usize, u64)]) -> Vec<u64> {
    let dist = Basket(0).search_in(hampers).distances().unwrap();
    (0..1 << 10).map(|set| dist.get(&Basket(set)).unwrap_or(u64::MAX)).collect()
}

fn by_hand(hampers: &[(usize, u64)]) -> Vec<u64> {
    let mut dist = vec![u64::MAX; 1 << 10];
    let mut heap = BinaryHeap::from([(Reverse(0), 0)]);
    dist[0] = 0;
    while let Some((Reverse(d), set)) = heap.pop() {
        if d > dist[set] {
            continue;
        }
        for &(goods, price) in hampers {
            if d + price < dist[set | goods] {
                dist[set | goods] = d + price;
                heap.push((Reverse(d + price), set | goods));
            }
        }
    }
    dist
}

pub fn run() -> Times {
    let rng = &mut Rng(57);
    let mut hamper = |_| (rng.below(1024) & rng.below(1024), 1 + rng.below(100_000) as u64);
    let hampers: Vec<_> = (0..1000).map(&mut hamper).collect();
    against_loop(|| declared(&hampers), || by_hand(&hampers))
}
