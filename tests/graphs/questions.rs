//! Asks any declaration through one `dyn` trait, so that each compiles each question once.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::ops::ControlFlow;

use search_core::prelude::*;
use search_core::private::Reversible;
use search_core::{Goal, Path, Query};

use super::{Graph, Setup};
use crate::support::report::{self, Report};
use crate::support::{Answer, brief, estimate, goal};

/// The nodes that tables are asked about: all within the narrow bounds, and one outside.
const NODES: &str = "?ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// A declared state that wraps a node's letter.
pub trait Node: for<'w> Moves<Cost = u64, World<'w> = Graph> + Reversible + Copy + 'static {
    fn new(letter: char) -> Self;
    fn letter(&self) -> char;
}

#[derive(Clone, Copy)]
pub enum Target<'a> {
    To(char),
    Until(&'a dyn Fn(char) -> bool),
}

#[derive(Clone, Copy)]
pub enum Method<'a> {
    Plain,
    AStar(&'a dyn Fn(char) -> u64),
    IdaStar(&'a dyn Fn(char) -> u64),
    Bidirectional,
}

/// A path: its nodes, the name and cost of each step, and the cost that it claims.
#[derive(Debug, PartialEq)]
pub struct Route {
    pub nodes: String,
    pub steps: Vec<(String, u64)>,
    pub cost: u64,
}

impl Route {
    fn of<S: Node>(path: &Path<S>) -> Self {
        let nodes: String = path.states().map(S::letter).collect();
        assert!(nodes.starts_with(path.start().letter()) && nodes.ends_with(path.end().letter()));
        let steps: Vec<_> =
            path.steps().iter().map(|it| (format!("{:?}", it.via), it.cost)).collect();
        assert_eq!([path.len(), nodes.len() - 1], [steps.len(); 2]);
        Self { nodes, steps, cost: path.cost() }
    }
}

/// All that `shortest_paths()` tells.
#[derive(Debug)]
pub struct Routes {
    pub cost: u64,
    pub count: u128,
    pub nodes: Vec<char>,
    pub each: Vec<Route>,
}

/// The library's questions, in terms of letters.
pub trait Questions {
    fn cost(&self, setup: Setup, target: Target, method: Method) -> Answer<Option<u64>>;
    fn path(&self, setup: Setup, to: char, method: Method) -> Answer<Option<Route>>;
    fn shortest_paths(&self, setup: Setup, target: Target) -> Answer<Option<Routes>>;
    /// Also checks that `get`, `len` and `iter` agree.
    fn distances(&self, setup: Setup) -> Answer<BTreeMap<char, u64>>;
    /// The path to each node that has one. Also checks that `cost` agrees.
    fn path_tree(&self, setup: Setup) -> Answer<BTreeMap<char, Route>>;
    /// Stops at one item a node, lest a faulty iterator never end.
    fn nearest_first(&self, setup: Setup) -> Vec<Answer<(char, u64)>>;
    fn report(&self, setup: Setup) -> Report;
}

/// Asks the questions of the declaration `S`.
pub struct Ask<S>(pub PhantomData<S>);

impl<S: Node> Ask<S> {
    fn search(setup: Setup<'_>) -> Search<'_, 'static, S> {
        let starts = setup.starts.chars().map(S::new);
        let mut search = match setup.start_costs {
            [] => Search::new_in(starts, setup.graph),
            costs => Search::with_costs_in(starts.zip(costs.iter().copied()), setup.graph),
        };
        if let Some(limit) = setup.max_cost {
            search = search.max_cost(limit);
        }
        if let Some(limit) = setup.max_states {
            search = search.max_states(limit);
        }
        if let Some(limit) = setup.timeout {
            search = search.timeout(limit);
        }
        if setup.cancelled {
            search = search.on_progress(|_| ControlFlow::Break(()));
        }
        search
    }

    fn forward_cost(query: Query<'_, '_, S, impl Goal<S>>, method: Method) -> Answer<Option<u64>> {
        brief(match method {
            Method::Plain => query.cost(),
            Method::AStar(h) => query.heuristic(estimate(&|it: &S| h(it.letter()))).cost(),
            Method::IdaStar(h) => {
                query.heuristic(estimate(&|it: &S| h(it.letter()))).iterative_deepening().cost()
            }
            Method::Bidirectional => panic!("a bidirectional search needs `Target::To`"),
        })
    }
}

impl<S: Node> Questions for Ask<S> {
    fn cost(&self, setup: Setup, target: Target, method: Method) -> Answer<Option<u64>> {
        let search = Self::search(setup);
        match (target, method) {
            (Target::To(to), Method::Bidirectional) => {
                brief(search.to(S::new(to)).bidirectional().cost())
            }
            (Target::To(to), _) => Self::forward_cost(search.to(S::new(to)), method),
            (Target::Until(test), _) => {
                Self::forward_cost(search.until(goal(&|it: &S| test(it.letter()))), method)
            }
        }
    }

    fn path(&self, setup: Setup, to: char, method: Method) -> Answer<Option<Route>> {
        let query = Self::search(setup).to(S::new(to));
        let path = match method {
            Method::Plain => query.path(),
            Method::AStar(h) => query.heuristic(estimate(&|it: &S| h(it.letter()))).path(),
            Method::IdaStar(h) => {
                query.heuristic(estimate(&|it: &S| h(it.letter()))).iterative_deepening().path()
            }
            Method::Bidirectional => query.bidirectional().path(),
        };
        Ok(brief(path)?.as_ref().map(Route::of))
    }

    fn shortest_paths(&self, setup: Setup, target: Target) -> Answer<Option<Routes>> {
        let search = Self::search(setup);
        let all = match target {
            Target::To(to) => search.to(S::new(to)).shortest_paths(),
            Target::Until(test) => search.until(goal(&|it: &S| test(it.letter()))).shortest_paths(),
        };
        Ok(brief(all)?.map(|all| Routes {
            cost: all.cost(),
            count: all.count().unwrap(),
            nodes: all.states().map(S::letter).collect(),
            each: all.iter().map(|path| Route::of(&path)).collect(),
        }))
    }

    fn distances(&self, setup: Setup) -> Answer<BTreeMap<char, u64>> {
        let distances = brief(Self::search(setup).distances())?;
        let mut listed = BTreeMap::new();
        for (node, cost) in distances.iter() {
            assert_eq!(listed.insert(node.letter(), cost), None);
        }
        assert_eq!(distances.len(), listed.len());
        for node in NODES.chars() {
            assert_eq!(distances.get(&S::new(node)), listed.get(&node).copied(), "{node}");
        }
        Ok(listed)
    }

    fn path_tree(&self, setup: Setup) -> Answer<BTreeMap<char, Route>> {
        let tree = brief(Self::search(setup).path_tree())?;
        let mut routes = BTreeMap::new();
        for node in NODES.chars() {
            let path = brief(tree.path_to(&S::new(node)))?;
            assert_eq!(tree.cost(&S::new(node)), path.as_ref().map(Path::cost), "{node}");
            if let Some(path) = path {
                routes.insert(node, Route::of(&path));
            }
        }
        Ok(routes)
    }

    fn nearest_first(&self, setup: Setup) -> Vec<Answer<(char, u64)>> {
        let met = Self::search(setup).nearest_first().take(NODES.len());
        met.map(|met| brief(met).map(|(node, cost)| (node.letter(), cost))).collect()
    }

    fn report(&self, setup: Setup) -> Report {
        report::last(Self::search(setup))
    }
}
