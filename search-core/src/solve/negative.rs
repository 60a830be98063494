//! The questions of a declaration that allows negative costs.
//!
//! Many such declarations never make a negative move. So Dijkstra's algorithm runs first, to the
//! very end, and gives way to Bellman-Ford at the first negative move that it meets.

use crate::adapter::Explored;
use crate::cost::{Arithmetic, Cost, CostSet};
use crate::drive::{Chosen, Everywhere, Starts, settle_all};
use crate::engine::{BellmanFord, Cycle, StopAlways, StopIf};
use crate::error::{Fault, Outcome, SearchError};
use crate::limits::Budget;
use crate::problem::{Adapter, Deadline, Problem};
use crate::space::SearchSpace;
use crate::store::route;
use crate::store::{Link, Parent, Table, width_for};

/// The way to a cheapest goal.
pub(crate) struct Way<S, C> {
    /// The states from a start to the goal, or the goal alone where no parents are kept.
    pub route: Vec<S>,
    /// The costs of the first and the last of them.
    pub costs: [C; 2],
}

pub(crate) fn nearest<S: SearchSpace, C: Cost, P: Parent>(
    problem: &impl Problem<State = S, Cost = C>,
    starts: Starts<S, C>,
    mut goal: impl FnMut(&S) -> bool,
    budget: &mut Budget<'_>,
) -> Outcome<Option<Way<S, C>>> {
    let hoped = hope(budget, |budget| {
        let problem = &Hopeful(problem);
        let mut search = Chosen::<S, C, C, P>::new(problem);
        search.start(problem, starts.copy(budget)?, budget)?;
        let Some(found) = search.next_goal(problem, &mut StopIf(&mut goal), budget)? else {
            return Ok(None);
        };
        search.next_goal(problem, &mut StopAlways::<false>, budget)?;
        let route = if P::KEPT {
            route(search.trail(), found.link.link(), S::clone, budget)?
        } else {
            vec![found.state]
        };
        Ok(Some(Way { costs: [search.start_cost(&route[0]), found.cost], route }))
    })?;
    if let Some(way) = hoped {
        return Ok(way);
    }

    let explored = Explored::whole(problem, starts, budget)?;
    let goals = explored.find_all(goal, budget)?;
    let reversed = explored.arcs.reversed(budget)?;
    let matters = reversed.reached_from(&goals, budget)?;
    reversed.free(budget);
    let tree = solve(&explored, |vertex| matters[vertex as usize], budget)?.map_err(refuse)?;
    let Some(goal) = goals.into_iter().min_by_key(|&goal| tree.label(goal)) else {
        return Ok(None);
    };
    let (mut route, mut costs, mut vertex) = (Vec::new(), [narrow(tree.label(goal))?; 2], goal);
    while let Some(state) = explored.states.get(vertex as usize) {
        if P::KEPT || route.is_empty() {
            budget.push(&mut route, state.clone())?;
        }
        (costs[0], vertex) = (narrow(tree.label(vertex))?, tree.parent(vertex));
    }
    route.reverse();
    Ok(Some(Way { route, costs }))
}

pub(crate) fn everywhere<S: SearchSpace, C: Cost, P: Parent>(
    problem: &impl Problem<State = S, Cost = C>,
    starts: Starts<S, C>,
    budget: &mut Budget<'_>,
) -> Outcome<Everywhere<S, C, P>> {
    if let Some(answer) =
        hope(budget, |budget| settle_all(&Hopeful(problem), starts.copy(budget)?, budget))?
    {
        return Ok(answer);
    }
    let explored = Explored::whole(problem, starts, budget)?;
    let tree = solve(&explored, |_| true, budget)?.map_err(refuse)?;
    let (Explored { states, arcs, .. }, mut costs, mut trail) = (explored, Vec::new(), Vec::new());
    arcs.free(budget);
    budget.reserve(&mut costs, states.len())?;
    for vertex in 0..states.len() as u32 {
        costs.push(narrow(tree.label(vertex))?);
    }
    let table = tabulate(problem, &states, &costs, budget)?;
    if P::KEPT {
        budget.reserve(&mut trail, states.len())?;
        trail.extend(states.into_iter().zip((0..).map(|it| P::at(tree.parent(it) as usize))));
    }
    Ok((table, trail))
}

