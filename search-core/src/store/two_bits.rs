//! Two bits for each numbered state, which serve BFS as both its table and its queue (Korf, 2008).
//!
//! A state is 00 until it is discovered, and 11 once it has been expanded. Between the two it has
//! the colour of its layer, and layers take 01 and 10 in turn.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::ones;
use crate::error::Outcome;
use crate::limits::{Budget, lock};

/// The states of a block share a bit that says whether any of them is in a layer.
pub(crate) const BLOCK: u64 = 256;
/// The states of 64 blocks, whose bits fill a word.
const REGION: u64 = 64 * BLOCK;
/// The low bit of each state in a word.
const LOW: u64 = u64::MAX / 3;

pub(crate) struct TwoBits {
    words: Vec<AtomicU64>,
    /// For each colour and region, the blocks that have states of that colour.
    blocks: [Vec<AtomicU64>; 2],
    /// The regions that have states of the layer being filled, so that a thin one is quick to find.
    regions: Mutex<Vec<usize>>,
    /// The colour of the layer being filled, as the place of its bit.
    filling: usize,
    /// Whether several threads write at once.
    is_shared: bool,
}

impl TwoBits {
    pub fn bytes(states: u64) -> u64 {
        8 * (states.div_ceil(32) + 2 * states.div_ceil(REGION))
    }

    pub fn new(states: u64, is_shared: bool, budget: &mut Budget<'_>) -> Outcome<Self> {
        let words = atomic_words(states.div_ceil(32), budget)?;
        let regions = states.div_ceil(REGION);
        let blocks = [atomic_words(regions, budget)?, atomic_words(regions, budget)?];
        Ok(Self { words, blocks, regions: Mutex::default(), filling: 0, is_shared })
    }

    /// Makes the layer being filled the one to expand, and gives its regions.
    pub fn next_layer(&mut self) -> Vec<usize> {
        self.filling ^= 1;
        let mut regions = std::mem::take(&mut *lock(&self.regions));
        regions.sort_unstable();
        regions
    }

    /// The states of that layer in one region, which count as expanded from then on.
    #[inline]
    pub fn take(&self, region: usize) -> impl Iterator<Item = u64> + '_ {
        let blocks = ones(self.blocks[self.filling ^ 1][region].swap(0, Relaxed));
        let words = blocks.flat_map(move |block| {
            let first = (64 * region + block) * (BLOCK / 32) as usize;
            first..self.words.len().min(first + (BLOCK / 32) as usize)
        });
        words.flat_map(move |place| {
            let word = self.words[place].load(Relaxed);
            let waiting = word >> (self.filling ^ 1) & !(word >> self.filling) & LOW;
            if waiting != 0 {
                self.set(&self.words[place], waiting << self.filling);
            }
            ones(waiting).map(move |bit| 32 * place as u64 + bit as u64 / 2)
        })
    }

    /// Adds the undiscovered ones among these states to the layer being filled, and drops the
    /// others.
    pub fn discover(&self, numbers: &mut Vec<u64>) {
        // Atomic stores would make the optimiser load these again for each state.
        let (words, blocks) = (&self.words[..], &self.blocks[self.filling][..]);
        let (list, colour) = (&mut numbers[..], 1 << self.filling);
        // A first pass without branches lets the cache misses overlap.
        let mut unseen = 0;
        for place in 0..list.len() {
            let number = list[place];
            list[unseen] = number;
            let word = words[(number / 32) as usize].load(Relaxed);
            unseen += usize::from(word & 3 << (number % 32 * 2) == 0);
        }
        let mut kept = 0;
        for place in 0..unseen {
            let number = list[place];
            let (region, block) = ((number / REGION) as usize, 1 << (number / BLOCK % 64));
            if blocks[region].load(Relaxed) & block == 0 && self.set(&blocks[region], block) == 0 {
                lock(&self.regions).push(region);
            }
            let bit = colour << (number % 32 * 2);
            list[kept] = number;
            kept += usize::from(self.set(&words[(number / 32) as usize], bit) & bit == 0);
        }
        numbers.truncate(kept);
    }

    /// Sets bits, and gives the word as it was.
    #[inline(always)]
    fn set(&self, word: &AtomicU64, bits: u64) -> u64 {
        if self.is_shared {
            return word.fetch_or(bits, Relaxed);
        }
        let before = word.load(Relaxed);
        word.store(before | bits, Relaxed);
        before
    }
}

/// So many words of zeros, whose pages cost nothing until they are used.
pub(crate) fn atomic_words(len: u64, budget: &mut Budget<'_>) -> Outcome<Vec<AtomicU64>> {
    let len = usize::try_from(len).unwrap_or(usize::MAX);
    Ok(budget.zeroed(0, len)?.into_iter().map(AtomicU64::new).collect())
}
