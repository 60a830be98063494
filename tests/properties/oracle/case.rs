//! Asks the library and the oracle the same questions.

use std::collections::HashMap;
use std::fmt::Debug;
use std::time::Duration;

use fastrand::Rng;
use search_core::prelude::*;
use search_core::{Distances, Path};

use super::{Graph, Number, Route, pick};
use crate::support::goal;
use crate::support::report::{self, Report};

pub trait State: Moves<Cost: Number> + Copy + Debug + 'static {}

impl<S: Moves<Cost: Number> + Copy + Debug + 'static> State for S {}

/// The only error that a search of these graphs may give.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overflow;

#[track_caller]
fn outcome<T>(result: Result<T, SearchError>) -> Result<T, Overflow> {
    match result {
        Ok(answer) => Ok(answer),
        Err(SearchError::CostOverflow { .. }) => Err(Overflow),
        Err(error) => panic!("{error}"),
    }
}

/// The edge that a move stands for. Every move of every declaration shows as `Name { slot: 3 }`.
pub fn slot(via: &impl Debug) -> usize {
    format!("{via:?}").trim_matches(|c: char| !c.is_ascii_digit()).parse().expect("a slot")
}

/// A graph, and a declared state with its world that describe the same moves.
pub struct Case<'w, S: State> {
    pub graph: &'w Graph<S::Cost>,
    pub states: Vec<S>,
    pub least: Vec<Option<S::Cost>>,
    pub max_memory: u64,
    /// Each start with its cost.
    pub starts: Vec<(usize, S::Cost)>,
    pub max_cost: Option<S::Cost>,
    pub world: &'w S::World<'w>,
    nodes: HashMap<S, usize>,
}

impl<'w, S: State> Case<'w, S> {
    /// `states` has one state a node.
    pub fn new(graph: &'w Graph<S::Cost>, world: &'w S::World<'w>, states: Vec<S>) -> Self {
        let nodes = states.iter().copied().zip(0..).collect();
        let least = graph.least_costs(&graph.starts);
        let starts = graph.starts.iter().map(|&start| (start, S::Cost::default())).collect();
        Self { graph, states, least, max_memory: u64::MAX, starts, max_cost: None, world, nodes }
    }

    /// Gives the starts costs, and lifts `max_cost`. They are the costs of nodes or parts of those,
    /// so that they tie with moves and fall between layers. They may be negative where
    /// the type allows.
    pub fn price_starts(&mut self, rng: &mut Rng) {
        let costs: Vec<_> = self.least.iter().flatten().copied().collect();
        for (_, cost) in &mut self.starts {
            let reached = pick(rng, &costs);
            *cost = pick(rng, &[reached, reached, reached.quarters(1), reached.quarters(3)])
                - S::Cost::REBATE;
        }
        (self.least, self.max_cost) = (self.graph.least_from(&self.starts), None);
    }

    /// The least cost that a node has as a start.
    pub fn start_cost(&self, node: usize) -> S::Cost {
        let costs = self.starts.iter().filter(|it| it.0 == node).map(|it| it.1);
        costs.reduce(|a, b| if b < a { b } else { a }).expect("it is a start")
    }

    /// Sets `max_cost` to some node's cost, where its edge is sharpest, or to a part of that.
    pub fn limit_cost(&mut self, rng: &mut Rng) {
        let costs: Vec<_> = self.least.iter().flatten().copied().collect();
        let cost = pick(rng, &costs);
        let limit = if rng.bool() { cost } else { cost.quarters(3) };
        self.max_cost = Some(limit);
        for least in &mut self.least {
            least.take_if(|cost| *cost > limit);
        }
    }

