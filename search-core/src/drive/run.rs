//! Seeds an engine, lets it work a little at a time, and keeps it within the limits.

use super::Starts;
use crate::cost::Cost;
use crate::engine::{Engine, Settled, Staggered, Status, StopAlways, Visitor};
use crate::error::Outcome;
use crate::limits::Budget;
use crate::problem::{Deadline, Problem};
use crate::space::SearchSpace;
use crate::strategy;

/// A search under way. It borrows nothing.
pub(crate) struct Run<E: Engine> {
    pub engine: E,
    /// How many of the engine's states the budget has counted.
    pub(super) counted: u64,
    /// How many states make it worth asking again whether the table should be flat.
    next_review: u64,
    is_flat: bool,
    /// The table is chosen as if for at least so many states.
    pub(super) expected: u64,
    /// The starts, if they have costs.
    pub(super) priced: Option<Starts<E::State, E::Cost>>,
    pub(super) staggered: Option<Box<Staggered<E::Cost>>>,
}

impl<S: SearchSpace, C: Cost, E: Engine<State = S, Cost = C>> Run<E> {
    #[inline(always)]
    pub fn new<Q: Problem>(_: &Q) -> Self {
        Self::of(E::new::<Q>())
    }

    #[inline(always)]
    pub(super) fn of(engine: E) -> Self {
        Self {
            engine,
            counted: 0,
            next_review: 0,
            is_flat: false,
            expected: 0,
            priced: None,
            staggered: None,
        }
    }

    /// Adds the starts. It is apart from `new` so that a small search never copies the run.
    #[inline]
    pub fn start(
        &mut self,
        problem: &impl Problem<State = S, Cost = C>,
        starts: Starts<S, C>,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        self.start_guided(problem, starts, &mut StopAlways::<false>, budget)
    }

    /// The same for an engine that asks the visitor about its starts.
    #[inline]
    pub fn start_guided<Q: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &Q,
        starts: Starts<S, C>,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        if starts.max_cost.is_some() {
            self.engine.limit(starts.max_cost);
        }
        self.counted = 0;
        self.review(problem, starts.states.len() as u64, budget)?;
        let is_priced = starts.pricing.is_some() && !starts.states.is_empty();
        // Layers get starts with costs only when they have come to those costs.
        if !is_priced || self.engine.cursor::<Q>().is_none() {
            budget.for_each(starts.states.iter().enumerate(), |(place, start), budget| {
                self.engine.seed(problem, (start.clone(), starts.cost(place)), visitor, budget)
            })?;
        }
        if is_priced {
            self.priced = Some(starts);
        }
        Ok(())
    }

    /// The cost of the start at which a route begins.
    #[inline]
    pub fn start_cost(&self, start: &S) -> C {
        self.priced.as_ref().map_or(C::ZERO_COST, |starts| starts.least_cost(start))
    }

    /// Settles states until the visitor takes one for a goal. The next call goes on from there.
    #[inline]
    pub fn next_goal(
        &mut self,
        problem: &impl Problem<State = S, Cost = C>,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Option<Settled<S, C, E::Parent>>> {
        loop {
            match self.advance(problem, visitor, budget, u64::MAX)? {
                Status::Found(goal) => return Ok(Some(goal)),
                Status::Exhausted => return Ok(None),
                Status::Paused => {}
            }
        }
    }

    /// Lets the engine work until its next pause, or for at most `fuel`.
    #[inline]
    pub fn advance(
        &mut self,
        problem: &impl Problem<State = S, Cost = C>,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
        fuel: u64,
    ) -> Outcome<Status<S, C, E::Parent>> {
        if !self.is_flat && self.counted >= self.next_review {
            self.review(problem, self.counted, budget)?;
        }
        let fuel =
            fuel.min(budget.fuel()).min(strategy::work_until_review(self.counted, self.is_flat));
        let status = self.engine.advance(problem, visitor, budget, fuel as usize)?;
        let is_resumed = self.account(problem, matches!(status, Status::Exhausted), budget)?;
        Ok(if is_resumed { Status::Paused } else { status })
    }

    /// Does what is due between two pieces of work, and says whether further starts have come.
    /// It is compiled once for all goals.
    fn account<Q: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &Q,
        is_exhausted: bool,
        budget: &mut Budget<'_>,
    ) -> Outcome<bool> {
        let (discovered, cost) = self.engine.progress();
        budget.spend(
            discovered - std::mem::replace(&mut self.counted, discovered),
            cost.cost_to_f64(),
        )?;
        budget.check_time()?;
        let Some(Starts { states, costs, pricing: Some(pricing), .. }) = &self.priced else {
            return Ok(false);
        };
        if const { !strategy::is_layered::<Q>() } || !is_exhausted {
            return Ok(false);
        }
        let Some((cursor, end)) = self.engine.cursor::<Q>() else { return Ok(false) };
        let step = C::from_key(Q::COSTS.most);
        let due = (pricing.next_starts)(&mut self.staggered, costs, (cursor, end, step), budget)?;
        budget.for_each(due.unwrap_or_default(), |&place, budget| {
            let start = (states[place as usize].clone(), costs[place as usize]);
            self.engine.seed(problem, start, &mut StopAlways::<false>, budget)
        })?;
        Ok(due.is_some())
    }

    fn review(
        &mut self,
        problem: &impl Problem<State = S, Cost = C>,
        states: u64,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        self.next_review = states + states / 4 + 8;
        self.is_flat = self.engine.review(problem, states.max(self.expected), budget)?;
        Ok(())
    }
}
