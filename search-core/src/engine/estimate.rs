//! What A* and IDA* make of a heuristic's estimates.

use crate::cost::Cost;
use crate::error::{Outcome, invalid};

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
