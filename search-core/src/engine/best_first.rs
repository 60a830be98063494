//! Best-first search: always settle the queued state of least priority.
//!
//! Under Dijkstra's algorithm the priority is the cost so far, and A* adds an estimate. A state
//! whose label falls is queued again, and its older entry is skipped when it comes up.

use super::frontier::{Dijkstra, Frontier, Rank};
use super::{Engine, Kind, Reusable, Settled, Status, Stint, Visitor};
use crate::budget::Budget;
use crate::cost::Cost;
use crate::error::Outcome;
use crate::problem::Problem;
use crate::space::SearchSpace;
use crate::store::{Link, Parent, Store, route};

pub(crate) struct BestFirst<S, C, P, R> {
    frontier: Frontier<S, C, P, R>,
    trail: Vec<(S, P)>,
    /// The goal that was found last, which the next call expands.
    unexpanded: Option<Settled<S, C, P>>,
}

impl<S: Clone, C: Cost, P: Parent, R: Rank<C>> Default for BestFirst<S, C, P, R> {
    #[inline]
    fn default() -> Self {
        Self { frontier: Frontier::new(), trail: Vec::new(), unexpanded: None }
    }
}

impl<S: SearchSpace, C: Cost, P: Parent, R: Rank<C>> Engine for BestFirst<S, C, P, R> {
    type State = S;
    type Cost = C;
    type Label = C;
    type Parent = P;

    const KIND: Kind = R::KIND;

    #[inline]
    fn seed(
        &mut self,
        start: S,
        cost: C,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        self.frontier.discovered += 1;
        R::enqueue(&mut self.frontier.queue, (start, P::ROOT), cost, None, visitor, budget)
    }

    #[inline(never)]
    fn advance<Q: Problem<State = S, Cost = C>, V: Visitor<S, C>>(
        &mut self,
        problem: &Q,
        labels: &mut impl Store<S, C>,
        visitor: &mut V,
        budget: &mut Budget<'_>,
        stint: Stint<C>,
    ) -> Outcome<Status<S, C, P>> {
        let Self { frontier, trail, unexpanded } = self;
        frontier.has_max_cost = stint.max_cost.is_some();
        if !frontier.waiting.is_empty() {
            frontier.relax_waiting(problem, labels, visitor, budget)?;
        }
        // Each expansion lowers it, so one comparison counts expansions and discoveries together.
        let mut pause = frontier.discovered as i64 + stint.fuel as i64;
        let mut settled = unexpanded.take();
        loop {
            if let Some(Settled { state: from, cost: now, link }) = settled.take() {
                pause -= 1;
                problem.successors(
                    &from,
                    now,
                    None,
                    budget,
                    #[cfg_attr(not(debug_assertions), inline(always))]
                    |next, step, budget| {
                        let cost = match now.add_cost(step) {
                            Some(cost) if stint.allows(cost) => cost,
                            _ => {
                                if frontier.set_aside(
                                    problem,
                                    labels,
                                    (next, link),
                                    [now, step],
                                    &stint,
                                    budget,
                                )? {
                                    pause = 0;
                                }
                                return Ok(());
                            }
                        };
                        let recorded =
                            labels.relax(problem, &next, cost, frontier.margin(), budget)?;
                        frontier.enter(recorded, (next, link), cost, visitor, budget)
                    },
                )?;
            }
            if frontier.discovered as i64 >= pause {
                return Ok(frontier.pause());
            }

            let Some((state, cost, parent)) = frontier.pop(budget)? else {
                return Ok(Status::Exhausted);
            };
            if frontier.has_lowered && labels.is_stale(problem, &state, cost) {
                continue;
            }
            let link = P::at(trail.len());
            if P::KEPT {
                budget.push(trail, (state.clone(), parent))?;
            }
            if visitor.is_goal(&state, cost) {
                *unexpanded = Some(Settled { state: state.clone(), cost, link });
                return Ok(Status::Found(Settled { state, cost, link }));
            }
            settled = Some(Settled { state, cost, link });
        }
    }

    #[inline]
    fn discovered(&self) -> u64 {
        self.frontier.discovered
    }

    #[inline]
    fn cost(&self) -> C {
        self.frontier.last.map_or(C::ZERO_COST, |(priority, _)| priority)
    }

    fn overflows(&self) -> &[(S, C, C)] {
        &self.frontier.overflows
    }
}

impl<S: Clone, C: Cost, P: Parent, R: Rank<C>> Reusable for BestFirst<S, C, P, R> {
    fn renew(&mut self) {
        self.frontier.clear();
        self.trail.clear();
        self.unexpanded = None;
    }
}

impl<S, C, P, R> BestFirst<S, C, P, R> {
    /// The settled states with their parents, if it keeps those.
    pub fn trail(&self) -> &[(S, P)] {
        &self.trail
    }

    pub fn into_trail(self) -> Vec<(S, P)> {
        self.trail
    }
}

impl<S: SearchSpace, C: Cost> BestFirst<S, C, Link, Dijkstra> {
    /// Leaves the goal that was found last unexpanded, so that no path passes through it.
    pub fn skip_goal(&mut self) {
        self.unexpanded = None;
    }

    /// The states from a start to one that has the label `cost`, be it settled or not.
    pub fn route_to<'a>(&'a self, state: &'a S, cost: C) -> Vec<&'a S> {
        let mut queued = self.frontier.queue.iter().filter(|(it, _)| *it == cost).map(|it| it.1);
        let parent = match queued.find(|entry| entry.0 == *state) {
            Some(&(_, parent, _)) => parent,
            None => self.trail.iter().rfind(|it| it.0 == *state).map_or(Link::ROOT, |it| it.1),
        };
        let mut route = route(&self.trail, parent);
        route.push(state);
        route
    }
}
