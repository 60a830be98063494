//! The states that any thread has discovered.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::error::Outcome;
use crate::limits::{Budget, Shared, lock};
use crate::problem::{Deadline, Problem};
use crate::space::{Bounds, SearchSpace};
use crate::store::{Hashed, StateHash, atomic_words};
use crate::strategy::flat_pays;

/// A state with its parent, and its number or its hash.
pub(super) type Placed<S, P> = (S, P, u64);

/// It has one part or many, and each state belongs to one of them.
pub(super) enum Visited<S> {
    /// A bit for each number.
    Flat(Vec<AtomicU64>),
    /// A power of two of tables. A thread holds one at a time, for a whole batch.
    Hashed(Vec<Mutex<Hashed<S, ()>>>, StateHash),
}

impl<S: SearchSpace> Visited<S> {
    pub fn new(threads: usize) -> Self {
        let parts = (0..(4 * threads).next_power_of_two()).map(|_| Mutex::new(Hashed::new()));
        Self::Hashed(parts.collect(), StateHash::new())
    }

    pub fn parts(&self) -> usize {
        if let Self::Hashed(parts, _) = self { parts.len() } else { 1 }
    }

    /// Turns flat once that is better, and gives the strategy in words.
    pub fn review(&mut self, bounds: &Bounds<S>, budget: &mut Budget<'_>) -> Outcome<&'static str> {
        const FLAT: &str = "layers on several threads; a list; flat";
        let Self::Hashed(parts, _) = self else { return Ok(FLAT) };
        let (states, hashed_bytes) = (budget.states(), Hashed::<S, ()>::bytes(budget.states()));
        let pays = |&words: &u64| flat_pays(8 * words, states, hashed_bytes, budget);
        let Some(words) = bounds.count().map(|count| count.div_ceil(64)).filter(pays) else {
            return Ok("layers on several threads; a list; hashed");
        };
        let mut bits = atomic_words(words, budget)?;
        for part in parts {
            let part = std::mem::replace(&mut *lock(part), Hashed::new());
            budget.for_each(part.iter().filter_map(|it| bounds.number(it.0)), |number, _| {
                *bits[(number / 64) as usize].get_mut() |= 1 << (number % 64);
                Ok(())
            })?;
            part.free(budget);
        }
        *self = Self::Flat(bits);
        Ok(FLAT)
    }

    /// The part and the place of a state within bounds.
    #[inline(always)]
    pub fn place(&self, problem: &impl Problem<State = S>, state: &S) -> Option<(usize, u64)> {
        let number = problem.number(state)?;
        Some(match self {
            Self::Flat(_) => (0, number),
            // A table has no use for the lowest bits of a hash.
            Self::Hashed(parts, hasher) => {
                let hash = hasher.hash(state);
                (hash as usize & (parts.len() - 1), hash)
            }
        })
    }

    /// Marks a batch of states of one part, and drops those that were marked before. Unless it
    /// `waits` it does nothing while another thread holds that part, and says so by `false`.
    pub fn discover<P>(
        &self,
        part: usize,
        batch: &mut Vec<Placed<S, P>>,
        waits: bool,
        shared: &Shared<'_, '_>,
    ) -> Outcome<bool> {
        match self {
            Self::Flat(bits) => {
                let bit = |it: &Placed<S, P>| (&bits[(it.2 / 64) as usize], 1 << (it.2 % 64));
                // Reading first lets the cache misses overlap.
                std::hint::black_box(batch.iter().fold(0, |any, it| any | bit(it).0.load(Relaxed)));
                batch.retain(|placed| {
                    let (word, bit) = bit(placed);
                    word.load(Relaxed) & bit == 0 && word.fetch_or(bit, Relaxed) & bit == 0
                });
            }
            Self::Hashed(parts, _) => {
                let held =
                    if waits { Some(lock(&parts[part])) } else { parts[part].try_lock().ok() };
                let Some(mut table) = held else { return Ok(false) };
                table.discover(batch, shared)?;
            }
        }
        Ok(true)
    }
}
