//! Looks up the results of several states together, so that their cache misses overlap.

use std::hint::black_box;

use super::{Chunk, Lists};
use crate::cost::Keyed;
use crate::error::Outcome;
use crate::limits::Budget;
use crate::problem::Problem;
use crate::store::{Hashed, Label, Marks, Parent, Relaxed, Store};

/// About how many results are looked up at once.
const BATCH: usize = 48;

/// A store that can load what it will read at a place.
pub(super) trait Touch {
    fn touch(&self, place: u64) -> u64;
}

impl<const PACKED: bool> Touch for Marks<'_, PACKED> {
    #[inline(always)]
    fn touch(&self, number: u64) -> u64 {
        self.has(number).into()
    }
}

impl<S, L: Keyed> Touch for Hashed<S, L> {
    #[inline(always)]
    fn touch(&self, hash: u64) -> u64 {
        self.slots.touch(hash)
    }
}

#[inline(never)]
pub(super) fn expand<Q: Problem, P: Parent, L: Label<Q::Cost>, T: Store<Q::State, L> + Touch>(
    problem: Q,
    visited: &mut T,
    lists: &mut Lists<Q::State, P>,
    chunk: Chunk<Q::Cost>,
    budget: &mut Budget<'_>,
) -> Outcome<usize> {
    #[cfg(feature = "__trace")]
    super::trace("batched");
    let (Lists { states, batch, .. }, mut parent) = (lists, chunk.states.start);
    while parent < chunk.states.end && states.len() < chunk.full {
        while parent < chunk.states.end && batch.len() < BATCH {
            problem.successors(
                &states[parent].0,
                chunk.now,
                chunk.only,
                budget,
                #[cfg_attr(not(debug_assertions), inline(always))]
                |next, _, budget| match visited.place(&problem, &next) {
                    Some(place) => budget.push(batch, (next, P::at(parent), place)),
                    None => Ok(()),
                },
            )?;
            parent += 1;
        }
        black_box(batch.iter().fold(0, |any, result| any | visited.touch(result.2)));
        for (next, from, place) in batch.drain(..) {
            if visited.relax(&problem, (&next, place), L::of(chunk.arrival), budget)?
                == Relaxed::New
            {
                budget.push(states, (next, from))?;
            }
        }
    }
    Ok(parent)
}
