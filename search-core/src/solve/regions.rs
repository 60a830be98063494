//! Floods the states that each start reaches, and labels them with the number of their region.

use crate::cost::Arithmetic;
use crate::declare::{Declaration, Moves};
use crate::error::{Fault, Outcome, SearchError, inconsistent};
use crate::limits::Budget;
use crate::problem::Problem;
use crate::store::{Relaxed, Store, Table};
use crate::strategy::work_until_review;

/// The number of a region.
type Region = u32;

const WIDTH: usize = size_of::<Region>();

/// The region of each state that a valid start reaches, and the size of each region.
pub(crate) fn regions<S: Moves>(
    problem: &Declaration<'_, S>,
    starts: &[S],
    budget: &mut Budget<'_>,
) -> Outcome<(Table<S, Region>, Vec<usize>)> {
    let (mut table, mut flood) =
        (Table::new(), Flood { problem, starts, stack: Vec::new(), sizes: Vec::new() });
    while !(flood.starts.is_empty() && flood.stack.is_empty()) {
        if !table.is_flat() {
            table.review(
                &problem.bounds,
                budget.states().max(starts.len() as u64),
                WIDTH,
                budget,
            )?;
        }
        let fuel = budget.fuel().min(work_until_review(budget.states(), table.is_flat())) as usize;
        let found = if table.is_flat() {
            budget.note("flood fill; stack; flat")?;
            let cells = table.cells.bytes.as_chunks_mut::<WIDTH>().0;
            flood.advance(problem.view(), cells, fuel, budget)?
        } else {
            budget.note("flood fill; stack; hashed")?;
            flood.advance(problem.view(), &mut table.hashed, fuel, budget)?
        };
        budget.spend(found as u64, 0.0)?;
        budget.check_time()?;
    }
    Ok((table, flood.sizes))
}

struct Flood<'a, 'w, S: Moves + 'w> {
    problem: &'a Declaration<'w, S>,
    /// The starts that have not had their turn.
    starts: &'a [S],
    /// The states of the last region whose moves have not run.
    stack: Vec<S>,
    sizes: Vec<usize>,
}

impl<S: Moves> Flood<'_, '_, S> {
    /// Takes starts and expands states, at most `fuel` in all, and counts the new states.
    #[inline(never)]
    fn advance(
        &mut self,
        view: impl Problem<State = S, Cost = S::Cost>,
        store: &mut (impl Store<S, Region> + ?Sized),
        mut fuel: usize,
        budget: &mut Budget<'_>,
    ) -> Outcome<usize> {
        let (mut stack, mut found) = (std::mem::take(&mut self.stack), 0);
        while fuel > 0 && !(stack.is_empty() && self.starts.is_empty()) {
            if stack.is_empty() {
                let due = &self.starts[..fuel.min(self.starts.len())];
                let is_new = |start| store.get(&view, start).is_none() && view.is_valid(start);
                let new = due.iter().position(is_new);
                let taken = new.map_or(due.len(), |skipped| skipped + 1);
                (self.starts, fuel) = (&self.starts[taken..], fuel - taken);
                let Some(start) = new.map(|at| &due[at]) else { continue };
                let Some(place) = store.place(&view, start) else { continue };
                budget.push(&mut self.sizes, 1)?;
                store.relax(&view, (start, place), (self.sizes.len() - 1) as Region, budget)?;
                budget.push(&mut stack, start.clone())?;
                found += 1;
            }

            let (region, waiting, before) = (self.sizes.len() - 1, stack.len(), fuel);
            while fuel > 0 {
                let Some(from) = stack.pop() else { break };
                fuel -= 1;
                view.successors(
                    &from,
                    S::Cost::ZERO_COST,
                    None,
                    budget,
                    #[cfg_attr(not(debug_assertions), inline(always))]
                    |next, _, budget| {
                        let Some(place) = store.place(&view, &next) else { return Ok(()) };
                        // Earlier regions have lower numbers, so their states are refused too.
                        match store.relax(&view, (&next, place), region as Region, budget)? {
                            Relaxed::New => budget.push(&mut stack, next),
                            Relaxed::Refused if store.get(&view, &next).is_some() => {
                                Err(one_way(self.problem, from.clone(), next))
                            }
                            _ => Ok(()),
                        }
                    },
                )?;
            }
            let pushed = stack.len() + (before - fuel) - waiting;
            self.sizes[region] += pushed;
            found += pushed;
        }
        self.stack = stack;
        Ok(found)
    }
}

/// The error for a move into a finished region, from which nothing led back.
#[cold]
fn one_way<S: Moves>(problem: &Declaration<'_, S>, from: S, to: S) -> Fault {
    match problem.step_between(&from, S::Cost::ZERO_COST, &to) {
        Ok(Some(step)) => SearchError::NotReversible { name: S::__name(&step.via) }.into(),
        Ok(None) => inconsistent("a move into another region is gone".into()),
        Err(fault) => fault,
    }
}
