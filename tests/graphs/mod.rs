//! Small graphs written as text, each searched by every engine in both kinds of table.
//!
//! `"S>A 2, A=G 0"` is a move of cost 2 from S to A, and free moves both ways between A and G.
//! Nodes are capital letters. `X` fails `#[valid]`, and `?` is out of bounds.

mod declarations;
mod questions;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::Duration;

pub use questions::Method::{self, AStar, Bidirectional, IdaStar, Plain};
pub use questions::Target::{self, To, Until};
use questions::{Questions, Route, Routes};

use crate::support::Answer;
use crate::support::report::Report;

/// A graph, and the declaration that searches it.
pub struct Graph {
    edges: Vec<(char, char, u64)>,
    /// The upper bound, which decides the kind of table.
    last: char,
    questions: &'static dyn Questions,
    pub followed: RefCell<Vec<(char, char)>>,
    pub validated: RefCell<String>,
}

/// The graph under each declaration that allows its costs, in bounds that make its table flat and
/// in bounds that keep it hashed. The last line that a failed test printed names its case.
pub fn cases(text: &str) -> impl Iterator<Item = Graph> {
    let edges = parse(text);
    let mut fitting = Vec::from(declarations::all());
    fitting.retain(|declared| edges.iter().all(|edge| (declared.allows)(edge.2)));
    assert!(!fitting.is_empty(), "no declaration allows {text}");
    let pairs = fitting
        .into_iter()
        .flat_map(|it| ['Z', char::MAX].map(|last| (it.name, it.questions, last)));
    pairs.map(move |(name, questions, last)| {
        println!("{name} up to {last:?} on {text}");
        let (followed, validated) = Default::default();
        Graph { edges: edges.clone(), last, questions, followed, validated }
    })
}

impl Graph {}

fn parse(text: &str) -> Vec<(char, char, u64)> {
    let mut edges = Vec::new();
    for edge in text.split(", ") {
        let (&[from, arrow, to, _], cost) = edge.as_bytes().split_first_chunk().unwrap();
        let cost = str::from_utf8(cost).unwrap().parse().unwrap();
        edges.push((from.into(), to.into(), cost));
        edges.extend((arrow == b'=').then_some((to.into(), from.into(), cost)));
    }
    edges
}

impl Graph {
    /// A search from each letter of `starts`.
    pub fn search<'a>(&'a self, starts: &'a str) -> Setup<'a> {
        Setup {
            graph: self,
            starts,
            start_costs: &[],
            max_cost: None,
            max_states: None,
            timeout: None,
            cancelled: false,
        }
    }

    fn leaving(&self, node: char, only: Option<u64>) -> impl Iterator<Item = (char, u64)> {
        (self.edges.iter())
            .filter(move |edge| edge.0 == node && only.is_none_or(|cost| cost == edge.2))
            .inspect(|edge| self.followed.borrow_mut().push((edge.0, edge.1)))
            .map(|edge| (edge.1, edge.2))
    }
}

/// Stands for a [`search_core::Search`], and can be asked again and again.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    graph: &'a Graph,
    starts: &'a str,
    start_costs: &'a [u64],
    max_cost: Option<u64>,
    max_states: Option<u64>,
    timeout: Option<Duration>,
    cancelled: bool,
}

impl<'a> Setup<'a> {
    /// Gives each start a cost.
    pub fn at_costs(self, start_costs: &'a [u64]) -> Self {
        Self { start_costs, ..self }
    }

    pub fn max_cost(self, limit: u64) -> Self {
        Self { max_cost: Some(limit), ..self }
    }

    pub fn max_states(self, limit: u64) -> Self {
        Self { max_states: Some(limit), ..self }
    }

    pub fn timeout(self, limit: Duration) -> Self {
        Self { timeout: Some(limit), ..self }
    }

    /// Sets an `on_progress` that breaks at once.
    pub fn cancelled(self) -> Self {
        Self { cancelled: true, ..self }
    }

    pub fn cost(self, target: Target, method: Method) -> Answer<Option<u64>> {
        self.graph.questions.cost(self, target, method)
    }

    pub fn path(self, to: char, method: Method) -> Answer<Option<Route>> {
        self.graph.questions.path(self, to, method)
    }

    pub fn shortest_paths(self, target: Target) -> Answer<Option<Routes>> {
        self.graph.questions.shortest_paths(self, target)
    }

    pub fn distances(self) -> Answer<BTreeMap<char, u64>> {
        self.graph.questions.distances(self)
    }

    pub fn path_tree(self) -> Answer<BTreeMap<char, Route>> {
        self.graph.questions.path_tree(self)
    }

    pub fn nearest_first(self) -> Vec<Answer<(char, u64)>> {
        self.graph.questions.nearest_first(self)
    }

    pub fn report(self) -> Report {
        self.graph.questions.report(self)
    }

    /// Asks for the cost of `goal`, and for a path, in every way that goes forward and stops there.
    #[track_caller]
    pub fn assert_forward(self, goal: char, expected: &Answer<Option<u64>>) {
        self.assert_method("plain", Plain, goal, expected);
        self.assert_method("A*", AStar(&|_| 0), goal, expected);
        self.assert_method("IDA*", IdaStar(&|_| 0), goal, expected);
    }

    /// The same with bidirectional search too, for moves that are truly reversible.
    #[track_caller]
    pub fn assert_both_ways(self, goal: char, expected: &Answer<Option<u64>>) {
        self.assert_method("bidirectional", Bidirectional, goal, expected);
        self.assert_forward(goal, expected);
    }

    #[track_caller]
    fn assert_method(self, name: &str, method: Method, goal: char, expected: &Answer<Option<u64>>) {
        assert_eq!(&self.cost(To(goal), method), expected, "{name} cost");
        let cost_of = |route: Route| {
            assert!(route.nodes.ends_with(goal), "{route:?}");
            route.cost
        };
        assert_eq!(&self.path(goal, method).map(|it| it.map(cost_of)), expected, "{name} path");
    }
}

/// Checks the cost from S to G with every engine and every question.
#[track_caller]
pub fn assert_cost(text: &str, expected: Option<u64>) {
    for case in cases(text) {
        let search = case.search("S");
        if text.contains('>') {
            search.assert_forward('G', &Ok(expected));
        } else {
            search.assert_both_ways('G', &Ok(expected));
        }
        assert_eq!(search.distances().unwrap().get(&'G').copied(), expected);
        assert_eq!(search.path_tree().unwrap().get(&'G').map(|route| route.cost), expected);
        let met = search.nearest_first().into_iter().map(Result::unwrap).find(|met| met.0 == 'G');
        assert_eq!(met.map(|met| met.1), expected);
    }
}
