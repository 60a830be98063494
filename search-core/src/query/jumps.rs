//! Hands a trip on a map of eight ways to jump point search.

use super::Goal;
use crate::answer::Path;
use crate::cost::Arithmetic;
use crate::declare::{Declaration, Moves};
use crate::drive::Starts;
use crate::error::Outcome;
use crate::limits::Budget;
use crate::solve::jump_points::{self, Jumped};

/// The answer of jump point search, or `None` if an ordinary engine must find it.
#[allow(clippy::option_option)]
pub(super) fn path<S: Moves>(
    problem: &Declaration<'_, S>,
    starts: &Starts<S, S::Cost>,
    goal: &impl Goal<S>,
    budget: &mut Budget<'_>,
) -> Outcome<Option<Option<Path<S>>>> {
    let (Some(goal), before) = (goal.state(), budget.spent()) else { return Ok(None) };
    let route = match jump_points::search(problem, starts, goal, budget)? {
        Jumped::Route(route) => route,
        Jumped::Unreachable => return Ok(Some(None)),
        Jumped::Declined => return Ok(None),
    };
    let path = Path::along(problem, &route, S::Cost::ZERO_COST, budget)?;
    budget.rewind(before);
    // The same steps in another order may round to less.
    Ok(starts.max_cost.is_none_or(|max| path.cost() <= max).then_some(Some(path)))
}
