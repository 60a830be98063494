//! Hide and seek: all distances, where x ± 1 costs 1 and 2x is free.

use std::collections::VecDeque;

use search_core::prelude::*;

use crate::answer::{Answer, exhaust};

const LAST: i32 = 100_000;

#[derive(SearchSpace, Clone, Copy, PartialEq, Eq, Hash)]
struct Seeker(#[within(0..=LAST)] i32);

#[moves]
impl Seeker {
    #[step(cost = 1)]
    fn walk(&self) -> [Self; 2] {
        [Self(self.0 - 1), Self(self.0 + 1)]
    }

    #[step(cost = 0)]
    fn teleport(&self) -> Self {
        Self(self.0 * 2)
    }
}

/// The same moves without their costs declared, which selects Dijkstra.
#[derive(SearchSpace, Clone, Copy, PartialEq, Eq, Hash)]
struct AnyCost(#[within(0..=LAST)] i32);

#[moves]
impl AnyCost {
    #[step(cost = ..)]
    fn go(&self) -> [(Self, u32); 3] {
        [(Self(self.0 - 1), 1), (Self(self.0 + 1), 1), (Self(self.0 * 2), 0)]
    }
}

pub struct Line(pub i32);

impl Line {
    pub fn declared(&self) -> impl Answer {
        Seeker(self.0).search().distances().unwrap()
    }

    pub fn any_cost(&self) -> impl Answer {
        AnyCost(self.0).search().distances().unwrap()
    }

    #[allow(clippy::cast_sign_loss)]
    pub fn textbook(&self) -> impl Answer {
        let mut distances = vec![u32::MAX; LAST as usize + 1];
        distances[self.0 as usize] = 0;
        let mut deque = VecDeque::from([self.0 as usize]);
        while let Some(x) = deque.pop_front() {
            let cost = distances[x];
            if distances.get(2 * x).is_some_and(|&known| cost < known) {
                distances[2 * x] = cost;
                deque.push_front(2 * x);
            }
            for next in [x.wrapping_sub(1), x + 1] {
                if distances.get(next).is_some_and(|&known| cost + 1 < known) {
                    distances[next] = cost + 1;
                    deque.push_back(next);
                }
            }
        }
        distances
    }

    pub fn pathfinding(&self) -> impl Answer {
        exhaust(self.0, |&x| {
            [(x - 1, 1), (x + 1, 1), (2 * x, 0)].into_iter().filter(|it| (0..=LAST).contains(&it.0))
        })
    }
}
