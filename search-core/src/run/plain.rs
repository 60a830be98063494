//! What stands in for `outward.rs` in a bundle that has no room for the tuned engines.
//!
//! It is the textbook's loop, and as fast. Its costs and limits are those of the engines, but of
//! several equally cheap paths it may find another.

use std::marker::PhantomData;
use std::ops::Range;

use super::Starts;
use crate::budget::Budget;
use crate::cost::{Algorithm, Cost, Keyed, overflow};
use crate::engine::{Settled, Visitor};
use crate::error::Outcome;
use crate::problem::{Deadline, Problem};
use crate::queue::BinaryHeap;
use crate::space::SearchSpace;
use crate::store::{Link, Parent, PlainTable, Recorded};
use crate::strategy;

/// How many states are expanded between two looks at the goal and the limits.
const STRIDE: usize = 16;

/// A search outward from its starts. It keeps every cost, whatever `L` says.
pub(crate) struct Outward<S, C: Copy, L, P> {
    costs: PlainTable<S, C>,
    /// The settled states in order. Those that are done with stay only if parents are kept.
    list: Vec<(S, P)>,
    /// The cost of the last of them.
    cost: C,
    /// How many of them the visitor has seen.
    tested: usize,
    /// The end of the layer that is being expanded, its next state and its cost.
    layer_end: usize,
    expanded: usize,
    layer_cost: C,
    /// Under 0-1 BFS, how many have made their free moves.
    closed: usize,
    /// Under Dijkstra's algorithm, the states that are not settled yet.
    heap: BinaryHeap<C, (S, P)>,
    /// The moves whose sums overflowed: the result, the cost so far and the move's cost.
    overflows: Vec<(S, C, C)>,
    max_cost: Option<C>,
    /// Whether the starts have costs, and so need the heap to put them in order.
    has_start_costs: bool,
    label: PhantomData<L>,
}

impl<S: SearchSpace, C: Cost, L, P: Parent> Outward<S, C, L, P> {
    pub fn new(_: &impl Problem<State = S, Cost = C>) -> Self {
        Self {
            costs: PlainTable::new(),
            list: Vec::new(),
            cost: C::ZERO_COST,
            tested: 0,
            layer_end: 0,
            expanded: 0,
            layer_cost: C::ZERO_COST,
            closed: 0,
            heap: BinaryHeap::new(),
            overflows: Vec::new(),
            max_cost: None,
            has_start_costs: false,
            label: PhantomData,
        }
    }

    pub fn start(
        &mut self,
        problem: &impl Problem<State = S, Cost = C>,
        starts: Starts<S, C>,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        (self.max_cost, self.has_start_costs) = (starts.max_cost, !starts.costs.is_empty());
        #[cfg(not(omit = "clock"))]
        budget.note("a plain loop")?;
        for (start, cost) in starts.with_costs() {
            if let Some(number) = problem.number(&start) {
                self.relax(problem, (start, P::ROOT), number, cost, true, budget)?;
            }
        }
        Ok(())
    }

    /// Settles states until the visitor takes one for a goal. The next call goes on from there.
    pub fn next_goal<Q: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &Q,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Option<Settled<S, C, P>>> {
        let (layered, price) = (self.is_layered::<Q>(), C::from_key(Q::COSTS.most));
        let has_free_moves = layered && matches!(Q::COSTS.algorithm, Algorithm::ZeroOneBfs);
        loop {
            while let Some((state, _)) = self.list.get(self.tested) {
                let (cost, link) = (self.cost, P::at(self.tested));
                self.tested += 1;
                budget.spend(layered.into(), cost.cost_to_f64())?;
                if visitor.is_goal(state, cost) {
                    return Ok(Some(Settled { state: state.clone(), cost, link }));
                }
            }
            if self.expanded < self.layer_end {
                let (states, only) = (self.expanded..self.layer_end, layered.then_some(price));
                self.expanded = self.expand(problem, states, self.layer_cost, only, budget)?;
            } else if has_free_moves && self.closed < self.list.len() {
                let states = self.closed..self.list.len();
                self.closed =
                    self.expand(problem, states, self.cost, Some(C::ZERO_COST), budget)?;
            } else if self.layer_end < self.list.len() {
                if !P::KEPT {
                    self.list.drain(..self.layer_end);
                    self.expanded = 0;
                }
                let end = self.list.len();
                (self.layer_end, self.tested, self.closed) = (end, end, end);
                self.layer_cost = self.cost;
            } else if let Some((cost, entry)) = self.heap.pop() {
                // A state comes out again for each dearer way that was found to it.
                if self.costs.get(problem.bounds(), &entry.0) == Some(cost) {
                    self.cost = cost;
                    budget.push(&mut self.list, entry)?;
                }
            } else {
                // An overflow matters only if nothing else reached its state.
                let is_lost = |it: &&(S, C, C)| self.costs.get(problem.bounds(), &it.0).is_none();
                let lost = self.overflows.iter().find(is_lost);
                return lost.map_or(Ok(None), |it| Err(overflow(it.1, it.2)));
            }
        }
    }

