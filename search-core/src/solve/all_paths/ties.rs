//! The states on all cheapest paths: Dijkstra's algorithm, keeping every cheapest way into a state.
//!
//! It goes on to the end of the goal's cost, since a free move may yet lead to another goal, and
//! it expands no goal, since a path ends at its first.

use crate::cost::Cost;
use crate::drive::{Run, Starts, links_of};
use crate::engine::{Dijkstra, Engine, Visitor};
use crate::error::Outcome;
use crate::limits::Budget;
use crate::problem::{Deadline, Problem};
use crate::space::{Bounds, SearchSpace};
use crate::store::Index;
use crate::store::{Link, Parent, Table};

/// Stands for the place of a state that is on no cheapest path, and ends a list of parents.
const NONE: u32 = u32::MAX;

/// The states on cheapest paths. A state's place among them follows the order of their costs.
pub(super) struct Routes<S, C: Copy> {
    pub cost: C,
    pub stops: Vec<Stop<C>>,
    trail: Vec<(S, Link)>,
    costs: Table<S, C>,
    links: Index<S>,
    /// For each link.
    places: Vec<u32>,
}

/// A state on a cheapest path.
pub(super) struct Stop<C> {
    pub cost: C,
    pub is_goal: bool,
    is_start: bool,
    link: Link,
}

/// Notes the ways into a state other than the one in the trail.
struct TieKeeper<S, C, F> {
    goal: F,
    best: Option<C>,
    /// A state, the cost at which a move arrived there, and the move's origin.
    ties: Vec<(S, C, Link)>,
}

impl<S, C: Cost, F: FnMut(&S) -> bool> Visitor<S, C> for TieKeeper<S, C, F> {
    const TIES: bool = true;

    #[inline(always)]
    fn is_goal(&mut self, state: &S, cost: C) -> bool {
        self.best.is_some_and(|best| cost > best) || (self.goal)(state)
    }

    #[inline(always)]
    fn tied(&mut self, state: S, cost: C, parent: Link, budget: &mut Budget<'_>) -> Outcome {
        budget.push(&mut self.ties, (state, cost, parent))
    }
}

pub(super) fn routes<S: SearchSpace, C: Cost>(
    problem: &impl Problem<State = S, Cost = C>,
    starts: Starts<S, C>,
    goal: impl FnMut(&S) -> bool,
    budget: &mut Budget<'_>,
) -> Outcome<Option<Routes<S, C>>> {
    let mut visitor = TieKeeper { goal, best: None, ties: Vec::new() };
    let mut run = Run::<Dijkstra<S, C, Link>>::new(problem);
    run.start(problem, starts, budget)?;
    let mut goals = Vec::new();
    while let Some(goal) = run.next_goal(problem, &mut visitor, budget)? {
        if visitor.best.is_some_and(|best| goal.cost > best) {
            break;
        }
        visitor.best = Some(goal.cost);
        run.engine.limit(visitor.best);
        budget.push(&mut goals, goal.link)?;
        // No path passes through a goal.
        run.engine.frontier.unexpanded = None;
    }
    let Some(cost) = visitor.best else { return Ok(None) };

    let (costs, trail) = (run.engine.table, run.engine.frontier.trail);
    let links = links_of(problem, &trail, budget)?;
    let places = budget.zeroed(NONE, trail.len())?;
    let mut routes = Routes { cost, stops: Vec::new(), trail, costs, links, places };
    routes.mark_ancestors(problem.bounds(), budget.copy(&goals)?, &visitor.ties, budget)?;
    budget.free(visitor.ties);
    let on_route = routes.places.iter().filter(|place| **place != NONE).count();
    budget.reserve(&mut routes.stops, on_route)?;
    for (link, place) in (0..).zip(&mut routes.places).filter(|(_, place)| **place != NONE) {
        let (state, parent) = &routes.trail[link as usize];
        let cost = routes.costs.get(problem.bounds(), state).unwrap_or(cost);
        *place = routes.stops.len() as u32;
        routes.stops.push(Stop { cost, link, is_start: *parent == Link::ROOT, is_goal: false });
        budget.tick()?;
    }
    for goal in goals {
        routes.stops[routes.places[goal as usize] as usize].is_goal = true;
    }
    Ok(Some(routes))
}

impl<S: SearchSpace, C: Cost> Routes<S, C> {
    /// Gives a place other than `NONE` to the goals on the stack, and to each state on a cheapest
    /// way to one.
    fn mark_ancestors(
        &mut self,
        bounds: &Bounds<S>,
        mut stack: Vec<Link>,
        ties: &[(S, C, Link)],
        budget: &mut Budget<'_>,
    ) -> Outcome {
        // For each state its last tie, and for each tie the one before it into the same state.
        let mut last = budget.zeroed(NONE, self.trail.len())?;
        let mut earlier = budget.zeroed(NONE, ties.len())?;
        budget.for_each(ties.iter().enumerate(), |(tie, (state, cost, _)), _| {
            if let Some(link) = self.entered(bounds, state, *cost) {
                earlier[tie] = std::mem::replace(&mut last[link], tie as u32);
            }
            Ok(())
        })?;

        while let Some(mut link) = stack.pop() {
            while let Some(place @ &mut NONE) = self.places.get_mut(link as usize) {
                *place = 0;
                let mut tie = last[link as usize] as usize;
                while let Some(&(_, _, parent)) = ties.get(tie) {
                    budget.push(&mut stack, parent)?;
                    tie = earlier[tie] as usize;
                }
                link = self.trail[link as usize].1;
                budget.tick()?;
            }
        }
        budget.free(stack);
        budget.free(last);
        budget.free(earlier);
        Ok(())
    }

    /// The link of a state, if a cheapest path to it may end with a move that arrives at `cost`.
    #[inline(always)]
    fn entered(&self, bounds: &Bounds<S>, state: &S, cost: C) -> Option<usize> {
        self.costs.get(bounds, state).filter(|&least| least == cost)?;
        let link = self.links.get(bounds, state)? as usize;
        (self.trail[link].1 != Link::ROOT).then_some(link)
    }

    /// The place of a state that is on a cheapest path, and its stop.
    #[inline(always)]
    fn find(&self, bounds: &Bounds<S>, state: &S) -> Option<(u32, &Stop<C>)> {
        let place = self.places[self.links.get(bounds, state)? as usize];
        Some((place, self.stops.get(place as usize)?))
    }

    /// The place of a state, if a move that arrives there at `cost` goes on along a cheapest path.
    #[inline(always)]
    pub fn place_entered(&self, bounds: &Bounds<S>, state: &S, cost: C) -> Option<u32> {
        let (place, stop) = self.find(bounds, state)?;
        (stop.cost == cost && !stop.is_start).then_some(place)
    }

    /// The place of a start that is on a cheapest path.
    pub fn place_of_start(&self, bounds: &Bounds<S>, start: &S) -> Option<u32> {
        self.find(bounds, start).filter(|(_, stop)| stop.is_start).map(|(place, _)| place)
    }

    #[inline(always)]
    pub fn state(&self, stop: &Stop<C>) -> &S {
        &self.trail[stop.link as usize].0
    }
}
