//! The graph of the moves that lie on cheapest paths.

mod layered;
mod ties;

use std::ops::Range;

use ties::{Routes, routes};

use crate::cost::{Algorithm, Arithmetic, Key, Keyed};
use crate::declare::{Declaration, Moves};
use crate::drive::Starts;
use crate::error::{Fault, Outcome, SearchError, inconsistent};
use crate::limits::Budget;
use crate::problem::{Deadline, Problem};

#[derive(Clone)]
pub(crate) struct PathGraph<S: Moves> {
    /// Costs are kept as keys, so that the automatic traits do not depend on their type.
    pub cost: Key,
    /// Each state, and where its edges end in `edges`. A goal has no edges.
    pub nodes: Vec<(S, u32)>,
    pub edges: Vec<Edge<S>>,
    /// The cost of each edge, or else the one cost of all.
    costs: Vec<Key>,
    /// The nodes, each before all that it leads to. Empty where they are in such an order already.
    order: Vec<u32>,
    /// In the order in which they were given.
    pub starts: Vec<u32>,
}

#[derive(Clone)]
pub(crate) struct Edge<S: Moves> {
    pub via: S::Move,
    pub to: u32,
}

/// Whether all the moves cost the same, and more than nothing.
pub(super) const fn has_one_price<S: Moves>() -> bool {
    let costs = Declaration::<S>::COSTS;
    matches!(costs.algorithm, Algorithm::Bfs) && costs.most > S::Cost::ZERO_KEY
}

impl<S: Moves> PathGraph<S> {
    /// `None` if no goal can be reached.
    pub fn new(
        problem: &Declaration<'_, S>,
        starts: Starts<S, S::Cost>,
        goal: impl FnMut(&S) -> bool,
        budget: &mut Budget<'_>,
    ) -> Outcome<Option<Self>> {
        if const { has_one_price::<S>() } && starts.pricing.is_none() {
            return Self::by_layers(problem, starts, goal, budget);
        }
        let in_order = budget.copy(&starts.states)?;
        let routes = routes(problem, starts, goal, budget)?;
        routes.map(|routes| Self::of_routes(problem, &routes, &in_order, budget)).transpose()
    }

    /// The nodes, each before all that it leads to.
    pub fn sorted(&self) -> impl DoubleEndedIterator<Item = u32> + ExactSizeIterator + '_ {
        (0..self.nodes.len() as u32).map(|at| self.order.get(at as usize).copied().unwrap_or(at))
    }

    pub fn state(&self, node: u32) -> &S {
        &self.nodes[node as usize].0
    }

    /// The indices of the edges that leave a node.
    #[inline]
    pub fn span(&self, node: u32) -> Range<usize> {
        let first = node.checked_sub(1).map_or(0, |before| self.nodes[before as usize].1);
        first as usize..self.nodes[node as usize].1 as usize
    }

    pub fn cost_of(&self, edge: usize) -> S::Cost {
        S::Cost::from_key(self.costs[edge.min(self.costs.len() - 1)])
    }

    /// Runs the moves of the states on the routes again, this time to learn their names.
    fn of_routes(
        problem: &Declaration<'_, S>,
        routes: &Routes<S, S::Cost>,
        starts: &[S],
        budget: &mut Budget<'_>,
    ) -> Outcome<Self> {
        let (bounds, mut is_sorted) = (&problem.bounds, true);
        let (mut nodes, mut edges, mut costs) = (Vec::new(), Vec::new(), Vec::new());
        budget.reserve(&mut nodes, routes.stops.len())?;
        budget.reserve(&mut edges, routes.stops.len())?;
        budget.reserve(&mut costs, routes.stops.len())?;
        for (from, stop) in (0..).zip(&routes.stops) {
            let (state, now, known) = (routes.state(stop), stop.cost, edges.len());
            if !stop.is_goal {
                problem.moves(
                    state,
                    now,
                    None,
                    budget,
                    #[cfg_attr(not(debug_assertions), inline(always))]
                    |next, cost, via, budget| {
                        let to = now
                            .add_cost(cost)
                            .and_then(|it| routes.place_entered(bounds, &next, it));
                        let Some(to) = to.filter(|&to| to != from) else { return Ok(()) };
                        is_sorted &= from < to;
                        budget.push(&mut costs, cost.to_key())?;
                        budget.push(&mut edges, Edge { via: via(), to })
                    },
                )?;
                if edges.len() == known {
                    return Err(vanished_move());
                }
            }
            nodes.push((state.clone(), edges.len() as u32));
            budget.tick()?;
        }
        let mut seen = std::collections::HashSet::new();
        let starts = starts.iter().filter_map(|start| routes.place_of_start(bounds, start));
        let starts = starts.filter(|&start| seen.insert(start)).collect();
        let mut paths =
            Self { cost: routes.cost.to_key(), nodes, edges, costs, order: Vec::new(), starts };
        // Only a free move can lead to a state that was settled earlier.
        if !is_sorted {
            paths.order = paths.sort(budget)?;
        }
        Ok(paths)
    }

    /// Kahn's topological sort. What it cannot place lies on or behind a cycle.
    fn sort(&self, budget: &mut Budget<'_>) -> Outcome<Vec<u32>> {
        let mut waiting = budget.zeroed(0_u32, self.nodes.len())?;
        for edge in &self.edges {
            waiting[edge.to as usize] += 1;
        }
        let (mut order, mut placed) = (budget.copy(&self.starts)?, 0);
        budget.reserve(&mut order, self.nodes.len())?;
        while let Some(&node) = order.get(placed) {
            placed += 1;
            for edge in &self.edges[self.span(node)] {
                waiting[edge.to as usize] -= 1;
                if waiting[edge.to as usize] == 0 {
                    order.push(edge.to);
                }
            }
            budget.tick()?;
        }
        if order.len() == self.nodes.len() {
            return Ok(order);
        }
        Err(match self.move_on_cycle(&waiting) {
            Some(via) => SearchError::ZeroCostCycle { name: S::__name(via) }.into(),
            None => vanished_move(),
        })
    }

    /// Walks backward among the unplaced nodes for as many steps as there are nodes.
    fn move_on_cycle(&self, waiting: &[u32]) -> Option<&S::Move> {
        let mut entered_by = vec![None; self.nodes.len()];
        for from in (0..waiting.len()).filter(|&from| waiting[from] > 0) {
            for edge in &self.edges[self.span(from as u32)] {
                entered_by[edge.to as usize] = Some((from, &edge.via));
            }
        }
        let first = entered_by.iter().copied().flatten().next();
        let mut walk = std::iter::successors(first, |&(from, _)| entered_by[from]);
        walk.nth(self.nodes.len()).map(|(_, via)| via)
    }
}

pub(super) fn vanished_move() -> Fault {
    inconsistent("a move that the search made is gone".into())
}