    #[inline(always)]
    fn is_layered<Q: Problem>(&self) -> bool {
        #[cfg(not(omit = "start_costs"))]
        if self.has_start_costs {
            return false;
        }
        const { strategy::is_layered::<Q>() }
    }

    /// The cost of the start at which a route begins.
    pub fn start_cost(&self, problem: &impl Problem<State = S>, start: &S) -> C {
        self.costs.get(problem.bounds(), start).unwrap_or(C::ZERO_COST)
    }

    pub fn trail(&self) -> &[(S, P)] {
        &self.list
    }

    /// Makes the moves of some listed states whose cost is `now`: all, or `only` those of one cost.
    /// It gives the first state that it has not come to.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn expand(
        &mut self,
        problem: &impl Problem<State = S, Cost = C>,
        states: Range<usize>,
        now: C,
        only: Option<C>,
        budget: &mut Budget<'_>,
    ) -> Outcome<usize> {
        let (end, max_cost) = (states.end.min(states.start + STRIDE), self.max_cost);
        for index in states.start..end {
            let from = self.list[index].0.clone();
            problem.successors(
                &from,
                now,
                only,
                budget,
                #[cfg_attr(not(debug_assertions), inline(always))]
                |state, step, budget| match now.add_cost(step) {
                    Some(cost) => match problem.number(&state) {
                        Some(number)
                            if !self.costs.refuses(number, cost)
                                && max_cost.is_none_or(|max| cost <= max) =>
                        {
                            let is_valid = problem.is_valid(&state);
                            self.relax(
                                problem,
                                (state, P::at(index)),
                                number,
                                cost,
                                is_valid,
                                budget,
                            )
                        }
                        _ => Ok(()),
                    },
                    None if max_cost.is_none() && problem.admits(&state) => {
                        budget.push(&mut self.overflows, (state, now, step))
                    }
                    None => Ok(()),
                },
            )?;
        }
        budget.tick().map(|()| end)
    }

    /// Lists or queues a state with its parent, if no way to it is known that is as cheap.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn relax<Q: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &Q,
        entry: (S, P),
        number: u64,
        cost: C,
        is_valid: bool,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        match self.costs.insert(problem.bounds(), (&entry.0, number), cost, is_valid, budget)? {
            Recorded::Tied | Recorded::Refused => Ok(()),
            _ if self.is_layered::<Q>() => {
                self.cost = cost;
                budget.push(&mut self.list, entry)
            }
            recorded => {
                budget.spend((recorded == Recorded::New).into(), self.cost.cost_to_f64())?;
                self.heap.push(cost, entry, budget)
            }
        }
    }
}

impl<S: SearchSpace, C: Cost, L> Outward<S, C, L, ()> {
    /// The cost of the nearest goal.
    pub fn finish(
        &mut self,
        problem: &impl Problem<State = S, Cost = C>,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Option<C>> {
        Ok(self.next_goal(problem, visitor, budget)?.map(|goal| goal.cost))
    }
}

impl<S: SearchSpace, C: Cost, P> Outward<S, C, C, P> {
    /// Takes out the cost of each visited state.
    pub fn take_table(&mut self) -> PlainTable<S, C> {
        std::mem::replace(&mut self.costs, PlainTable::new())
    }

    pub fn into_trail(self) -> Vec<(S, P)> {
        self.list
    }
}

/// A table from each state of a trail to its link.
pub(crate) fn links_of<P: Problem>(
    problem: &P,
    trail: &[(P::State, Link)],
    budget: &mut Budget<'_>,
) -> Outcome<PlainTable<P::State, Link>> {
    table_of(problem, trail.iter().map(|it| &it.0).zip(0..), budget)
}

/// A table of these states, each with its cost.
pub(crate) fn tabulate<S: SearchSpace, C: Cost>(
    problem: &impl Problem<State = S>,
    states: &[S],
    costs: &[C],
    budget: &mut Budget<'_>,
) -> Outcome<PlainTable<S, C>> {
    table_of(problem, states.iter().zip(costs.iter().copied()), budget)
}

fn table_of<'s, S: SearchSpace + 's, L: Keyed>(
    problem: &impl Problem<State = S>,
    labelled: impl Iterator<Item = (&'s S, L)>,
    budget: &mut Budget<'_>,
) -> Outcome<PlainTable<S, L>> {
    let mut table = PlainTable::new();
    for (state, label) in labelled {
        if let Some(number) = problem.number(state) {
            table.insert(problem.bounds(), (state, number), label, true, budget)?;
        }
    }
    Ok(table)
}
