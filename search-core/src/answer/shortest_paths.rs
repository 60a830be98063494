//! Every cheapest path, as the graph of the moves that lie on one.

use std::collections::HashMap;
use std::fmt::{self, Debug};

use super::Path;
use super::path::inconsistent;
use crate::cost::{Key, Keyed};
use crate::engine::{Context, Routes};
use crate::error::{Outcome, SearchError};
use crate::limits::bytes;
use crate::moves::{Moves, Step};
use crate::table::FastHash;

/// Every cheapest path to a goal. Two moves between the same states make two paths.
///
/// A path reaches each of its states at that state's least cost, enters no start, makes no move
/// that changes nothing, and ends at its first goal.
///
/// [`Query::shortest_paths`](crate::Query::shortest_paths) has an example.
#[derive(Clone)]
pub struct ShortestPaths<S: Moves> {
    cost: Key,
    nodes: Vec<Node<S>>,
    /// The nodes, each before all that it leads to. The starts come first.
    order: Vec<usize>,
    starts: usize,
}

/// A goal is a node without edges.
#[derive(Clone)]
struct Node<S: Moves> {
    state: S,
    edges: Vec<Edge<S>>,
}

#[derive(Clone)]
struct Edge<S: Moves> {
    via: S::Move,
    to: usize,
    cost: Key,
}

impl<S: Moves> ShortestPaths<S> {
    /// The cost of each path. See [`ShortestPaths`].
    #[must_use]
    pub fn cost(&self) -> S::Cost {
        S::Cost::from_key(self.cost)
    }

    /// How many paths there are, counted without listing them. See [`ShortestPaths`].
    ///
    /// # Errors
    /// [`SearchError::CountOverflow`], if a `u128` cannot hold the number.
    pub fn count(&self) -> Result<u128, SearchError> {
        self.sum(u128::checked_add).ok_or(SearchError::CountOverflow {})
    }

    /// How many paths there are, modulo `modulus`. See [`ShortestPaths`].
    ///
    /// # Errors
    /// [`SearchError::InvalidArgument`], if `modulus` is 0.
    pub fn count_mod(&self, modulus: u64) -> Result<u64, SearchError> {
        let modulus = u128::from(modulus);
        let count = self.sum(|a, b| (a + b).checked_rem(modulus));
        count.map(|count| count as u64).ok_or_else(|| SearchError::InvalidArgument {
            reason: "`count_mod(0)` has no answer; pass a modulus of 1 or more".into(),
        })
    }

    /// Counts the paths from each node to a goal, last node first.
    fn sum(&self, add: impl Fn(u128, u128) -> Option<u128>) -> Option<u128> {
        let mut paths = vec![1; self.nodes.len()];
        for &node in self.order.iter().rev() {
            let edges = &self.nodes[node].edges;
            if !edges.is_empty() {
                paths[node] = edges.iter().try_fold(0, |sum, edge| add(sum, paths[edge.to]))?;
            }
        }
        self.order[..self.starts].iter().try_fold(0, |sum, &start| add(sum, paths[start]))
    }

    /// Each state that lies on any of the paths, once. See [`ShortestPaths`].
    #[must_use]
    pub fn states(&self) -> impl ExactSizeIterator<Item = &S> {
        self.order.iter().map(|&node| &self.nodes[node].state)
    }

