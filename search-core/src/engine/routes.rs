//! Dijkstra's algorithm, keeping every cheapest way into a state and not only the first.
//!
//! It goes on to the end of the goal's cost, since a free move may yet lead to another goal, and
//! it expands no goal, since a path ends at its first.

use super::Context;
use super::labels::Overflows;
use super::queue::Queue;
use crate::cost::{Key, Keyed};
use crate::error::Outcome;
use crate::limits::{bytes, too_many_states};
use crate::moves::Moves;
use crate::table::Table;

/// Ends a list of parents.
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
    /// The head of this node's list in `Graph::parents`.
    parents: u32,
}

/// The table maps each state to its place in `nodes`, where the starts come first.
struct Graph<S> {
    nodes: Vec<Node<S>>,
    /// Linked lists of a parent and the next entry.
    parents: Vec<(u32, u32)>,
    starts: usize,
}

pub(crate) fn routes<S: Moves>(
    cx: &mut Context<'_, '_, S>,
    starts: Vec<S>,
    mut goal: impl FnMut(&S) -> bool,
) -> Outcome<Option<Routes<S>>> {
    let Context { problem, budget } = cx;
    let mut table = Table::new(&problem.bounds, budget);
    let mut graph = Graph { nodes: Vec::new(), parents: Vec::new(), starts: 0 };
    let mut queue = Queue::<S, u32>::new();
    let mut overflows = Overflows::default();
    for start in starts {
        if table.insert(&start, graph.nodes.len() as u64, |_| true, budget)? {
            budget.discover(1)?;
            queue.push(0, graph.add(start, 0));
            graph.starts += 1;
        }
    }

    let (mut goals, mut best) = (Vec::new(), Key::MAX);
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
        let entries = graph.parents.len();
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
                if cost > best || !budget.affords(cost) {
                    return Ok(());
                }
                let place = graph.nodes.len() as u64;
                let to = match table.get_or_insert(&next, place, |it| problem.valid(it), budget)? {
                    None => return Ok(()),
                    Some(known) if known < place => known as u32,
                    Some(_) => {
                        budget.discover(1)?;
                        queue.push(cost, place as u32);
                        graph.add(next, cost)
                    }
                };
                if graph.enter(to, id, cost)? {
                    queue.push(cost, to);
                }
                Ok(())
            },
        )?;
        budget.spend::<S::Cost>(1 + graph.parents.len() - entries, now, || {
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
    fn add(&mut self, state: S, cost: Key) -> u32 {
        self.nodes.push(Node { state, cost, parents: NONE });
        self.nodes.len() as u32 - 1
    }

    /// Notes a way from one node into another, and says whether it is cheaper than the known ones.
    #[inline(always)]
    fn enter(&mut self, to: u32, from: u32, cost: Key) -> Outcome<bool> {
        let node = &mut self.nodes[to as usize];
        if cost > node.cost || (to as usize) < self.starts {
            return Ok(false);
        }
        // Every node but a start has a parent, so this limits the nodes too.
        if self.starts + self.parents.len() >= NONE as usize {
            return Err(too_many_states(NONE.into()));
        }
        let cheaper = cost < node.cost;
        self.parents.push((from, if cheaper { NONE } else { node.parents }));
        (node.cost, node.parents) = (cost, self.parents.len() as u32 - 1);
        Ok(cheaper)
    }

    /// The goals, and every node that some cheapest way to them passes.
    fn ancestors(&self, mut found: Vec<u32>) -> Vec<OnRoute<S>> {
        let goals = found.len();
        let mut seen = vec![false; self.nodes.len()];
        let mut states = Vec::new();
        while let Some(&id) = found.get(states.len()) {
            let node = &self.nodes[id as usize];
            let mut entry = node.parents;
            while let Some(&(parent, next)) = self.parents.get(entry as usize) {
                if !std::mem::replace(&mut seen[parent as usize], true) {
                    found.push(parent);
                }
                entry = next;
            }
            states.push(OnRoute {
                state: node.state.clone(),
                cost: node.cost,
                is_start: (id as usize) < self.starts,
                is_goal: states.len() < goals,
            });
        }
        states
    }
}
