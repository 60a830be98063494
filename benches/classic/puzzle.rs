//! The depth of all 1,814,400 positions of the 5×2 sliding puzzle.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};

use search_benches::input::slides;
use search_core::prelude::*;

use crate::answer::{Answer, exhaust_unweighted, summarise};

type Tiles = [u8; 10];

#[derive(SearchSpace, Clone, Copy, PartialEq, Eq, Hash)]
struct Ranked(#[within(Permutations)] Tiles);

#[moves]
impl Ranked {
    #[step(cost = 1)]
    fn slide(self) -> impl Iterator<Item = Self> {
        slides::<5, 10>(self.0).map(Self)
    }
}

#[derive(SearchSpace, Clone, Copy, PartialEq, Eq, Hash)]
struct Hashed(Tiles);

#[moves]
impl Hashed {
    #[step(cost = 1)]
    fn slide(self) -> impl Iterator<Item = Self> {
        slides::<5, 10>(self.0).map(Self)
    }
}

pub struct Puzzle(Tiles);

impl Puzzle {
    pub const SOLVED: Self = Self([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);

    pub fn declared(&self) -> impl Answer {
        Ranked(self.0).search().distances().unwrap()
    }

    pub fn hashed(&self) -> impl Answer {
        Hashed(self.0).search().distances().unwrap()
    }

    pub fn textbook(&self) -> impl Answer {
        let mut depths = HashMap::from([(self.0, 0_u32)]);
        let mut queue = VecDeque::from([(self.0, 0)]);
        while let Some((tiles, depth)) = queue.pop_front() {
            for next in slides::<5, 10>(tiles) {
                if let Entry::Vacant(entry) = depths.entry(next) {
                    entry.insert(depth + 1);
                    queue.push_back((next, depth + 1));
                }
            }
        }
        move || summarise(depths.into_values())
    }

    pub fn pathfinding(&self) -> impl Answer {
        exhaust_unweighted(self.0, |&tiles| slides::<5, 10>(tiles))
    }
}
