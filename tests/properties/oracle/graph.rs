//! A graph as plain lists, and the slow, obvious ways to search it.

use std::collections::{BTreeSet, VecDeque};
use std::ops::RangeBounds;

use fastrand::Rng;

use super::{Number, pick};

#[derive(Clone, Copy)]
pub struct Edge<C> {
    pub to: usize,
    pub cost: C,
    /// It leaves only at multiples of this time, and the wait adds to its cost.
    pub period: Option<C>,
    /// It cannot be taken after this time.
    pub deadline: Option<C>,
}

impl<C: Number> Edge<C> {
    pub fn new(to: usize, cost: C) -> Self {
        Self { to, cost, period: None, deadline: None }
    }

    pub fn cost_at(&self, now: C) -> Option<C> {
        let cost =
            self.period.map_or(self.cost, |period| (period - now % period) % period + self.cost);
        self.deadline.is_none_or(|deadline| now <= deadline).then_some(cost)
    }
}

/// A start, and the slot of each edge taken from there.
pub type Route = (usize, Vec<usize>);

#[derive(Clone)]
pub struct Graph<C> {
    /// The edges from each node. An edge's place in its list is its slot.
    pub edges: Vec<Vec<Edge<C>>>,
    pub valid: Vec<bool>,
    pub starts: Vec<usize>,
    /// How many states are declared. Their ratio to the nodes decides the kind of table.
    pub bounds: usize,
}

impl<C: Number> Graph<C> {
    /// Has parallel edges, loops, edges out of bounds, invalid nodes, and starts that may be
    /// invalid or repeated. Most edges lead close by, so that paths are long and tie often.
    pub fn random(rng: &mut Rng, nodes: usize, cost: impl Fn(&mut Rng) -> C) -> Self {
        let far = pick(rng, &[2, 10, 50]);
        let mut edges = vec![Vec::new(); nodes];
        for (from, edges) in edges.iter_mut().enumerate() {
            for _ in 0..rng.usize(1..=5) {
                let to = match rng.u8(..100) {
                    95.. => usize::MAX,
                    roll if roll < far => rng.usize(..nodes),
                    _ => (from + rng.usize(..9)).saturating_sub(3) % nodes,
                };
                edges.push(Edge::new(to, cost(rng)));
            }
        }
        let valid = (0..nodes).map(|_| rng.u8(..8) > 0).collect();
        let starts = (0..rng.usize(1..=3)).map(|_| rng.usize(..nodes)).collect();
        Self { edges, valid, starts, bounds: nodes }
    }

    /// Adds the reverse of each edge between valid nodes, which is all that `reversible` promises.
    pub fn with_reverse_edges(mut self) -> Self {
        for (from, edges) in self.edges.clone().into_iter().enumerate() {
            for edge in edges {
                if self.admits(from) && self.admits(edge.to) {
                    self.edges[edge.to].push(Edge { to: from, ..edge });
                }
            }
        }
        self
    }

    pub fn admits(&self, node: usize) -> bool {
        self.valid.get(node) == Some(&true)
    }

    /// The slots of a node's edges that cost so much.
    pub fn slots(&self, node: usize, costs: impl RangeBounds<C>) -> impl Iterator<Item = usize> {
        let edges = &self.edges[node];
        (0..edges.len()).filter(move |&slot| costs.contains(&edges[slot].cost))
    }

    /// The slot, end and arrival of each edge that can be taken. An overflow arrives at `None`.
    pub fn exits(&self, node: usize, now: C) -> impl Iterator<Item = (usize, usize, Option<C>)> {
        let edges = self.edges[node].iter().enumerate().filter(|(_, edge)| self.admits(edge.to));
        edges.filter_map(move |(slot, edge)| Some((slot, edge.to, now.plus(edge.cost_at(now)?))))
    }

    pub fn least_costs(&self, starts: &[usize]) -> Vec<Option<C>> {
        self.least_from(&starts.iter().map(|&start| (start, C::default())).collect::<Vec<_>>())
    }

    /// Bellman-Ford, with a list of the nodes that changed so that large graphs are quick too.
    pub fn least_from(&self, starts: &[(usize, C)]) -> Vec<Option<C>> {
        let mut least = vec![None; self.edges.len()];
        let mut changed = VecDeque::new();
        for &(start, cost) in starts {
            if least[start].is_none_or(|old| cost < old) {
                least[start] = Some(cost);
                changed.push_back((start, cost));
            }
        }
        while let Some((from, now)) = changed.pop_front() {
            if least[from] != Some(now) {
                continue;
            }
            for (_, to, arrival) in self.exits(from, now) {
                if let Some(cost) = arrival.filter(|&cost| least[to].is_none_or(|old| cost < old)) {
                    least[to] = Some(cost);
                    changed.push_back((to, cost));
                }
            }
        }
        least
    }

    /// Every route that reaches each node at its least cost and ends at its first goal, which
    /// costs `best`, and the nodes on them. `None` where a cycle makes the routes endless.
    pub fn cheapest_routes(
        &self,
        starts: &[(usize, C)],
        goals: &[usize],
        best: C,
    ) -> Option<(Vec<Route>, BTreeSet<usize>)> {
        let least = self.least_from(starts);
        let (mut routes, mut passed, mut on_cycle) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
        let starts: BTreeSet<_> =
            starts.iter().filter(|it| least[it.0] == Some(it.1)).map(|it| it.0).collect();
        let mut partial: Vec<_> = starts.iter().map(|&start| (vec![start], Vec::new())).collect();
        while let Some((nodes, slots)) = partial.pop() {
            let from = nodes[nodes.len() - 1];
            let now = least[from].expect("it was reached");
            if goals.contains(&from) && now == best {
                routes.push((nodes[0], slots));
                passed.extend(nodes);
                continue;
            }
            for (slot, to, arrival) in self.exits(from, now) {
                if to == from
                    || starts.contains(&to)
                    || arrival != least[to]
                    || arrival > Some(best)
                {
                    continue;
                }
                if nodes.contains(&to) {
                    on_cycle.insert(to);
                } else {
                    partial.push(([&nodes[..], &[to]].concat(), [&slots[..], &[slot]].concat()));
                }
            }
        }
        routes.sort();
        passed.is_disjoint(&on_cycle).then_some((routes, passed))
    }
}
