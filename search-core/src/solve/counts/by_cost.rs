//! Counting under any costs: Dijkstra's algorithm, in which a settled state passes its paths on.
//!
//! A free move can bring further paths to a state that has done so. Once all states of that cost
//! are settled, such states pass those on too, in a topological order of the free moves. Their
//! nodes then serve other states, so that the few in use stay in the cache.

use super::Tally;
use crate::cost::{Arithmetic, Keyed, overflow};
use crate::declare::{Declaration, Moves};
use crate::drive::Starts;
use crate::error::{Outcome, SearchError};
use crate::limits::Budget;
use crate::problem::{Deadline, Problem};
use crate::queue::Queue;
use crate::solve::all_paths::vanished_move;
use crate::store::{Hashed, Index, Link};

// What a number of paths is. Of two that are added, the greater kind prevails.
const NO_PATHS: u32 = 0;
const COUNTED: u32 = 1;
/// Plus the place of a cycle in `Counter::cycles`.
const ENDLESS: u32 = 2;

/// The place of the node that stands for every state that is done with. No move enters it.
const DONE: Link = 0;

#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Paths<N> {
    count: N,
    kind: u32,
}

impl<N: Copy> Paths<N> {
    #[inline(always)]
    fn add(&mut self, more: Self, tally: impl Tally<Count = N>) {
        let is_first = self.kind == NO_PATHS;
        self.count = if is_first { more.count } else { tally.add(self.count, more.count) };
        self.kind = more.kind.max(self.kind);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Queued,
    Goal,
    Expanded,
    /// On the stack of the topological sort.
    Open,
    Sorted,
}

struct Node<S: Moves, N> {
    state: S,
    cost: S::Cost,
    /// The paths that it has yet to pass on.
    paths: Paths<N>,
    /// Its next move in `Counter::free`.
    next_free: u32,
    stage: Stage,
    is_start: bool,
}

struct Counter<S: Moves, T: Tally> {
    tally: T,
    max_cost: Option<S::Cost>,
    index: Index<S>,
    nodes: Vec<Node<S, T::Count>>,
    /// The places of the nodes that no state has.
    spare: Vec<Link>,
    queue: Queue<S::Cost, Link>,
    /// The ends of the free moves at the current cost. Those from one node lie together.
    free: Vec<[Link; 2]>,
    /// Whether one of them enters a node that was expanded before it.
    is_unsorted: bool,
    /// A move on each free cycle that was found: its start, the cost there, and its end.
    cycles: Vec<(S, S::Cost, S)>,
    /// The results whose costs overflow, each with the two terms.
    lost: Vec<(S, [S::Cost; 2])>,
}

const fn has_free_moves<S: Moves>() -> bool {
    Declaration::<S>::COSTS.least == S::Cost::ZERO_KEY
}

pub(super) fn count<S: Moves, T: Tally>(
    problem: &Declaration<'_, S>,
    starts: Starts<S, S::Cost>,
    mut goal: impl FnMut(&S) -> bool,
    tally: T,
    budget: &mut Budget<'_>,
) -> Outcome<Option<(S::Cost, T::Count)>> {
    budget.note("Dijkstra; a priority queue; counts")?;
    let mut it = Counter {
        tally,
        max_cost: starts.max_cost,
        index: Index::Hashed(Hashed::new()),
        nodes: Vec::new(),
        spare: Vec::new(),
        queue: Queue::new(),
        free: Vec::new(),
        is_unsorted: false,
        cycles: Vec::new(),
        lost: Vec::new(),
    };
    let one = Paths { count: tally.one(), kind: COUNTED };
    let Some(state) = starts.states.first().cloned() else { return Ok(None) };
    let cost = S::Cost::from_key(0);
    let done = Node { state, cost, paths: one, next_free: 0, stage: Stage::Sorted, is_start: true };
    budget.push(&mut it.nodes, done)?;
    budget.for_each(starts.with_costs(), |(start, cost), budget| {
        let known = it.index.get_in(problem, &start);
        if known.is_none_or(|known| cost < it.nodes[known as usize].cost) {
            let place = it.enqueue(problem, (start, known), cost, one, budget)?;
            it.nodes[place as usize].is_start = true;
        }
        Ok(())
    })?;

    let (view, mut now, mut goals) = (problem.view(), S::Cost::ZERO_COST, Vec::new());
    let mut expanded = Vec::new();
    loop {
        let popped = it.queue.pop::<Declaration<S>>(budget)?;
        if popped.is_none_or(|(cost, _)| cost != now) {
            if const { has_free_moves::<S>() } {
                if std::mem::take(&mut it.is_unsorted) {
                    it.pass_late_paths(&view, budget)?;
                }
                it.free.clear();
            }
            if !goals.is_empty() {
                break;
            }
            while let Some(place) = expanded.pop() {
                let state = &it.nodes[place as usize].state;
                it.index.add(view.bounds(), (state, view.number(state)), DONE, budget)?;
                budget.push(&mut it.spare, place)?;
                budget.tick()?;
            }
        }
        let Some((cost, place)) = popped else { break };
        now = cost;
        let node = &mut it.nodes[place as usize];
        if node.stage == Stage::Queued && node.cost == now {
            node.next_free = it.free.len() as u32;
            if goal(&node.state) {
                // No path passes through a goal, but a free move may yet lead to another.
                (node.stage, it.max_cost) = (Stage::Goal, Some(now));
                budget.push(&mut goals, place)?;
            } else {
                node.stage = Stage::Expanded;
                budget.push(&mut expanded, place)?;
                it.pass_on(&view, place, budget)?;
            }
        }
        budget.tick()?;
    }

    let mut total = Paths { kind: NO_PATHS, ..one };
    for goal in goals {
        total.add(it.nodes[goal as usize].paths, tally);
    }
    if const { has_free_moves::<S>() } && total.kind >= ENDLESS {
        let (from, now, to) = &it.cycles[(total.kind - ENDLESS) as usize];
        let step = problem.step_between(from, *now, to)?.ok_or_else(vanished_move)?;
        return Err(SearchError::ZeroCostCycle { name: S::__name(&step.via) }.into());
    } else if total.kind == COUNTED {
        return Ok(Some((now, total.count)));
    }
    match it.lost.iter().find(|(state, _)| it.index.get_in(problem, state).is_none()) {
        Some(&(_, [now, step])) => Err(overflow(now, step)),
        None => Ok(None),
    }
}

impl<S: Moves, T: Tally> Counter<S, T> {
    /// Runs a node's moves, and gives its paths to the results that they reach at their least cost.
    #[inline(always)]
    fn pass_on<Q: Problem<State = S, Cost = S::Cost>>(
        &mut self,
        problem: &Q,
        from: Link,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        let node = &mut self.nodes[from as usize];
        let (state, now, paths) = (node.state.clone(), node.cost, node.paths);
        let is_first_run = node.stage == Stage::Expanded;
        node.paths.kind = NO_PATHS;
        problem.successors(
            &state,
            now,
            None,
            budget,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |next, step, budget| {
                if !problem.admits(&next) {
                    return Ok(());
                }
                let known = self.index.get_in(problem, &next);
                let Some(cost) = now.add_cost(step) else {
                    if known.is_none() && self.max_cost.is_none() {
                        budget.push(&mut self.lost, (next, [now, step]))?;
                    }
                    return Ok(());
                };
                let to = match known.map(|to| (to, &mut self.nodes[to as usize])) {
                    Some((to, node)) if node.cost <= cost => {
                        if node.cost < cost || node.is_start || to == from {
                            return Ok(());
                        }
                        node.paths.add(paths, self.tally);
                        self.is_unsorted |= node.stage == Stage::Expanded;
                        to
                    }
                    _ if !is_first_run || self.max_cost.is_some_and(|max| cost > max) => {
                        return Ok(());
                    }
                    _ => self.enqueue(problem, (next, known), cost, paths, budget)?,
                };
                if const { has_free_moves::<S>() } && cost == now && is_first_run {
                    budget.push(&mut self.free, [from, to])?;
                }
                Ok(())
            },
        )
    }

