//! The fewest steps that measure an amount with two jugs of up to 40 litres. 10,000 cases.

use std::collections::VecDeque;

use search_benches::input::Rng;
use search_benches::{Times, against_loop};
use search_core::prelude::*;

struct Case {
    sizes: (usize, usize),
    wanted: usize,
}

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Case)]
struct Jugs(#[within(0..=world.sizes.0)] usize, #[within(0..=world.sizes.1)] usize);

#[moves]
impl Jugs {
    #[step(cost = 1)]
    fn fill(&self, case: &Case) -> [Self; 2] {
        [Self(case.sizes.0, self.1), Self(self.0, case.sizes.1)]
    }

    #[step(cost = 1)]
    fn empty(&self) -> [Self; 2] {
        [Self(0, self.1), Self(self.0, 0)]
    }

    #[step(cost = 1)]
    fn pour(&self, case: &Case) -> [Self; 2] {
        let (right, left) = (self.0.min(case.sizes.1 - self.1), self.1.min(case.sizes.0 - self.0));
        [Self(self.0 - right, self.1 + right), Self(self.0 + left, self.1 - left)]
    }
}

fn declared(case: &Case) -> Option<u64> {
    Jugs(0, 0)
        .search_in(case)
        .until(|it| it.0 == case.wanted || it.1 == case.wanted)
        .cost()
        .unwrap()
}

fn by_hand(&Case { sizes: (p, q), wanted }: &Case) -> Option<u64> {
    let mut seen = vec![false; (p + 1) * (q + 1)];
    let mut queue = VecDeque::from([(0, 0, 0)]);
    seen[0] = true;
    while let Some((a, b, d)) = queue.pop_front() {
        if a == wanted || b == wanted {
            return Some(d);
        }
        let (right, left) = (a.min(q - b), b.min(p - a));
        for (a, b) in [(p, b), (a, q), (0, b), (a, 0), (a - right, b + right), (a + left, b - left)]
        {
            if !seen[a * (q + 1) + b] {
                seen[a * (q + 1) + b] = true;
                queue.push_back((a, b, d + 1));
            }
        }
    }
    None
}

pub fn run() -> Times {
    let rng = &mut Rng(45);
    let mut litres = || 1 + rng.below(40);
    let case = |_| Case { sizes: (litres(), litres()), wanted: litres() };
    let cases: Vec<_> = (0..10_000).map(case).collect();
    against_loop::<Vec<_>>(
        || cases.iter().map(declared).collect(),
        || cases.iter().map(by_hand).collect(),
    )
}
