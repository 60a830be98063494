//! IDA*: depth-first searches under a bound on cost plus estimate, each raising the bound to the
//! least total that the last one cut off. It remembers nothing but the current path.

use std::collections::HashSet;

use super::Context;
use super::a_star::total;
use crate::cost::{Key, Keyed, overflow};
use crate::error::Outcome;
use crate::limits::bytes;
use crate::moves::Moves;
use crate::table::FastHash;

/// The states from a start to the first goal found, and their cost.
pub(crate) fn ida_star<S: Moves>(
    cx: &mut Context<'_, '_, S>,
    starts: &[S],
    mut goal: impl FnMut(&S) -> bool,
    mut heuristic: impl FnMut(&S) -> S::Cost,
) -> Outcome<Option<(Vec<S>, Key)>> {
    let mut roots = Vec::new();
    let mut distinct = HashSet::with_hasher(FastHash::default());
    for start in starts.iter().filter(|start| distinct.insert(*start)) {
        roots.push((total(0, heuristic(start))?, start));
    }
    let mut path = CurrentPath { states: Vec::new(), deep: HashSet::default() };
    // The states still to visit, each with its cost and its depth. A stack, not recursion,
    // because a path may be a million moves long.
    let mut pending: Vec<(S, Key, usize)> = Vec::new();
    let mut overflowed = None;

    let mut next_bound = roots.iter().map(|&(total, _)| total).min();
    while let Some(bound) = next_bound {
        // Totals that only rounding tells apart would each take an iteration.
        let bound = bound + if roots.iter().any(|root| root.0 > 0) { S::Cost::ROUNDING } else { 0 };
        next_bound = roots.iter().map(|&(total, _)| total).filter(|&total| total > bound).min();
        let within = roots.iter().rev().filter(|&&(total, _)| total <= bound);
        pending.extend(within.map(|&(_, start)| (start.clone(), 0, 0)));

        while let Some((from, now, depth)) = pending.pop() {
            cx.budget.discover(1)?;
            path.enter(from.clone(), depth);
            if goal(&from) {
                return Ok(Some((path.states, now)));
            }
            let siblings = pending.len();
            cx.problem.expand(
                &from,
                now,
                None,
                #[inline(always)]
                |next, step, _| {
                    if path.came_from(&next) || !cx.problem.admits(&next) {
                        return Ok(());
                    }
                    let Some(cost) = S::Cost::add_keys(now, step) else {
                        overflowed = overflowed.or((!path.holds(&next)).then_some((now, step)));
                        return Ok(());
                    };
                    let total = total(cost, heuristic(&next))?;
                    let matters = total <= bound || next_bound.is_none_or(|least| total < least);
                    if matters && cx.budget.affords(cost) && !path.holds(&next) {
                        if total <= bound {
                            pending.push((next, cost, depth + 1));
                        } else {
                            next_bound = Some(total);
                        }
                    }
                    Ok(())
                },
            )?;
            // The move declared first is tried first.
            pending[siblings..].reverse();
            cx.budget.spend::<S::Cost>(1, bound, || {
                with_growth(bytes(&pending), pending.len(), pending.capacity()) + path.bytes()
            })?;
        }
    }
    match overflowed.filter(|_| cx.budget.max_cost.is_none()) {
        Some((now, step)) => Err(overflow::<S::Cost>(now, step)),
        None => Ok(None),
    }
}

/// How much of a path is scanned. Scanning beats hashing at the depths that puzzles have.
const SHALLOW: usize = 128;

struct CurrentPath<S> {
    states: Vec<S>,
    /// The states after the first `SHALLOW`.
    deep: HashSet<S, FastHash>,
}

impl<S: Moves> CurrentPath<S> {
    /// Backs up to `depth` states, and goes on to `state`.
    #[inline(always)]
    fn enter(&mut self, state: S, depth: usize) {
        if self.states.len() >= SHALLOW {
            for left in &self.states[depth.max(SHALLOW)..] {
                self.deep.remove(left);
            }
            if depth >= SHALLOW {
                self.deep.insert(state.clone());
            }
        }
        self.states.truncate(depth);
        self.states.push(state);
    }

    /// Whether `state` undoes the last move: the commonest cycle, and the cheapest to see.
    #[inline(always)]
    fn came_from(&self, state: &S) -> bool {
        matches!(&self.states[..], [.., before, _] if before == state)
    }

    #[inline(always)]
    fn holds(&self, state: &S) -> bool {
        self.states[..SHALLOW.min(self.states.len())].contains(state) || self.deep.contains(state)
    }

    fn bytes(&self) -> usize {
        // A set is at most 7/8 full, and has a control byte a slot.
        let deep = self.deep.capacity() / 7 * 8 * (size_of::<S>() + 1);
        with_growth(bytes(&self.states), self.states.len(), self.states.capacity())
            + with_growth(deep, self.deep.len(), self.deep.capacity())
    }
}

/// Counts the next allocation of a nearly full collection too. No table here claims its memory
/// in advance, so the limit would otherwise be noticed only after a doubling.
fn with_growth(bytes: usize, len: usize, capacity: usize) -> usize {
    if len > capacity / 8 * 7 { 3 * bytes } else { bytes }
}
