//! Expands a layer without a branch on whether a result is new, or valid.
//!
//! Among scattered walls the processor guesses those branches wrong about once a state, which takes
//! longer than the moves do. So each result is written to the next slot regardless, and the cursor
//! passes only those that are kept. Invalid states are marked as visited too.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::{Chunk, Lists, defers};
use crate::cost::{Algorithm, Arithmetic};
use crate::error::{Outcome, rare};
use crate::limits::Budget;
use crate::problem::Problem;
use crate::store::{Marks, Parent};

/// How many results that are due can wait in the slots, and how many paid ones after those.
const SLOTS: usize = 256;
/// The credit that a trial begins with, and the most that can be saved.
const TRIAL: i32 = 3;
const SAVINGS: i32 = 64;
/// The reviews from one trial to the next.
const PATIENCE: u32 = 8;

/// Where branches are easy to guess, as on an open board, they are the faster way and the kernel
/// runs out of credit. It gets a new trial now and then.
#[inline]
pub(super) fn offer_trial<S, P>(lists: &mut Lists<S, P>) {
    if lists.reviews.is_multiple_of(PATIENCE) {
        lists.credit = lists.credit.max(TRIAL);
    }
    lists.reviews += 1;
}

#[inline(never)]
pub(super) fn expand<Q: Problem, P: Parent, const PACKED: bool>(
    problem: Q,
    mut visited: Marks<'_, PACKED>,
    lists: &mut Lists<Q::State, P>,
    chunk: Chunk<Q::Cost>,
    budget: &mut Budget<'_>,
) -> Outcome<usize> {
    #[cfg(feature = "__trace")]
    super::trace("branchless");
    let Lists { states, paid: waiting, slots, credit, .. } = lists;
    if slots.is_empty() {
        *slots = budget.zeroed(states[chunk.states.start].clone(), 2 * SLOTS)?;
    }
    let slots = &mut slots[..2 * SLOTS];
    let has_free_moves = const { matches!(Q::COSTS.algorithm, Algorithm::ZeroOneBfs) };
    let only = chunk.only.filter(|_| has_free_moves && !Q::COSTS.ranged);
    let (mut due, mut paid, mut last_yield, mut surprises) = (0, 0, 0, 0);
    for parent in chunk.states.clone() {
        let before = due + paid;
        problem.successors(
            &states[parent].0.clone(),
            chunk.now,
            only,
            budget,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |next, step, budget| {
                let Some(number) = problem.number(&next) else { return Ok(()) };
                if due | paid >= SLOTS {
                    rare();
                    flush(problem.view(), slots, [due, paid], [states, waiting], budget)?;
                    (due, paid) = (0, 0);
                }
                let waits = const { defers::<Q>() } && step > Q::Cost::ZERO_COST;
                slots[select_unpredictable(waits, SLOTS + paid, due)] = (next, P::at(parent));
                let is_new = claim::<Q, PACKED>(&mut visited, number, waits);
                due += usize::from(is_new & !waits);
                paid += usize::from(is_new & waits);
                Ok(())
            },
        )?;
        // States that all yield as much as the one before have branches that are easy to guess.
        let new = (due + paid).wrapping_sub(before);
        surprises += usize::from(std::mem::replace(&mut last_yield, new) != new);
    }
    *credit = (*credit + if 3 * surprises > chunk.states.len() { 1 } else { -2 }).min(SAVINGS);
    flush(problem.view(), slots, [due, paid], [states, waiting], budget).map(|()| chunk.states.end)
}

/// Lists the new states among a chunk of paid results. The slots must have been made.
#[inline(never)]
pub(super) fn arrive<Q: Problem, P: Parent, const PACKED: bool>(
    problem: Q,
    mut visited: Marks<'_, PACKED>,
    lists: &mut Lists<Q::State, P>,
    results: Range<usize>,
    budget: &mut Budget<'_>,
) -> Outcome {
    let (Lists { states, paid, slots, .. }, mut due) = (lists, 0);
    for result in &paid[results] {
        let Some(number) = problem.number(&result.0) else { continue };
        slots[due] = result.clone();
        due += usize::from(claim::<Q, PACKED>(&mut visited, number, false));
    }
    flush(problem, slots, [due, 0], [states, paid], budget)
}

/// Says whether a state is unvisited, and marks it unless it `waits`. A byte has room to note that
/// too, so that only the first of its paid results waits.
#[inline(always)]
fn claim<Q: Problem, const PACKED: bool>(
    visited: &mut Marks<'_, PACKED>,
    number: u64,
    waits: bool,
) -> bool {
    if PACKED {
        let is_new = !visited.has(number);
        visited.mark_if(!waits, number);
        return is_new;
    }
    let (byte, added) = (&mut visited.0[number as usize], 1 + u8::from(waits));
    let known = std::mem::replace(byte, if const { defers::<Q>() } { *byte | added } else { 1 });
    if const { defers::<Q>() } { known & (1 | added) == 0 } else { known == 0 }
}

/// Lists the valid results among those that are `due`, and sets the `paid` ones aside.
#[inline(never)]
fn flush<Q: Problem, P: Parent>(
    problem: Q,
    slots: &mut [(Q::State, P)],
    [due, paid]: [usize; 2],
    [states, waiting]: [&mut Vec<(Q::State, P)>; 2],
    budget: &mut Budget<'_>,
) -> Outcome {
    let (results, mut kept) = (&mut slots[..due], 0);
    for at in 0..due {
        let result = results[at].clone();
        let is_valid = problem.is_valid(&result.0);
        results[kept] = result;
        kept += usize::from(is_valid);
    }
    budget.extend(states, &slots[..kept])?;
    if const { defers::<Q>() } { budget.extend(waiting, &slots[SLOTS..][..paid]) } else { Ok(()) }
}
