//! Lists a small graph's routes one by one.

use super::{Graph, Number, Route};

impl<C: Number> Graph<C> {
    /// The costs of a route's edges.
    pub fn costs_along(&self, (start, slots): &Route) -> Vec<C> {
        let follow = |node: &mut usize, &slot: &usize| {
            let edge = self.edges[*node][slot];
            *node = edge.to;
            Some(edge.cost)
        };
        slots.iter().scan(*start, follow).collect()
    }

    /// Every route from a start to a goal of which `goes_on` accepts each proper beginning, given
    /// as its nodes.
    fn routes(
        &self,
        goals: &[usize],
        goes_on: &dyn Fn(&[usize]) -> bool,
    ) -> Vec<(Route, Vec<usize>)> {
        let mut starts = self.starts.clone();
        starts.sort_unstable();
        starts.dedup();
        let mut partial: Vec<_> = starts.iter().map(|&it| ((it, Vec::new()), vec![it])).collect();
        let mut routes = Vec::new();
        while let Some(((start, slots), nodes)) = partial.pop() {
            let from = nodes[nodes.len() - 1];
            for (slot, edge) in self.edges[from].iter().enumerate() {
                if self.admits(edge.to) && goes_on(&nodes) {
                    let slots = [&slots[..], &[slot]].concat();
                    partial.push(((start, slots), [&nodes[..], &[edge.to]].concat()));
                }
            }
            if goals.contains(&from) {
                routes.push(((start, slots), nodes));
            }
        }
        routes
    }

    /// Every route that repeats no node and ends at its first goal.
    pub fn simple_routes(&self, goals: &[usize]) -> Vec<Route> {
        let is_simple =
            |nodes: &[usize]| !nodes[..nodes.len() - 1].contains(&nodes[nodes.len() - 1]);
        let goes_on =
            |nodes: &[usize]| is_simple(nodes) && !goals.contains(&nodes[nodes.len() - 1]);
        let routes = self.routes(goals, &goes_on).into_iter();
        routes.filter(|(_, nodes)| is_simple(nodes)).map(|(route, _)| route).collect()
    }

    /// Every route to a goal that has at most so many edges.
    pub fn walks(&self, goals: &[usize], edges: usize) -> Vec<Route> {
        self.routes(goals, &|nodes| nodes.len() <= edges).into_iter().map(|it| it.0).collect()
    }
}
