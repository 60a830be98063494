//! Paths in order of cost. Both kinds explore the problem first, and then search backward from the
//! goals, which tells exactly what each detour costs.

mod float_walks;
mod simple_paths;
mod walks;

pub(crate) use float_walks::Walks;
pub(crate) use simple_paths::SimplePaths;
pub(crate) use walks::SidetrackWalks;

use crate::adapter::{Explored, Listed, Vertex};
use crate::cost::Cost;
use crate::drive::{Chosen, Run, Starts};
use crate::engine::{Dijkstra, StopAlways};
use crate::error::{Outcome, SearchError};
use crate::limits::Budget;
use crate::problem::{Deadline, Problem};
use crate::space::SearchSpace;
use crate::store::{Arcs, Link};

/// Stands for no arc, and for no entry of a list.
const NONE: u32 = u32::MAX;

/// A path as the vertex of its start and the indices of its arcs.
pub(crate) struct Ranked {
    pub start: u32,
    pub arcs: Vec<u32>,
}

/// A way to list paths, cheapest first.
pub(crate) trait Ranking<C>: Sized {
    fn new(toward: &Toward<C>, start_costs: &[C], budget: &mut Budget<'_>) -> Outcome<Self>;

    /// The next path, whose arcs the caller frees. Once only those remain whose costs overflow,
    /// that is an error.
    fn next(&mut self, toward: &Toward<C>, budget: &mut Budget<'_>) -> Outcome<Option<Ranked>>;
}

/// The arcs of an explored problem, and what is known of the way from each vertex to a goal.
pub(crate) struct Toward<C> {
    pub arcs: Arcs<C>,
    pub max_cost: Option<C>,
    is_goal: Vec<bool>,
    leads_to_goal: Vec<bool>,
    /// The least cost of that way, and its first arc. `None` if there is no way or its cost
    /// overflows, and for custom costs, which need not add up backward.
    to_go: Vec<Option<(C, u32)>>,
}

impl<C: Cost> Toward<C> {
    /// Explores the states within `max_cost`. Their arcs move from the first result to the second.
    pub fn explore<S: SearchSpace>(
        problem: &impl Problem<State = S, Cost = C>,
        starts: Starts<S, C>,
        goal: impl FnMut(&S) -> bool,
        budget: &mut Budget<'_>,
    ) -> Outcome<(Explored<S, C>, Self)> {
        let (bounds, max_cost) = (problem.bounds(), starts.max_cost);
        let mut search = Chosen::<S, C, (), Link>::new(problem);
        if max_cost.is_some() {
            search.start(problem, starts.copy(budget)?, budget)?;
            search.next_goal(problem, &mut StopAlways::<false>, budget)?;
            budget.recount();
        }
        let mut explored = Explored::of_starts(bounds, starts, budget)?;
        for (state, _) in search.trail() {
            explored.add(bounds, state.clone(), budget)?;
        }
        explored.link(problem, max_cost.is_none(), budget)?;
        // What follows only goes over the same states again.
        budget.max_states = u64::MAX;

        let goals = explored.find_all(goal, budget)?;
        let arcs = std::mem::replace(&mut explored.arcs, Arcs::NONE);
        Ok((explored, Self::new(arcs, &goals, max_cost, budget)?))
    }

    fn new(
        arcs: Arcs<C>,
        goals: &[u32],
        max_cost: Option<C>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Self> {
        let mut is_goal = budget.zeroed(false, arcs.vertices())?;
        for &goal in goals {
            is_goal[goal as usize] = true;
        }
        let reversed = arcs.reversed(budget)?;
        let leads_to_goal = reversed.reached_from(goals, budget)?;
        let mut to_go = budget.zeroed(None, arcs.vertices())?;
        if !C::IS_CUSTOM_COST {
            let before = budget.spent();
            let (forward, backward) =
                (Listed::new(&arcs, |_| true), Listed::new(&reversed, |_| true));
            let goals = budget.collected(goals.iter().map(|&goal| Vertex::new(goal as usize)))?;
            let mut run = Run::<Dijkstra<_, C, Link>>::new(&backward);
            run.start(&backward, Starts::free(goals, Some(C::from_key(C::MAX_KEY))), budget)?;
            run.next_goal(&backward, &mut StopAlways::<false>, budget)?;
            let trail = &run.engine.frontier.trail;
            budget.for_each(trail, |&(vertex, parent), _| {
                let next = trail.get(parent as usize);
                let arc = next.map(|it| forward.arc_between(vertex, C::ZERO_COST, it.0) as u32);
                let cost = run.engine.table.get(backward.bounds(), &vertex);
                to_go[vertex.index()] = cost.map(|cost| (cost, arc.unwrap_or(NONE)));
                Ok(())
            })?;
            budget.rewind(before);
        }
        reversed.free(budget);
        Ok(Self { arcs, max_cost, is_goal, leads_to_goal, to_go })
    }

    /// How a list ends when no path is left whose cost the type holds.
    fn end<T>(&self, has_overflowed: bool) -> Outcome<Option<T>> {
        if has_overflowed && self.max_cost.is_none() {
            let reason = "the next path costs more than its type holds".into();
            return Err(SearchError::CostOverflow { reason }.into());
        }
        Ok(None)
    }
}