    /// Gives a state that is new, or has a place and is dearer, these paths in place of its own.
    #[inline(always)]
    fn enqueue<Q: Problem<State = S, Cost = S::Cost>>(
        &mut self,
        problem: &Q,
        (state, known): (S, Option<Link>),
        cost: S::Cost,
        paths: Paths<T::Count>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Link> {
        let place = known.or_else(|| self.spare.pop()).unwrap_or(self.nodes.len() as Link);
        if known.is_none() {
            budget.spend(1, cost.cost_to_f64())?;
            self.index.add(problem.bounds(), (&state, problem.number(&state)), place, budget)?;
        }
        let node = Node { state, cost, paths, next_free: 0, stage: Stage::Queued, is_start: false };
        match self.nodes.get_mut(place as usize) {
            Some(old) => *old = node,
            None => budget.push(&mut self.nodes, node)?,
        }
        self.queue.push::<Q>(cost, place, budget)?;
        Ok(place)
    }

    /// Passes on what free moves have brought to expanded nodes, in the reverse of the order in
    /// which a depth-first search leaves them.
    ///
    /// A move back into the stack closes a cycle, and makes the paths to its end endless. The first
    /// node of a strong component is such an end, and passes that on to all that lies behind it.
    #[inline(never)]
    fn pass_late_paths<Q: Problem<State = S, Cost = S::Cost>>(
        &mut self,
        problem: &Q,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        let (mut stack, mut order) = (Vec::new(), Vec::new());
        for &[_, root] in &self.free {
            let node = &mut self.nodes[root as usize];
            if node.stage == Stage::Expanded && node.paths.kind != NO_PATHS {
                node.stage = Stage::Open;
                budget.push(&mut stack, root)?;
            }
            while let Some(&from) = stack.last() {
                budget.tick()?;
                let node = &mut self.nodes[from as usize];
                let Some(&[_, to]) =
                    self.free.get(node.next_free as usize).filter(|it| it[0] == from)
                else {
                    node.stage = Stage::Sorted;
                    stack.pop();
                    budget.push(&mut order, from)?;
                    continue;
                };
                node.next_free += 1;
                let end = &mut self.nodes[to as usize];
                if end.stage == Stage::Expanded {
                    end.stage = Stage::Open;
                    budget.push(&mut stack, to)?;
                } else if end.stage == Stage::Open && end.paths.kind < ENDLESS {
                    end.paths.kind = ENDLESS + self.cycles.len() as u32;
                    let (to, from) = (end.state.clone(), &self.nodes[from as usize]);
                    budget.push(&mut self.cycles, (from.state.clone(), from.cost, to))?;
                }
            }
        }
        for &place in order.iter().rev() {
            if self.nodes[place as usize].paths.kind != NO_PATHS {
                self.pass_on(problem, place, budget)?;
            }
            budget.tick()?;
        }
        budget.free(stack);
        budget.free(order);
        Ok(())
    }
}
