//! One first-in, first-out lane for each constant cost.
//!
//! The keys popped never fall, so neither do their sums with any one cost. Each lane is therefore
//! sorted, and the least key is at the head of one.

use std::collections::VecDeque;
use std::marker::PhantomData;

use crate::cost::{Key, Keyed};
use crate::limits::buffer_bytes;
use crate::moves::{Moves, costs};

pub(super) struct Lanes<S, T> {
    all: Vec<VecDeque<(Key, T)>>,
    least: Key,
    moves: PhantomData<fn() -> S>,
}

impl<S: Moves, T> Lanes<S, T> {
    /// The cost of each lane. There are none unless the costs are a few constants.
    pub const STEPS: &'static [Key] = match const { &costs::<S>() }.constants() {
        Some(steps) => steps,
        None => &[],
    };

    pub fn new() -> Self {
        let all = Self::STEPS.iter().map(|_| VecDeque::new()).collect();
        Self { all, least: 0, moves: PhantomData }
    }

    #[inline(always)]
    pub fn push(&mut self, key: Key, item: T) {
        let leads_there = |&step| S::Cost::add_keys(self.least, step) == Some(key);
        // The starts come before all moves, so any lane will do for them.
        let lane = Self::STEPS.iter().position(leads_there).unwrap_or(0);
        self.all[lane].push_back((key, item));
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Key, T)> {
        let lanes = self.all[..Self::STEPS.len()].iter_mut();
        let heads = lanes.filter_map(|lane| Some((lane.front()?.0, lane)));
        let (least, lane) = heads.min_by_key(|(key, _)| *key)?;
        self.least = least;
        lane.pop_front()
    }

    #[inline(always)]
    pub fn has_tie(&self) -> bool {
        self.all.iter().filter_map(VecDeque::front).any(|(key, _)| *key == self.least)
    }

    pub fn bytes(&self) -> usize {
        self.all.iter().map(|lane| buffer_bytes::<(Key, T)>(lane.len(), lane.capacity())).sum()
    }
}
