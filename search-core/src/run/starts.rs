//! Where a search begins, and how far it may go.

use crate::budget::Budget;
use crate::cost::Cost;
use crate::error::{Outcome, invalid};
use crate::problem::{Deadline, Problem};
use crate::space::SearchSpace;
use crate::store::{Hashed, Recorded};

#[derive(Clone)]
pub(crate) struct Starts<S, C> {
    /// In the order in which they were given. One may be repeated.
    pub states: Vec<S>,
    /// One for each state, or none if all cost zero.
    pub costs: Vec<C>,
    pub max_cost: Option<C>,
}

impl<S: SearchSpace, C: Cost> Starts<S, C> {
    /// Starts that cost zero.
    #[inline]
    pub fn free(states: Vec<S>, max_cost: Option<C>) -> Self {
        Self { states, costs: Vec::new(), max_cost }
    }

    /// The cost of the start in this place.
    pub fn cost(&self, place: usize) -> C {
        self.costs.get(place).copied().unwrap_or(C::ZERO_COST)
    }

    /// The least cost that a state has as a start.
    #[cfg(any(feature = "rayon", feature = "__cluster"))]
    pub fn least_cost(&self, start: &S) -> C {
        let costs = self.states.iter().zip(&self.costs).filter(|it| it.0 == start).map(|it| *it.1);
        costs.min_by_key(|cost| cost.to_key()).unwrap_or(C::ZERO_COST)
    }

    pub fn with_costs(self) -> impl Iterator<Item = (S, C)> {
        self.states.into_iter().zip(self.costs.into_iter().chain(std::iter::repeat(C::ZERO_COST)))
    }

    /// Checks the costs, and drops the starts that are dearer than `max_cost`.
    #[cfg(not(omit = "start_costs"))]
    #[cold]
    pub fn check_costs(&mut self) -> Outcome {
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

    /// The starts with their costs, cheapest first.
    ///
    /// A table tells which valid starts are repeated. It may take an invalid one for visited
    /// because a move has tried to enter it, so each of those is listed once.
    pub fn sorted(
        &self,
        problem: &impl Problem<State = S>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Vec<(S, C)>> {
        let (mut sorted, mut invalid) = (Vec::new(), Hashed::new());
        budget.reserve(&mut sorted, self.states.len())?;
        let mut order = cheapest_first(&self.costs, budget)?;
        if !C::HAS_KEYS {
            let cost = |place: &u32| self.costs[*place as usize];
            order.sort_unstable_by(|a, b| cost(a).partial_cmp(&cost(b)).expect("no cost is NaN"));
        }
        for place in order.iter().map(|&place| place as usize) {
            let state = &self.states[place];
            if problem.is_valid(state) || invalid.insert(state, (), budget)? == Recorded::New {
                sorted.push((state.clone(), self.costs[place]));
            }
            budget.tick()?;
        }
        invalid.free(budget);
        budget.free(order);
        Ok(sorted)
    }
}

/// The places of the costs, cheapest first. A radix sort, which a timeout can interrupt.
pub(crate) fn cheapest_first<C: Cost>(costs: &[C], budget: &mut Budget<'_>) -> Outcome<Vec<u32>> {
    let (mut order, mut spare) = (budget.zeroed(0, costs.len())?, budget.zeroed(0, costs.len())?);
    (0..).zip(&mut order).for_each(|(place, item)| *item = place);
    let differing = costs.iter().fold(0, |any, it| any | (it.to_key() ^ costs[0].to_key()));
    for shift in (0..u64::BITS).step_by(8).filter(|shift| differing >> shift & 0xFF != 0) {
        let digit = |cost: &C| usize::from((cost.to_key() >> shift) as u8);
        let mut next = [0; 256];
        for cost in costs {
            next[digit(cost)] += 1;
        }
        next.iter_mut().fold(0, |first, count| first + std::mem::replace(count, first));
        budget.for_each(&order, |&place, _| {
            let slot = &mut next[digit(&costs[place as usize])];
            (spare[*slot], *slot) = (place, *slot + 1);
            Ok(())
        })?;
        std::mem::swap(&mut order, &mut spare);
    }
    budget.free(spare);
    Ok(order)
}