/// The states of a reachable negative cycle, with the first one again at the end.
pub(crate) fn cycle<S: SearchSpace, C: Cost>(
    problem: &impl Problem<State = S, Cost = C>,
    starts: Starts<S, C>,
    budget: &mut Budget<'_>,
) -> Outcome<Option<Vec<S>>> {
    if hope(budget, |budget| {
        settle_all::<S, C, ()>(&Hopeful(problem), starts.copy(budget)?, budget)
    })?
    .is_some()
    {
        return Ok(None);
    }
    let explored = Explored::whole(problem, starts, budget)?;
    let cycle = solve(&explored, |_| true, budget)?.err();
    let state = |vertex: u32| explored.states[vertex as usize].clone();
    cycle.map(|cycle| budget.collected(cycle.into_iter().map(state))).transpose()
}

/// A table of these states, each with its cost.
fn tabulate<S: SearchSpace, C: Cost>(
    problem: &impl Problem<State = S>,
    states: &[S],
    costs: &[C],
    budget: &mut Budget<'_>,
) -> Outcome<Table<S, C>> {
    let (mut table, width) =
        (Table::new(), costs.iter().copied().map(width_for).fold(1, usize::max));
    table.review(problem.bounds(), states.len() as u64, width, budget)?;
    budget.for_each(states.iter().zip(costs), |(state, &cost), budget| {
        table.insert((state, problem.number(state).unwrap_or_default()), cost, budget).map(drop)
    })?;
    Ok(table)
}

/// Runs a search of the [`Hopeful`] problem. `None` says that Bellman-Ford must answer, which it
/// must after an overflow too, because a negative move may lie beyond that.
fn hope<'r, T>(
    budget: &mut Budget<'r>,
    search: impl FnOnce(&mut Budget<'r>) -> Outcome<T>,
) -> Outcome<Option<T>> {
    let before = budget.spent();
    let fault = match search(budget) {
        Ok(answer) => return Ok(Some(answer)),
        Err(fault) => fault,
    };
    if !matches!(*fault.0, SearchError::NegativeCycle {} | SearchError::CostOverflow { .. }) {
        return Err(fault);
    }
    budget.rewind(before);
    budget.note("Bellman-Ford; a queue; a list of arcs").map(|()| None)
}

fn solve<S, C: Cost>(
    explored: &Explored<S, C>,
    matters: impl Fn(Link) -> bool,
    budget: &mut Budget<'_>,
) -> Outcome<Result<BellmanFord, Cycle>> {
    BellmanFord::run(&explored.arcs, &explored.start_costs, matters, budget)
}

fn refuse<T>(_: T) -> Fault {
    SearchError::NegativeCycle {}.into()
}

fn narrow<C: Cost>(label: i128) -> Outcome<C> {
    let key = (label + i128::from(C::ZERO_KEY)).try_into();
    let reason = |_| format!("{label} does not fit an `i64`");
    Ok(C::from_key(key.map_err(|it| SearchError::CostOverflow { reason: reason(it) })?))
}

/// A problem that is taken to have no negative move. It fails with `NegativeCycle` at the first.
struct Hopeful<'a, P>(&'a P);

impl<P: Problem> Adapter for Hopeful<'_, P> {
    type Inner = P;
    type Cost = P::Cost;

    const COSTS: CostSet = CostSet::any::<P::Cost>();

    #[inline(always)]
    fn inner(&self) -> &Self::Inner {
        self.0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn adapted<D: Deadline>(
        &self,
        from: &P::State,
        now: P::Cost,
        only: Option<P::Cost>,
        deadline: &mut D,
        mut visit: impl FnMut(P::State, P::Cost, &mut D) -> Outcome,
    ) -> Outcome {
        self.0.successors(
            from,
            now,
            only,
            deadline,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |next, step, deadline| match step < P::Cost::ZERO_COST {
                false => visit(next, step, deadline),
                true if self.admits(&next) => Err(refuse(())),
                true => Ok(()),
            },
        )
    }
}
