//! What A* and IDA* make of a heuristic's estimates.

use crate::cost::Cost;
use crate::error::{Outcome, invalid};

/// The cost so far plus an estimate, or where that overflows, the greatest cost that is known.
#[inline(always)]
pub(crate) fn total<C: Cost>(cost: C, estimate: C) -> C {
    let greater = if estimate > cost { estimate } else { cost };
    cost.add_cost(estimate).unwrap_or(if C::HAS_KEYS { C::from_key(C::MAX_KEY) } else { greater })
}

/// Whether a cost plus an estimate is over a limit, or overflows.
///
/// A float estimate sums the same steps in another order than the path will, so the total gets a
/// margin that a long path's rounding stays within. The cost itself gets none.
#[inline(always)]
pub(crate) fn exceeds<C: Cost>(cost: C, estimate: C, limit: C) -> bool {
    let terms = if C::MAX_KEY > u32::MAX.into() { 1 << 18 } else { 1 << 8 };
    cost > limit || cost.add_cost(estimate).is_none_or(|total| total.before_rounding(terms) > limit)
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