    /// Each path, built when it is asked for. See [`ShortestPaths`].
    pub fn iter(&self) -> impl Iterator<Item = Path<S>> + '_ {
        self.order[..self.starts].iter().flat_map(move |&start| {
            // The last path: for each step, the edge taken and those yet to be tried.
            let mut taken: Option<Vec<&[Edge<S>]>> = None;
            std::iter::from_fn(move || {
                let taken = match &mut taken {
                    Some(taken) => {
                        while taken.pop_if(|edges| edges.len() == 1).is_some() {}
                        taken.last_mut()?.split_off_first();
                        taken
                    }
                    first @ None => first.insert(Vec::new()),
                };
                Some(self.complete(start, taken))
            })
        })
    }

    /// Follows first edges from the end of `taken` to a goal.
    fn complete<'a>(&'a self, start: usize, taken: &mut Vec<&'a [Edge<S>]>) -> Path<S> {
        let mut node = taken.last().map_or(start, |edges| edges[0].to);
        while let edges @ [first, ..] = &self.nodes[node].edges[..] {
            taken.push(edges);
            node = first.to;
        }
        let steps = taken.iter().map(|edges| Step {
            via: edges[0].via.clone(),
            state: self.nodes[edges[0].to].state.clone(),
            cost: S::Cost::from_key(edges[0].cost),
        });
        Path::new(self.nodes[start].state.clone(), steps.collect(), self.cost)
    }

    /// Runs the moves of the states on the routes again, this time to learn their names.
    pub(crate) fn new(cx: &mut Context<'_, '_, S>, routes: &Routes<S>) -> Outcome<Self> {
        let Routes { cost, states } = routes;
        let places: HashMap<&S, usize, FastHash> =
            states.iter().map(|it| &it.state).zip(0..).collect();
        let (mut nodes, mut edge_bytes) = (Vec::with_capacity(states.len()), 0);
        for (place, from) in states.iter().enumerate() {
            let mut edges = Vec::new();
            if !from.is_goal {
                cx.problem.expand(&from.state, from.cost, None, |next, cost, via| {
                    let to = places.get(&next).filter(|&&to| to != place && !states[to].is_start);
                    let arrival = S::Cost::add_keys(from.cost, cost);
                    if let Some(&to) = to.filter(|&&to| arrival == Some(states[to].cost)) {
                        edges.push(Edge { via: via(), to, cost });
                    }
                    Ok(())
                })?;
                if edges.is_empty() {
                    return Err(inconsistent("a move that the search made is gone".into()));
                }
            }
            edge_bytes += bytes(&edges);
            nodes.push(Node { state: from.state.clone(), edges });
            cx.budget.spend::<S::Cost>(1, *cost, || bytes(&nodes) + edge_bytes)?;
        }
        let starts: Vec<_> = (0..states.len()).filter(|&place| states[place].is_start).collect();
        Ok(Self { cost: *cost, starts: starts.len(), order: sort(&nodes, starts)?, nodes })
    }
}

/// Kahn's topological sort. What it cannot place lies on or behind a cycle.
fn sort<S: Moves>(nodes: &[Node<S>], mut order: Vec<usize>) -> Outcome<Vec<usize>> {
    let mut waiting = vec![0_usize; nodes.len()];
    for edge in nodes.iter().flat_map(|node| &node.edges) {
        waiting[edge.to] += 1;
    }
    let mut placed = 0;
    while let Some(&node) = order.get(placed) {
        placed += 1;
        for edge in &nodes[node].edges {
            waiting[edge.to] -= 1;
            if waiting[edge.to] == 0 {
                order.push(edge.to);
            }
        }
    }
    if order.len() == nodes.len() {
        return Ok(order);
    }
    Err(match move_on_cycle(nodes, &waiting) {
        Some(via) => SearchError::ZeroCostCycle { name: S::__name(via) }.into(),
        None => inconsistent("a move that the search made is gone".into()),
    })
}

/// Walks backward among the unplaced nodes for as many steps as there are nodes.
fn move_on_cycle<'a, S: Moves>(nodes: &'a [Node<S>], waiting: &[usize]) -> Option<&'a S::Move> {
    let mut entered_by = vec![None; nodes.len()];
    for (from, node) in nodes.iter().enumerate().filter(|&(from, _)| waiting[from] > 0) {
        for edge in &node.edges {
            entered_by[edge.to] = Some((from, &edge.via));
        }
    }
    let first = entered_by.iter().copied().flatten().next();
    let mut walk = std::iter::successors(first, |&(from, _)| entered_by[from]);
    walk.nth(nodes.len()).map(|(_, via)| via)
}

impl<S: Moves> Debug for ShortestPaths<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ShortestPaths")
            .field("cost", &self.cost())
            .field("states", &self.nodes.len())
            .finish_non_exhaustive()
    }
}
