//! Counting where every move costs the same: a BFS that adds each state's count to those of its
//! results in the next layer. It keeps the counts of two layers.

use super::Tally;
use crate::cost::{Cost, overflow};
use crate::drive::Starts;
use crate::error::Outcome;
use crate::limits::Budget;
use crate::problem::{Deadline, Problem};
use crate::space::SearchSpace;
use crate::store::{Hashed, Index, Link};

#[inline(never)]
pub(super) fn count<S: SearchSpace, C: Cost, Q: Problem<State = S, Cost = C>, T: Tally>(
    problem: Q,
    starts: Starts<S, C>,
    mut goal: impl FnMut(&S) -> bool,
    tally: T,
    budget: &mut Budget<'_>,
) -> Outcome<Option<(C, T::Count)>> {
    budget.note("BFS; layers; counts")?;
    let (problem, step, mut now) = (&problem, C::from_key(Q::COSTS.most), C::ZERO_COST);
    let (mut index, mut layer, mut next) = (Index::Hashed(Hashed::new()), Vec::new(), Vec::new());
    for start in starts.states {
        if index.get_in(problem, &start).is_none() {
            budget.spend(1, 0.0)?;
            let numbered = (&start, problem.number(&start));
            index.add(problem.bounds(), numbered, layer.len() as Link, budget)?;
            budget.push(&mut layer, (start, tally.one()))?;
        }
        budget.tick()?;
    }

    // The place of the first state of `next`, in the order of discovery.
    let mut first: Link = 0;
    loop {
        let mut total = None;
        for (state, count) in &layer {
            if goal(state) {
                total = Some(total.map_or(*count, |sum| tally.add(sum, *count)));
            }
            budget.tick()?;
        }
        let later = now.add_cost(step);
        let too_dear = starts.max_cost.is_some_and(|max| later.is_none_or(|later| later > max));
        if total.is_some() || layer.is_empty() || too_dear {
            return Ok(total.map(|total| (now, total)));
        }
        first += layer.len() as Link;
        let progress = later.unwrap_or(now).cost_to_f64();
        for &(ref from, count) in &layer {
            problem.successors(
                from,
                now,
                None,
                budget,
                #[cfg_attr(not(debug_assertions), inline(always))]
                |state, _, budget| {
                    if !problem.admits(&state) {
                        return Ok(());
                    }
                    let Some(place) = index.get_in(problem, &state) else {
                        budget.spend(1, progress)?;
                        let numbered = (&state, problem.number(&state));
                        index.add(
                            problem.bounds(),
                            numbered,
                            first + next.len() as Link,
                            budget,
                        )?;
                        return budget.push(&mut next, (state, count));
                    };
                    // The places of earlier layers wrap to beyond the end.
                    if let Some((_, sum)) = next.get_mut(place.wrapping_sub(first) as usize) {
                        *sum = tally.add(*sum, count);
                    }
                    Ok(())
                },
            )?;
            budget.tick()?;
        }
        if later.is_none() && !next.is_empty() {
            return Err(overflow(now, step));
        }
        layer.clear();
        (layer, next, now) = (next, layer, later.unwrap_or(now));
    }
}
