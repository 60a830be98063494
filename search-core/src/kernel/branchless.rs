//! Expands a layer without a branch on whether a result is new, or valid.
//!
//! Among scattered walls the processor guesses those branches wrong about once a state, which takes
//! longer than the moves do. So each result is listed regardless, and the list's length passes only
//! those that are kept. Invalid states are marked as visited, so `#[valid]` is asked once about each.

use std::ops::Range;

use super::{Chunk, Lists, defers};
use crate::cost::{Algorithm, Arithmetic};
use crate::error::Outcome;
use crate::limits::Budget;
use crate::problem::Problem;
use crate::store::{Parent, is_marked};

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
pub(super) fn expand<Q: Problem, P: Parent>(
    problem: Q,
    visited: &mut [u64],
    lists: &mut Lists<Q::State, P>,
    chunk: Chunk<Q::Cost>,
    budget: &mut Budget<'_>,
) -> Outcome<usize> {
    #[cfg(feature = "__trace")]
    super::trace("branchless");
    let has_free_moves = const { matches!(Q::COSTS.algorithm, Algorithm::ZeroOneBfs) };
    let only = chunk.only.filter(|_| has_free_moves && !Q::COSTS.ranged);
    let (mut states, mut paid) =
        (std::mem::take(&mut lists.states), std::mem::take(&mut lists.paid));
    let (listed, mut parent) = (states.len(), chunk.states.start);
    let (mut last_yield, mut surprises) = (0, 0);
    while parent < chunk.states.end && states.len() < chunk.full {
        let before = states.len() + paid.len();
        problem.successors(
            &states[parent].0.clone(),
            chunk.now,
            only,
            budget,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |next, step, budget| {
                let Some(number) = problem.number(&next) else { return Ok(()) };
                let waits = const { defers::<Q>() } && step > Q::Cost::ZERO_COST;
                let is_new = claim(visited, number, !waits);
                if const { defers::<Q>() } {
                    push_if(is_new & waits, &mut paid, (next.clone(), P::at(parent)), budget)?;
                }
                push_if(is_new & !waits, &mut states, (next, P::at(parent)), budget)
            },
        )?;
        // States that all yield as much as the one before have branches that are easy to guess.
        let new = states.len() + paid.len() - before;
        surprises += usize::from(std::mem::replace(&mut last_yield, new) != new);
        parent += 1;
    }
    keep_valid(&problem, &mut states, listed);
    let earned = if 3 * surprises > parent - chunk.states.start { 1 } else { -2 };
    (lists.states, lists.paid, lists.credit) = (states, paid, (lists.credit + earned).min(SAVINGS));
    Ok(parent)
}

/// Lists the new states among some paid results.
#[inline(never)]
pub(super) fn arrive<Q: Problem, P: Parent>(
    problem: Q,
    visited: &mut [u64],
    lists: &mut Lists<Q::State, P>,
    results: Range<usize>,
    budget: &mut Budget<'_>,
) -> Outcome {
    let mut states = std::mem::take(&mut lists.states);
    let listed = states.len();
    for result in &lists.paid[results] {
        let Some(number) = problem.number(&result.0) else { continue };
        push_if(claim(visited, number, true), &mut states, result.clone(), budget)?;
    }
    keep_valid(&problem, &mut states, listed);
    lists.states = states;
    Ok(())
}

/// Says whether a state is unvisited, and marks it if it `arrives`.
#[inline(always)]
fn claim(visited: &mut [u64], number: u64, arrives: bool) -> bool {
    let is_new = !is_marked(visited, number);
    visited[(number / 64) as usize] |= u64::from(arrives) << (number % 64);
    is_new
}

#[inline(always)]
fn push_if<T>(is_kept: bool, list: &mut Vec<T>, item: T, budget: &mut Budget<'_>) -> Outcome {
    budget.push(list, item)?;
    list.truncate(list.len() - usize::from(!is_kept));
    Ok(())
}

/// Drops the invalid states from `first` on.
#[inline(always)]
fn keep_valid<Q: Problem, P: Parent>(problem: &Q, states: &mut Vec<(Q::State, P)>, first: usize) {
    let (new, mut kept) = (&mut states[first..], 0);
    for at in 0..new.len() {
        let result = new[at].clone();
        let is_valid = problem.is_valid(&result.0);
        new[kept] = result;
        kept += usize::from(is_valid);
    }
    states.truncate(first + kept);
}
