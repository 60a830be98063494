//! Searches from both ends. The moves are reversible, so both sides use the same.

mod bfs;
mod dijkstra;

use crate::adapter::Audited;
use crate::cost::Algorithm;
use crate::declare::{Declaration, Moves};
use crate::drive::Starts;
use crate::error::Outcome;
use crate::limits::Budget;

/// A cheapest route, in two halves that end in the same state: from a start, and from the goal.
pub(crate) type Meeting<S> = [Vec<S>; 2];

/// `goal` must be admitted, and must not be a start. The starts must have no costs.
pub(crate) fn bidirectional<S: Moves>(
    declaration: &Declaration<'_, S>,
    starts: Starts<S, S::Cost>,
    goal: S,
    budget: &mut Budget<'_>,
) -> Outcome<Option<Meeting<S>>> {
    let problem = &Audited::new(declaration);
    if const { matches!(S::ALGORITHM, Algorithm::Bfs) } {
        bfs::meet(problem, starts, goal, budget)
    } else {
        dijkstra::meet(problem, starts, goal, budget)
    }
}
