//! Searches from both ends. The moves are reversible, so both sides use the same.

mod bfs;
mod dijkstra;

use std::cell::Cell;

use super::Starts;
use crate::budget::Budget;
use crate::cost::{Algorithm, Arithmetic, CostSet};
use crate::declare::{Declaration, Moves};
use crate::error::{Outcome, SearchError};
use crate::problem::{Deadline, Problem};
use crate::space::Bounds;

/// A cheapest route, in two halves that end in the same state: from a start, and from the goal.
pub(crate) type Meeting<S> = [Vec<S>; 2];

/// `goal` must be admitted, and must not be a start.
pub(crate) fn bidirectional<S: Moves>(
    declaration: &Declaration<'_, S>,
    starts: Starts<S, S::Cost>,
    goal: S,
    budget: &mut Budget<'_>,
) -> Outcome<Option<Meeting<S>>> {
    let problem = &Audited { declaration, unchecked: Cell::new(AUDITED_STATES) };
    if const { matches!(S::ALGORITHM, Algorithm::Bfs) } {
        bfs::meet(problem, starts, goal, budget)
    } else {
        dijkstra::meet(problem, starts, goal, budget)
    }
}

const AUDITED_STATES: usize = 256;
/// For each of those states.
const AUDITED_MOVES: usize = 256;

/// A declaration whose first states a debug build holds to the promise of `reversible`.
struct Audited<'a, 'w, S: Moves> {
    declaration: &'a Declaration<'w, S>,
    unchecked: Cell<usize>,
}

impl<S: Moves> Audited<'_, '_, S> {
    fn check_undoing(&self, from: &S, deadline: &mut impl Deadline) -> Outcome {
        self.unchecked.set(self.unchecked.get() - 1);
        let (declaration, zero, mut moves) =
            (self.declaration, S::Cost::ZERO_COST, 0..AUDITED_MOVES);
        declaration.moves(from, zero, None, deadline, |next, cost, via, deadline| {
            if !declaration.admits(&next) || moves.next().is_none() {
                return Ok(());
            }
            let mut is_undone = false;
            declaration.successors(&next, zero, Some(cost), deadline, |back, _, _| {
                is_undone |= back == *from;
                Ok(())
            })?;
            if is_undone {
                Ok(())
            } else {
                Err(SearchError::NotReversible { name: S::__name(&via()) }.into())
            }
        })
    }
}

impl<S: Moves> Problem for Audited<'_, '_, S> {
    type State = S;
    type Cost = S::Cost;

    const COSTS: CostSet = Declaration::<S>::COSTS;

    #[inline(always)]
    fn bounds(&self) -> &Bounds<S> {
        self.declaration.bounds()
    }

    #[inline(always)]
    fn is_valid(&self, state: &S) -> bool {
        self.declaration.is_valid(state)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn successors<D: Deadline>(
        &self,
        from: &S,
        now: S::Cost,
        only: Option<S::Cost>,
        deadline: &mut D,
        visit: impl FnMut(S, S::Cost, &mut D) -> Outcome,
    ) -> Outcome {
        if cfg!(debug_assertions) && self.unchecked.get() > 0 && self.is_valid(from) {
            self.check_undoing(from, deadline)?;
        }
        self.declaration.successors(from, now, only, deadline, visit)
    }
}
