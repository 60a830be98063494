//! Dijkstra's algorithm, keeping every cheapest way into a state and not only the first.
//!
//! It goes on to the end of the goal's cost, since a free move may yet lead to another goal, and
//! it expands no goal, since a path ends at its first.

use std::iter::successors;

use super::Context;
use super::labels::Overflows;
use super::queue::Queue;
use crate::cost::{Key, Keyed};
use crate::error::Outcome;
use crate::limits::{bytes, too_many_states};
use crate::moves::Moves;
use crate::table::Table;

/// The parent of a start, and the end of a list of parents.
const NONE: u32 = u32::MAX;

/// The states that lie on some cheapest path.
pub(crate) struct Routes<S> {
    pub cost: Key,
    pub states: Vec<OnRoute<S>>,
}

pub(crate) struct OnRoute<S> {
    pub state: S,
    pub cost: Key,
    pub is_start: bool,
    pub is_goal: bool,
}

struct Node<S> {
    state: S,
    cost: Key,
    /// The head of its list of parents. Most nodes have no other.
    parent: Parent,
}

#[derive(Clone, Copy)]
struct Parent {
    node: u32,
    /// A place in `Graph::parents`.
    next: u32,
}

/// The table maps each state to its place in `nodes`.
struct Graph<S> {
    nodes: Vec<Node<S>>,
    parents: Vec<Parent>,
}

pub(crate) fn routes<S: Moves>(
    cx: &mut Context<'_, '_, S>,
    starts: Vec<S>,
    mut goal: impl FnMut(&S) -> bool,
) -> Outcome<Option<Routes<S>>> {
    let Context { problem, budget } = cx;
    let mut table = Table::new(&problem.bounds, budget);
    let mut graph = Graph { nodes: Vec::new(), parents: Vec::new() };
    let mut queue = Queue::<S, u32>::new();
    let mut overflows = Overflows::default();
    for start in starts {
        if table.insert(&start, graph.nodes.len() as u64, |_| true, budget)? {
            budget.discover(1)?;
            queue.push(0, graph.add(start, 0, NONE)?);
        }
    }

    let (mut goals, mut best) = (Vec::new(), budget.max_cost.unwrap_or(Key::MAX));
    while let Some((now, id)) = queue.pop().filter(|&(now, _)| now <= best) {
        let Node { state: from, cost, .. } = &graph.nodes[id as usize];
        if *cost < now {
            continue;
        }
        if goal(from) {
            goals.push(id);
            best = now;
            continue;
        }
        let mut work = 1;
        problem.expand(
            &from.clone(),
            now,
            None,
            #[inline(always)]
            |next, step, _| {
                let Some(cost) = S::Cost::add_keys(now, step) else {
                    overflows.note(next, now, step);
                    return Ok(());
                };
                if cost > best {
                    return Ok(());
                }
                let place = graph.nodes.len() as u64;
                match table.get_or_insert(&next, place, |it| problem.valid(it), budget)? {
                    Some(to) if to == place => {
                        budget.discover(1)?;
                        queue.push(cost, graph.add(next, cost, id)?);
                    }
                    Some(to) if graph.enter(to as u32, id, cost)? => queue.push(cost, to as u32),
                    _ => {}
                }
                work += 1;
                Ok(())
            },
        )?;
        budget.spend::<S::Cost>(work, now, || {
            bytes(&graph.nodes) + bytes(&graph.parents) + queue.bytes() + overflows.bytes()
        })?;
    }
    if goals.is_empty() {
        return overflows.check(cx, &table).map(|()| None);
    }
    Ok(Some(Routes { cost: best, states: graph.ancestors(goals) }))
}

impl<S: Clone> Graph<S> {
    #[inline(always)]
    fn add(&mut self, state: S, cost: Key, from: u32) -> Outcome<u32> {
        append(&mut self.nodes, Node { state, cost, parent: Parent { node: from, next: NONE } })
    }

    /// Notes a way from one node into another, and says whether it is cheaper than the known ones.
    #[inline(always)]
    fn enter(&mut self, to: u32, from: u32, cost: Key) -> Outcome<bool> {
        let node = &mut self.nodes[to as usize];
        if cost > node.cost || node.parent.node == NONE {
            return Ok(false);
        }
        let cheaper = cost < node.cost;
        let next = if cheaper { NONE } else { append(&mut self.parents, node.parent)? };
        (node.cost, node.parent) = (cost, Parent { node: from, next });
        Ok(cheaper)
    }

    /// The goals, and every node that some cheapest way to them passes.
    fn ancestors(&self, mut found: Vec<u32>) -> Vec<OnRoute<S>> {
        let goals = found.len();
        let mut seen = vec![false; self.nodes.len()];
        let mut states = Vec::new();
        while let Some(&id) = found.get(states.len()) {
            let node = &self.nodes[id as usize];
            let is_start = node.parent.node == NONE;
            let first = (!is_start).then_some(&node.parent);
            for parent in successors(first, |parent| self.parents.get(parent.next as usize)) {
                if !std::mem::replace(&mut seen[parent.node as usize], true) {
                    found.push(parent.node);
                }
            }
            states.push(OnRoute {
                state: node.state.clone(),
                cost: node.cost,
                is_start,
                is_goal: states.len() < goals,
            });
        }
        states
    }
}

/// Gives the item's place.
#[inline(always)]
fn append<T>(list: &mut Vec<T>, item: T) -> Outcome<u32> {
    if list.len() == NONE as usize {
        return Err(too_many_states(NONE.into()));
    }
    list.push(item);
    Ok(list.len() as u32 - 1)
}
