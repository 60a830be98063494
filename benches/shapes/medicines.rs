//! Codeforces 1846 G: cure ten symptoms with 1,000 medicines that have side effects. 10 cases.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use search_benches::input::Rng;
use search_benches::{Times, against_loop};
use search_core::prelude::*;

struct Medicine {
    days: u64,
    cures: usize,
    causes: usize,
}

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = [Medicine])]
struct Patient(#[within(0..1024)] usize);

#[moves]
impl Patient {
    #[step(cost = 1..=1000)]
    fn take(self, medicines: &[Medicine]) -> impl Iterator<Item = (Self, u64)> {
        medicines.iter().map(move |it| (Self(self.0 & !it.cures | it.causes), it.days))
    }
}

fn declared(medicines: &[Medicine]) -> Option<u64> {
    Patient(1023).search_in(medicines).to(Patient(0)).cost().unwrap()
}

fn by_hand(medicines: &[Medicine]) -> Option<u64> {
    let mut dist = vec![u64::MAX; 1024];
    let mut heap = BinaryHeap::from([(Reverse(0), 1023)]);
    dist[1023] = 0;
    while let Some((Reverse(d), symptoms)) = heap.pop() {
        if symptoms == 0 {
            return Some(d);
        }
        if d > dist[symptoms] {
            continue;
        }
        for it in medicines {
            let next = symptoms & !it.cures | it.causes;
            if d + it.days < dist[next] {
                dist[next] = d + it.days;
                heap.push((Reverse(d + it.days), next));
            }
        }
    }
    None
}

pub fn run() -> Times {
    let rng = &mut Rng(56);
    let mut medicine = |_| {
        let cures = rng.below(1024) & rng.below(1024);
        Medicine { days: 1 + rng.below(1000) as u64, cures, causes: rng.below(1024) & !cures }
    };
    let cases: Vec<Vec<_>> = (0..10).map(|_| (0..1000).map(&mut medicine).collect()).collect();
    against_loop::<Vec<_>>(
        || cases.iter().map(|it| declared(it)).collect(),
        || cases.iter().map(|it| by_hand(it)).collect(),
    )
}
