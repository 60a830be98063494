//! A*: best-first search in order of the cost so far plus the estimated cost to go.
//!
//! A state that is reached more cheaply after its expansion is expanded again, so the heuristic
//! need only be admissible. Among ties the newest state goes first, which heads for the goal.

use super::frontier::Rank;
use super::{Kind, Visitor};
use crate::budget::Budget;
use crate::cost::{Cost, Key};
use crate::error::{Outcome, invalid};
use crate::queue::Queue;

/// A float estimate that is this many times the cost so far may round that cost away.
const SWAMPING: f64 = 1e6;

#[derive(Clone, Copy)]
pub(crate) struct AStar<C> {
    cost: C,
    estimate: C,
}

impl<C: Cost> AStar<C> {
    /// Whether the total is too coarse to tell cheap states from dear ones.
    #[inline(always)]
    fn is_saturated(self) -> bool {
        let Some(total) = self.cost.add_cost(self.estimate) else { return true };
        (C::IS_CUSTOM_COST && total == self.estimate)
            || (!C::WHOLE && self.estimate.cost_to_f64() > self.cost.cost_to_f64() * SWAMPING)
    }

    /// Whether a step from `before` nears the goal by just what it costs, give or take rounding.
    #[inline(always)]
    fn keeps_the_total_of(self, before: Self) -> bool {
        let [own, earlier] = [self, before].map(|it| total(it.cost, it.estimate).to_key());
        self.estimate < before.estimate && own.abs_diff(earlier) <= C::ROUNDING
    }
}

impl<C: Cost> Rank<C> for AStar<C> {
    const KIND: Kind = Kind::AStar;

    #[inline(always)]
    fn cost(self, _: C) -> C {
        self.cost
    }

    /// Without a margin, sums that differ by rounding alone would reopen settled states.
    #[inline(always)]
    fn margin(self) -> Key {
        if self.estimate > C::ZERO_COST { C::ROUNDING } else { 0 }
    }

    #[inline(always)]
    fn enqueue<S, P>(
        queue: &mut Queue<C, (S, P, Self)>,
        (state, parent): (S, P),
        cost: C,
        from: Option<(C, Self)>,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        let rank = Self { cost, estimate: checked(visitor.estimate(&state))? };
        let (entry, mut priority) = ((state, parent, rank), total(cost, rank.estimate));
        if rank.is_saturated() && cost > C::ZERO_COST {
            // The newest first would be a depth-first search that keeps reopening states.
            return queue.push_any(priority, cost, entry, budget);
        }
        match from {
            // Rounding must not break a tie.
            Some((tied, before)) if !C::WHOLE && rank.keeps_the_total_of(before) => priority = tied,
            _ => {}
        }
        if queue.is_ahead(priority) {
            queue.push(priority, entry, budget)
        } else {
            queue.push_any(priority, rank.estimate, entry, budget)
        }
    }
}

/// The cost so far plus an estimate, or where that overflows, the greatest cost that is known.
#[inline(always)]
pub(crate) fn total<C: Cost>(cost: C, estimate: C) -> C {
    let greater = if estimate > cost { estimate } else { cost };
    cost.add_cost(estimate).unwrap_or(if C::HAS_KEYS { C::from_key(C::MAX_KEY) } else { greater })
}

/// A heuristic's estimate, of which a negative one counts as 0.
#[inline(always)]
pub(crate) fn checked<C: Cost>(estimate: C) -> Outcome<C> {
    if estimate < C::ZERO_COST {
        return Ok(C::ZERO_COST);
    }
    let nan = || invalid("the heuristic returned NaN; return an estimate of 0 or more");
    estimate.checked_cost().ok_or_else(nan)
}
