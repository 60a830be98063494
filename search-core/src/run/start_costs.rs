//! Seeds an engine with starts that have costs.
//!
//! A best-first engine takes them all at once. Layers must list states in order of cost, so a start
//! is held back until the search has come to its cost.

use super::{Run, Starts};
use crate::budget::Budget;
use crate::cost::Cost;
use crate::engine::{Engine, Visitor};
use crate::error::Outcome;
use crate::problem::{Deadline, Problem};
use crate::space::SearchSpace;
use crate::store::{Label, Recorded};

impl<S: SearchSpace, C: Cost, E: Engine<State = S, Cost = C>> Run<E> {
    #[cold]
    pub(super) fn start_with_costs(
        &mut self,
        problem: &impl Problem<State = S, Cost = C>,
        starts: &Starts<S, C>,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        budget.free(std::mem::take(&mut self.priced));
        self.priced = starts.sorted(problem, budget)?;
        let (least, most) = (self.priced[0].1, self.priced[self.priced.len() - 1].1);
        let cost = if E::KIND.is_layered() { least } else { most };
        self.table.begin_at(E::Label::of(least));
        self.choose_table(problem, self.priced.len() as u64, cost.to_key(), budget)?;
        self.seed_up_to(cost, problem, visitor, budget)
    }

    /// Seeds the starts that were held back and cost no more than `limit`.
    pub(super) fn seed_up_to(
        &mut self,
        limit: C,
        problem: &impl Problem<State = S, Cost = C>,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        if limit.to_key() > self.table.most() {
            self.choose_table(problem, self.counted, limit.to_key(), budget)?;
        }
        while let Some((start, cost)) = self.priced.get(self.seeded).filter(|it| it.1 <= limit) {
            self.seeded += 1;
            let recorded = self.table.insert(problem.bounds(), start, Label::of(*cost), budget)?;
            if recorded == Recorded::New || !problem.is_valid(start) {
                self.engine.seed(start.clone(), *cost, visitor, budget)?;
            }
            budget.tick()?;
        }
        Ok(())
    }

    /// The cost of the cheapest start that is still held back.
    #[inline(always)]
    pub(super) fn held_back(&self) -> Option<C> {
        self.priced.get(self.seeded).map(|&(_, cost)| cost)
    }

    /// The cost of the start at which a route begins.
    #[inline]
    pub fn start_cost(&self, start: &S) -> C {
        self.priced.iter().find(|it| it.0 == *start).map_or(C::ZERO_COST, |it| it.1)
    }
}
