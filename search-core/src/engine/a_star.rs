//! A*: Dijkstra's algorithm in order of cost so far plus estimated cost to go.
//!
//! A state that is reached more cheaply after its expansion is expanded again, so the heuristic
//! need only be admissible. Among ties the newest state goes first, which heads for the goal.

use super::labels::Labels;
use super::queue::RadixHeap;
use super::{Context, Hit, Trail};
use crate::cost::{Cost, Key, Keyed};
use crate::error::{Fault, Outcome, SearchError};
use crate::moves::Moves;

pub(crate) fn a_star<S: Moves>(
    cx: &mut Context<'_, '_, S>,
    starts: Vec<S>,
    trail: Trail<S>,
    mut goal: impl FnMut(&S) -> bool,
    mut heuristic: impl FnMut(&S) -> S::Cost,
) -> Outcome<Option<(Hit<S>, Trail<S>)>> {
    cx.budget.report(|report| report.queue = "a radix heap");
    let mut open = RadixHeap::new();
    let mut labels = Labels::new(cx, starts, trail, |state, link| {
        open.push(total(0, heuristic(&state))?, Hit { state, cost: 0, link });
        Ok(())
    })?;

    while let Some((least, from)) = open.pop() {
        if !labels.is_current(&from) {
            continue;
        }
        if goal(&from.state) {
            return Ok(Some((from, labels.trail)));
        }
        // With an estimate in the sum, rounding would break every tie and reopen settled states.
        let margin = if least > from.cost { S::Cost::ROUNDING } else { 0 };
        let mut work = 1;
        labels.relax(
            cx,
            std::slice::from_ref(&from),
            margin,
            #[inline(always)]
            |next| {
                work += 1;
                // No path is cheaper than `least`, so a lower total may be raised to it.
                let total = total(next.cost, heuristic(&next.state))?;
                open.push(if total <= least + margin { least } else { total }, next);
                Ok(())
            },
        )?;
        cx.budget.spend::<S::Cost>(work, least, || open.bytes() + labels.bytes())?;
    }
    labels.check_overflows(cx).map(|()| None)
}

/// The cost so far plus an estimate, or the greatest cost where that overflows.
#[inline(always)]
pub(super) fn total<C: Cost>(cost: Key, estimate: C) -> Outcome<Key> {
    match estimate.to_key() {
        Some(estimate) => Ok(C::add_keys(cost, estimate).unwrap_or(C::MAX_KEY)),
        None if estimate < C::from_key(0) => Ok(cost),
        None => Err(not_a_number()),
    }
}

#[cold]
fn not_a_number() -> Fault {
    let reason = "the heuristic returned NaN; return an estimate of 0 or more".into();
    SearchError::InvalidArgument { reason }.into()
}
