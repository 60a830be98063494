//! IDA*: depth-first searches under a bound on cost plus estimate, each raising the bound to the
//! least total that the last one cut off. It remembers the current path and a few recent states.

use super::current_path::CurrentPath;
use super::recent::Recent;
use super::{checked, exceeds, total};
use crate::cost::{Cost, overflow};
use crate::error::Outcome;
use crate::limits::Budget;
use crate::problem::{Deadline, Problem};
use crate::space::SearchSpace;
use crate::store::{Hashed, StateHash};

/// The states from a start to the first goal found, with the costs at both ends.
pub(crate) fn ida_star<S: SearchSpace, C: Cost>(
    problem: &impl Problem<State = S, Cost = C>,
    starts: impl Iterator<Item = (S, C)>,
    [max_cost, max_total]: [Option<C>; 2],
    mut goal: impl FnMut(&S) -> bool,
    mut heuristic: impl FnMut(&S) -> C,
    budget: &mut Budget<'_>,
) -> Outcome<Option<(Vec<S>, [C; 2])>> {
    let mut total = |state: &S, cost| {
        let estimate = checked(heuristic(state))?;
        let is_within = max_total.is_none_or(|max| !exceeds(cost, estimate, max));
        Outcome::Ok(is_within.then(|| total(cost, estimate)))
    };
    let (mut roots, mut distinct) = (Vec::new(), Hashed::new());
    budget.for_each(starts, |(start, cost), budget| {
        distinct.insert(&start, cost, budget).map(drop)
    })?;
    budget.for_each(distinct.iter(), |(start, cost), budget| {
        total(start, cost)?.map_or(Ok(()), |total| budget.push(&mut roots, (total, start, cost)))
    })?;
    // No cheapest path enters a start at that start's own cost.
    let is_rooted =
        |state: &S, cost| roots.len() > 1 && distinct.get(state).is_some_and(|own: C| own <= cost);
    let least_root = |above: Option<C>| {
        let totals = roots.iter().map(|root| root.0).filter(|&total| Some(total) > above);
        totals.reduce(|a, b| if b < a { b } else { a })
    };
    let rounds = !C::WHOLE && roots.iter().any(|root| root.0 > C::ZERO_COST);

    let (mut path, mut recent, hasher) = (CurrentPath::new(), Recent::new(), StateHash::fixed());
    // The states still to visit, each with its hash, cost and depth. A stack, not recursion,
    // because a path may be a million moves long.
    let mut pending: Vec<((S, u64), C, usize)> = Vec::new();
    let mut overflowed = None;
    let mut next_bound = least_root(None);
    while let Some(mut bound) = next_bound {
        // Totals that only rounding tells apart would each take an iteration.
        if rounds {
            bound = C::from_key(C::MAX_KEY.min(bound.to_key() + C::ROUNDING));
        }
        next_bound = least_root(Some(bound));
        recent.iteration += 1;
        for &(_, start, cost) in roots.iter().rev().filter(|root| root.0 <= bound) {
            budget.push(&mut pending, ((start.clone(), hasher.hash(start)), cost, 0))?;
        }

        while let Some((from, now, depth)) = pending.pop() {
            if !path.enter(depth, from, budget)? {
                continue;
            }
            budget.spend(1, bound.cost_to_f64())?;
            recent.review(budget);
            if goal(path.last()) {
                let route = path.into_states();
                let first = distinct.get(&route[0]).unwrap_or(C::ZERO_COST);
                return Ok(Some((route, [first, now])));
            }
            let (siblings, previous) = (pending.len(), path.previous());
            problem.successors(
                path.last(),
                now,
                None,
                budget,
                #[cfg_attr(not(debug_assertions), inline(always))]
                |next, step, budget| {
                    if previous == Some(&next) || !problem.admits(&next) {
                        return Ok(());
                    }
                    let Some(cost) = now.add_cost(step) else {
                        let is_new = !path.holds(&next, hasher.hash(&next));
                        overflowed = overflowed.or(is_new.then_some((now, step)));
                        return Ok(());
                    };
                    if max_cost.is_some_and(|max| cost > max) || is_rooted(&next, cost) {
                        return Ok(());
                    }
                    let Some(total) = total(&next, cost)? else { return Ok(()) };
                    if total <= bound {
                        let hash = hasher.hash(&next);
                        if recent.admits(&next, hash, cost) {
                            budget.push(&mut pending, ((next, hash), cost, depth + 1))?;
                        }
                    } else if next_bound.is_none_or(|least| total < least)
                        && !path.holds(&next, hasher.hash(&next))
                    {
                        next_bound = Some(total);
                    }
                    Ok(())
                },
            )?;
            // The move declared first is tried first.
            pending[siblings..].reverse();
        }
    }
    match overflowed.filter(|_| max_cost.is_none() && max_total.is_none()) {
        Some((now, step)) => Err(overflow(now, step)),
        None => Ok(None),
    }
}
