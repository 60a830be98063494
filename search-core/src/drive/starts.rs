//! Where a search begins, and how far it may go.

use crate::cost::Cost;
use crate::engine::{NextStarts, next_starts};
use crate::error::{Outcome, invalid};
use crate::limits::Budget;
use crate::space::SearchSpace;

#[derive(Clone)]
pub(crate) struct Starts<S, C> {
    /// In the order in which they were given. One may be repeated.
    pub states: Vec<S>,
    /// One for each state, or none if all cost zero.
    pub costs: Vec<C>,
    pub max_cost: Option<C>,
    pub pricing: Option<Pricing<S, C>>,
}

/// The code that only starts with costs need. No other search reaches it.
#[derive(Clone)]
pub(crate) struct Pricing<S, C> {
    pub check: fn(&mut Starts<S, C>) -> Outcome,
    pub next_starts: NextStarts<C>,
}

impl<S: SearchSpace, C: Cost> Starts<S, C> {
    /// Starts that cost zero.
    #[inline]
    pub fn new(states: Vec<S>) -> Self {
        Self { states, costs: Vec::new(), max_cost: None, pricing: None }
    }

    /// The same, with a limit.
    #[inline]
    pub fn free(states: Vec<S>, max_cost: Option<C>) -> Self {
        Self { max_cost, ..Self::new(states) }
    }

    /// Starts that each have a cost.
    pub fn priced(starts: impl IntoIterator<Item = (S, C)>, max_cost: Option<C>) -> Self {
        let (states, costs) = starts.into_iter().unzip();
        let pricing = Some(Pricing { check: Self::check_costs, next_starts });
        Self { states, costs, max_cost, pricing }
    }

    /// The same starts, in memory that the budget counts.
    pub fn copy(&self, budget: &mut Budget<'_>) -> Outcome<Self> {
        let (states, costs) = (budget.copy(&self.states)?, budget.copy(&self.costs)?);
        Ok(Self { states, costs, max_cost: self.max_cost, pricing: self.pricing.clone() })
    }

    /// The cost of the start in this place.
    #[inline]
    pub fn cost(&self, place: usize) -> C {
        if self.pricing.is_some() { self.costs[place] } else { C::ZERO_COST }
    }

    /// The least cost that a state has as a start.
    #[inline]
    pub fn least_cost(&self, start: &S) -> C {
        let costs = self.costs.iter().zip(&self.states).filter(|it| it.1 == start).map(|it| *it.0);
        costs.reduce(|a, b| if b < a { b } else { a }).unwrap_or(C::ZERO_COST)
    }

    pub fn with_costs(self) -> impl Iterator<Item = (S, C)> {
        self.states.into_iter().zip(self.costs.into_iter().chain(std::iter::repeat(C::ZERO_COST)))
    }

    /// Checks the costs, and drops the starts that are dearer than `max_cost`.
    fn check_costs(&mut self) -> Outcome {
        for cost in &mut self.costs {
            let finite = cost.checked_cost().filter(|it| it.to_key() <= C::MAX_KEY);
            *cost = finite.ok_or_else(|| {
                invalid(format!("a start costs {cost}; give it a finite cost of 0 or more"))
            })?;
        }
        if let Some(max) = self.max_cost {
            let mut costs = self.costs.iter();
            self.states.retain(|_| costs.next().is_some_and(|&cost| cost <= max));
            self.costs.retain(|&cost| cost <= max);
        }
        Ok(())
    }
}
