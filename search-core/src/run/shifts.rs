//! Hands a search by shift moves to their kernel, once that pays.

use std::mem::replace;

use super::Run;
use crate::budget::Budget;
use crate::declare::{Declaration, Moves};
use crate::engine::{Kind, Layers, Status, Visitor};
use crate::error::Outcome;
use crate::kernel::Shifts;
use crate::store::{Label, Table};
use crate::strategy::{suits_shift_kernel, words};

/// Like [`Outward::finish`](super::Outward::finish).
pub(super) fn finish<S: Moves, L: Label<S::Cost>>(
    run: &mut Run<Layers<S, S::Cost, L, ()>>,
    problem: &Declaration<'_, S>,
    visitor: &mut impl Visitor<S, S::Cost>,
    budget: &mut Budget<'_>,
) -> Outcome<Option<S::Cost>> {
    // The kernel allocates a board of its own, which a cache is meant to avoid.
    let (cells, mut may_hand_over) = (problem.bounds.count().unwrap_or(u64::MAX), !run.is_reused);
    loop {
        match run.advance(problem, visitor, budget, u64::MAX)? {
            Status::Found(goal) => return Ok(Some(goal.cost)),
            Status::Exhausted => return Ok(None),
            Status::Paused | Status::Above(_) => {}
        }
        let waiting = run.engine.unexpanded().map(|(states, _)| states.len()).iter().sum();
        if !(may_hand_over
            && run.table.is_flat()
            && run.held_back().is_none()
            && run.engine.has_two_layers()
            && suits_shift_kernel(cells, run.counted, waiting))
        {
            continue;
        }
        may_hand_over = false;
        if let Some(engine) = Shifts::take_over(problem, &run.engine, &run.table.visited, budget)? {
            budget.note(words::<Declaration<S>>(Kind::Shifts, true))?;
            let table = replace(&mut run.table, Table::new());
            let Run { max_cost, counted, next_review, .. } = *run;
            let mut kernel = Run { table, max_cost, counted, next_review, ..Run::of(engine) };
            let goal = kernel.next_goal(problem, visitor, budget)?;
            run.table = kernel.table;
            return Ok(goal.map(|goal| goal.cost));
        }
    }
}
