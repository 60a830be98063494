//! All cheapest paths where every move costs the same: a BFS that keeps each move into the next
//! layer, and then drops what leads to no goal.

use super::{Edge, PathGraph, vanished_move};
use crate::cost::{Arithmetic, Keyed, overflow};
use crate::declare::{Declaration, Moves};
use crate::drive::Starts;
use crate::error::Outcome;
use crate::limits::Budget;
use crate::problem::{Deadline, Problem};
use crate::store::Hashed;
use crate::store::Index;

/// The graph so far. A state's node is its place in the order of discovery.
struct Layered<S: Moves, G> {
    graph: PathGraph<S>,
    index: Index<S>,
    goal: G,
    goals: Vec<u32>,
}

impl<S: Moves> PathGraph<S> {
    pub(super) fn by_layers(
        problem: &Declaration<'_, S>,
        starts: Starts<S, S::Cost>,
        goal: impl FnMut(&S) -> bool,
        budget: &mut Budget<'_>,
    ) -> Outcome<Option<Self>> {
        budget.note("BFS; layers; a list of arcs")?;
        let step = S::Cost::from_key(Declaration::<S>::COSTS.most);
        let graph = Self {
            cost: S::Cost::ZERO_KEY,
            nodes: Vec::new(),
            edges: Vec::new(),
            costs: vec![step.to_key()],
            order: Vec::new(),
            starts: Vec::new(),
        };
        let mut search =
            Layered { graph, index: Index::Hashed(Hashed::new()), goal, goals: Vec::new() };
        budget.for_each(starts.states, |start, budget| {
            if search.index.get(&problem.bounds, &start).is_none() {
                let node = search.add(problem, start, budget)?;
                budget.push(&mut search.graph.starts, node)?;
            }
            Ok(())
        })?;

        let mut layer = 0..search.graph.nodes.len();
        while search.goals.is_empty() {
            let now = S::Cost::from_key(search.graph.cost);
            let next = now.add_cost(step);
            let too_dear = starts.max_cost.is_some_and(|max| next.is_none_or(|next| next > max));
            if layer.is_empty() || too_dear {
                return Ok(None);
            }
            search.graph.cost = next.unwrap_or(now).to_key();
            for from in layer.clone() {
                search.expand(problem, from, now, layer.end as u32, budget)?;
            }
            layer = layer.end..search.graph.nodes.len();
            if next.is_none() && !layer.is_empty() {
                return Err(overflow(now, step));
            }
        }
        search.index.free(budget);
        search.graph.prune(layer.start, &search.goals, budget)?;
        search.graph.replay_first(problem, step, budget)?;
        Ok(Some(search.graph))
    }

    /// Makes the moves of the first path again, so that impure ones are reported as by `path()`.
    fn replay_first(
        &self,
        problem: &Declaration<'_, S>,
        step: S::Cost,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        let (mut node, mut now) = (self.starts[0], S::Cost::ZERO_COST);
        while let Some(edge) = self.edges[self.span(node)].first() {
            let mut is_made = false;
            problem.successors(self.state(node), now, None, budget, |next, _, _| {
                is_made |= next == *self.state(edge.to);
                Ok(())
            })?;
            if !is_made {
                return Err(vanished_move());
            }
            (node, now) = (edge.to, now.add_cost(step).unwrap_or(now));
            budget.tick()?;
        }
        Ok(())
    }

    /// Drops the nodes and edges that lead to none of the `goals`, which are in the last layer.
    /// That begins at the node `last_layer`, and has no edges.
    fn prune(&mut self, last_layer: usize, goals: &[u32], budget: &mut Budget<'_>) -> Outcome {
        let origins = self.origins(last_layer, budget)?;
        let Self { nodes, edges, starts, .. } = self;
        // At first 1 for each node that stays, and then its new place plus 1.
        let mut places = budget.zeroed(0_u32, nodes.len())?;
        for &goal in goals {
            places[goal as usize] = 1;
        }
        for (edge, &from) in edges.iter().zip(&origins).rev() {
            places[from as usize] |= places[edge.to as usize];
        }
        budget.check_time()?;

        let mut kept = 0;
        for (node, place) in places.iter_mut().enumerate() {
            nodes.swap(kept, node);
            kept += *place as usize;
            *place *= kept as u32;
        }
        nodes.truncate(kept);
        kept = 0;
        for edge in 0..edges.len() {
            let (from, to) = (places[origins[edge] as usize], places[edges[edge].to as usize]);
            if to > 0 {
                edges.swap(kept, edge);
                edges[kept].to = to - 1;
                kept += 1;
                nodes[from as usize - 1].1 = kept as u32;
            }
        }
        edges.truncate(kept);
        nodes.iter_mut().rev().take(goals.len()).for_each(|goal| goal.1 = kept as u32);
        *starts = starts.iter().filter_map(|&it| places[it as usize].checked_sub(1)).collect();
        nodes.shrink_to_fit();
        edges.shrink_to_fit();
        budget.check_time()
    }

    /// The node that each edge leaves. With it one loop can pass over all edges, where a short loop
    /// for each node would end at times that the processor cannot guess.
    fn origins(&self, last_layer: usize, budget: &mut Budget<'_>) -> Outcome<Vec<u32>> {
        let mut origins = budget.zeroed(0_u32, self.edges.len() + 1)?;
        for &(_, end) in &self.nodes[..last_layer] {
            origins[end as usize] += 1;
        }
        let mut ended = 0;
        for origin in &mut origins {
            ended += *origin;
            *origin = ended;
        }
        Ok(origins)
    }
}

impl<S: Moves, G: FnMut(&S) -> bool> Layered<S, G> {
    /// Gives a new state a node.
    #[inline(always)]
    fn add(
        &mut self,
        problem: &Declaration<'_, S>,
        state: S,
        budget: &mut Budget<'_>,
    ) -> Outcome<u32> {
        let (node, nodes) = (self.graph.nodes.len() as u32, &mut self.graph.nodes);
        budget.spend(1, self.graph.cost.cost_to_f64())?;
        if (self.goal)(&state) {
            budget.push(&mut self.goals, node)?;
        }
        let numbered = (&state, problem.number(&state));
        self.index.add(problem.bounds(), numbered, node, budget)?;
        budget.push(nodes, (state, 0))?;
        Ok(node)
    }

    /// Gives a node that costs `now` its edges. The next layer begins at the node `next_layer`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn expand(
        &mut self,
        problem: &Declaration<'_, S>,
        from: usize,
        now: S::Cost,
        next_layer: u32,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        problem.moves(
            &self.graph.nodes[from].0.clone(),
            now,
            None,
            budget,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |next, _, via, budget| {
                let to = match self.index.get_in(problem, &next) {
                    Some(to) if to >= next_layer => to,
                    None if problem.admits(&next) => self.add(problem, next, budget)?,
                    _ => return Ok(()),
                };
                budget.push(&mut self.graph.edges, Edge { via: via(), to })
            },
        )?;
        self.graph.nodes[from].1 = self.graph.edges.len() as u32;
        budget.tick()
    }
}
