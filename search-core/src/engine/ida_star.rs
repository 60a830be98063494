//! IDA*: depth-first searches under a bound on cost plus estimate, each raising the bound to the
//! least total that the last one cut off. It remembers nothing but the current path.

use std::collections::HashSet;

use super::Context;
use super::a_star::total;
use super::current_path::CurrentPath;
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
    let mut path = CurrentPath::new();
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
            if !path.enter(depth, &from) {
                continue;
            }
            cx.budget.discover(1)?;
            if goal(&from) {
                return Ok(Some((path.into_states(), now)));
            }
            let (siblings, previous) = (pending.len(), path.previous());
            cx.problem.expand(
                &from,
                now,
                None,
                #[inline(always)]
                |next, step, _| {
                    if previous == Some(&next) || !cx.problem.admits(&next) {
                        return Ok(());
                    }
                    let Some(cost) = S::Cost::add_keys(now, step) else {
                        overflowed = overflowed.or((!path.holds(&next)).then_some((now, step)));
                        return Ok(());
                    };
                    if !cx.budget.affords(cost) {
                        return Ok(());
                    }
                    let total = total(cost, heuristic(&next))?;
                    if total <= bound {
                        pending.push((next, cost, depth + 1));
                    } else if next_bound.is_none_or(|least| total < least) && !path.holds(&next) {
                        next_bound = Some(total);
                    }
                    Ok(())
                },
            )?;
            // The move declared first is tried first.
            pending[siblings..].reverse();
            cx.budget.spend::<S::Cost>(1 + pending.len() - siblings, bound, || {
                bytes(&pending) + path.bytes()
            })?;
        }
    }
    match overflowed.filter(|_| cx.budget.max_cost.is_none()) {
        Some((now, step)) => Err(overflow::<S::Cost>(now, step)),
        None => Ok(None),
    }
}