    pub fn search<'r>(&self) -> Search<'w, 'r, S> {
        let starts = self.starts.iter().map(|&(start, cost)| (self.states[start], cost));
        let search = if self.starts.iter().all(|it| it.1 == S::Cost::default()) {
            Search::new_in(starts.map(|(start, _)| start), self.world)
        } else {
            Search::with_costs_in(starts, self.world)
        };
        let search = search.max_memory(self.max_memory);
        match self.max_cost {
            Some(limit) => search.max_cost(limit),
            None => search,
        }
    }

    pub fn node(&self, state: &S) -> usize {
        self.nodes[state]
    }

    pub fn reached(&self) -> usize {
        self.least.iter().flatten().count()
    }

    pub fn random_node(&self, rng: &mut Rng) -> usize {
        rng.usize(..self.states.len())
    }

    pub fn random_goals(&self, rng: &mut Rng) -> Vec<usize> {
        (0..rng.usize(1..=3)).map(|_| self.random_node(rng)).collect()
    }

    /// A test for `until`, which also checks that it is shown no state beyond reach.
    pub fn among(&self, goals: &[usize]) -> impl Fn(&S) -> bool {
        move |state| {
            assert!(self.least[self.node(state)].is_some(), "a goal was shown {state:?}");
            goals.contains(&self.node(state))
        }
    }

    /// How a search that runs out must end.
    pub fn ending(&self) -> Result<(), Overflow> {
        let lost = |(from, least): (usize, &Option<S::Cost>)| {
            least.is_some_and(|now| {
                self.graph.exits(from, now).any(|(_, to, _)| self.least[to].is_none())
            })
        };
        let overflows = self.max_cost.is_none() && self.least.iter().enumerate().any(lost);
        if overflows { Err(Overflow) } else { Ok(()) }
    }

    pub fn best(&self, goals: &[usize]) -> Option<S::Cost> {
        goals.iter().filter_map(|&goal| self.least[goal]).reduce(|a, b| if b < a { b } else { a })
    }

    /// Makes a path's moves on the graph, checking each, and gives the route that they take.
    pub fn replay(&self, path: &Path<S>) -> Route {
        let start = self.node(path.start());
        let (mut node, mut now, mut slots) = (start, self.start_cost(start), Vec::new());
        for step in path.steps() {
            let slot = slot(&step.via);
            let edge = self.graph.edges[node][slot];
            assert_eq!((self.node(&step.state), Some(step.cost)), (edge.to, edge.cost_at(now)));
            assert!(self.graph.admits(edge.to), "the path enters {:?}", step.state);
            (node, now) = (edge.to, now + step.cost);
            slots.push(slot);
        }
        assert_eq!((self.node(path.end()), path.cost()), (node, now));
        assert!(self.max_cost.is_none_or(|limit| now <= limit));
        (start, slots)
    }

    /// Replays a path that must end at a goal, and gives its cost.
    pub fn cost_of(&self, path: Option<Path<S>>, goals: &[usize]) -> Option<S::Cost> {
        let path = path?;
        self.replay(&path);
        assert!(goals.contains(&self.node(path.end())), "{:?} is no goal", path.end());
        Some(path.cost())
    }

    /// Checks each question that every declaration allows, and says what `distances` ended with.
    pub fn check(&self, rng: &mut Rng) -> Report {
        self.check_nearest_first();
        self.check_path_tree(rng);
        self.check_to(self.random_node(rng));
        self.check_until(&self.random_goals(rng));
        // A report needs a clock, under which the engines pause often and fill few batches.
        let (distances, report) = report::distances(self.search());
        self.check_distances(distances);
        self.check_distances(self.search().distances());
        report
    }

    fn check_distances(&self, distances: Result<Distances<S>, SearchError>) {
        let distances = outcome(distances);
        assert_eq!(distances.as_ref().err(), self.ending().err().as_ref());
        if let Ok(distances) = distances {
            let got: Vec<_> = self.states.iter().map(|state| distances.get(state)).collect();
            assert_eq!(got, self.least);
            assert_eq!(distances.len(), self.reached());
            self.check_listing(distances.iter());
        }
    }

    fn check_nearest_first(&self) {
        let mut items: Vec<_> = self.search().nearest_first().map(outcome).collect();
        assert_eq!(items.pop_if(|last| last.is_err()).and_then(Result::err), self.ending().err());
        let items: Vec<_> = items.into_iter().map(Result::unwrap).collect();
        assert!(items.is_sorted_by_key(|&(_, cost)| cost), "out of order: {items:?}");
        self.check_listing(items.into_iter());
    }

    fn check_listing(&self, items: impl Iterator<Item = (S, S::Cost)>) {
        let mut listed = vec![None; self.states.len()];
        for (state, cost) in items {
            assert_eq!(listed[self.node(&state)].replace(cost), None, "{state:?} came twice");
        }
        assert_eq!(listed, self.least);
    }

    fn check_path_tree(&self, rng: &mut Rng) {
        let tree = outcome(self.search().path_tree());
        assert_eq!(tree.as_ref().err(), self.ending().err().as_ref());
        let Ok(tree) = tree else { return };
        let got: Vec<_> = self.states.iter().map(|state| tree.cost(state)).collect();
        assert_eq!(got, self.least);
        for node in (0..5).map(|_| self.random_node(rng)) {
            let path = tree.path_to(&self.states[node]).unwrap();
            let (state, steps) = (&self.states[node], path.as_ref().map_or(&[][..], Path::steps));
            let parent = path.as_ref().and_then(|path| path.states().rev().nth(1)).copied();
            assert_eq!(
                (tree.parent(state), tree.step_to(state)),
                (parent, Ok(steps.last().cloned()))
            );
            let stays_a_start =
                self.starts.iter().any(|&it| Some(it) == Some(node).zip(self.least[node]));
            assert_eq!(parent.is_none(), stays_a_start || self.least[node].is_none());
            assert_eq!(self.cost_of(path, &[node]), self.least[node]);
        }
        self.check_listing(tree.iter());
    }

    fn check_to(&self, goal: usize) {
        let expected = match self.least[goal] {
            None if self.graph.admits(goal) => self.ending().map(|()| None),
            least => Ok(least),
        };
        let query = || self.search().to(self.states[goal]);
        assert_eq!(outcome(query().cost()), expected);
        assert_eq!(outcome(query().path()).map(|path| self.cost_of(path, &[goal])), expected);
    }

    fn check_until(&self, goals: &[usize]) {
        let expected = self.best(goals).map_or(self.ending().map(|()| None), |best| Ok(Some(best)));
        let among = self.among(goals);
        let query = || self.search().until(goal(&among));
        assert_eq!(outcome(query().cost()), expected);
        let timed = self.search().timeout(Duration::MAX).until(goal(&among));
        assert_eq!(outcome(timed.cost()), expected);
        let nearest = outcome(query().nearest());
        assert_eq!(nearest.map(|found| found.map(|(_, cost)| cost)), expected);
        if let Ok(Some((state, cost))) = nearest {
            assert!(goals.contains(&self.node(&state)), "{state:?} is no goal");
            assert_eq!(self.least[self.node(&state)], Some(cost));
        }
        assert_eq!(outcome(query().path()).map(|path| self.cost_of(path, goals)), expected);
    }
}
