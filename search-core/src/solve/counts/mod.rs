//! The number of cheapest paths, without the graph that `all_paths` makes of them.

mod by_cost;
mod layered;

use super::all_paths::has_one_price;
use crate::declare::{Declaration, Moves};
use crate::drive::Starts;
use crate::error::Outcome;
use crate::limits::Budget;

/// A way to add numbers of paths.
pub(crate) trait Tally: Copy {
    type Count: Copy;

    fn one(self) -> Self::Count;
    fn add(self, a: Self::Count, b: Self::Count) -> Self::Count;
}

/// Counts exactly. No state is reached by no path, so 0 can stand for too many. That passes on to
/// the states behind, and is an error only if it reaches a goal.
#[derive(Clone, Copy)]
pub(crate) struct Exact;

/// A count that adds little padding to a state.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub(crate) struct Wide(pub u128);

impl Tally for Exact {
    type Count = Wide;

    #[inline(always)]
    fn one(self) -> Wide {
        Wide(1)
    }

    #[inline(always)]
    fn add(self, Wide(a): Wide, Wide(b): Wide) -> Wide {
        Wide(a.checked_add(b).filter(|_| a != 0 && b != 0).unwrap_or(0))
    }
}

/// Counts modulo a number that is not 0.
#[derive(Clone, Copy)]
pub(crate) struct Modulo(pub u64);

impl Tally for Modulo {
    type Count = u64;

    #[inline(always)]
    fn one(self) -> u64 {
        u64::from(self.0 > 1)
    }

    /// `a` is below the modulus and `b` at most that, so one subtraction reduces their sum.
    #[inline(always)]
    fn add(self, a: u64, b: u64) -> u64 {
        a.checked_sub(self.0 - b).unwrap_or(a.wrapping_add(b))
    }
}

/// The cost of the cheapest paths to a goal and their number, or `None` if there are none.
pub(crate) fn count_paths<S: Moves, T: Tally>(
    problem: &Declaration<'_, S>,
    starts: Starts<S, S::Cost>,
    goal: impl FnMut(&S) -> bool,
    tally: T,
    budget: &mut Budget<'_>,
) -> Outcome<Option<(S::Cost, T::Count)>> {
    // An index has 32 bits for a state's place, and the last expansion may pass the limit.
    budget.max_states = budget.max_states.min(3 << 30);
    if const { has_one_price::<S>() } && starts.pricing.is_none() {
        layered::count(problem, starts, goal, tally, budget)
    } else {
        by_cost::count(problem, starts, goal, tally, budget)
    }
}
