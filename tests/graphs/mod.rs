//! Small graphs written as text, each declared once for every engine.
//!
//! `"S>A 2, A=G 0"` is a move of cost 2 from S to A, and free moves both ways between A and G.
//! Nodes are capital letters. `X` fails `#[valid]`, and `?` is out of bounds.

#![allow(dead_code, unused_imports, unused_macros, reason = "each test file uses a part")]

use std::cell::RefCell;
use std::fmt::Debug;

use search_core::prelude::*;
use search_core::private::{Report, Reversible, report_to};

pub struct Graph {
    edges: Vec<(char, char, u64)>,
    /// The upper bound, which decides the kind of table.
    last: char,
    pub followed: RefCell<Vec<(char, char)>>,
    pub validated: RefCell<String>,
}

impl Graph {
    /// The graph in bounds that make its table flat, and in bounds that keep it hashed.
    pub fn in_both_tables(text: &str) -> [Self; 2] {
        let mut edges = Vec::new();
        for edge in text.split(", ") {
            let (&[from, arrow, to, _], cost) = edge.as_bytes().split_first_chunk().unwrap();
            let cost = str::from_utf8(cost).unwrap().parse().unwrap();
            edges.push((from.into(), to.into(), cost));
            edges.extend((arrow == b'=').then_some((to.into(), from.into(), cost)));
        }
        ['Z', char::MAX].map(|last| Self {
            edges: edges.clone(),
            last,
            followed: RefCell::default(),
            validated: RefCell::default(),
        })
    }

    pub fn costs(&self) -> impl Iterator<Item = u64> {
        self.edges.iter().map(|edge| edge.2)
    }

    fn leaving(&self, node: char, only: Option<u64>) -> impl Iterator<Item = (char, u64)> {
        (self.edges.iter())
            .filter(move |edge| edge.0 == node && only.is_none_or(|cost| cost == edge.2))
            .inspect(|edge| self.followed.borrow_mut().push((edge.0, edge.1)))
            .map(|edge| (edge.1, edge.2))
    }
}

macro_rules! declare {
    ($node:ident: $($name:ident = $cost:literal),+) => {
        declare!($node, [$($cost),+], $(
            #[step(cost = $cost)]
            fn $name(&self, graph: &Graph) -> Vec<Self> {
                graph.leaving(self.0, Some($cost)).map(|(to, _)| Self(to)).collect()
            }
        )+);
    };
    ($node:ident in $costs:expr) => {
        declare!($node, $costs,
            #[step(cost = $costs)]
            fn follow(&self, graph: &Graph) -> Vec<(Self, u64)> {
                graph.leaving(self.0, None).map(|(to, cost)| (Self(to), cost)).collect()
            }
        );
    };
    ($node:ident, $costs:expr, $($moves:tt)+) => {
        #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[search(world = Graph)]
        pub struct $node(#[within('A'..=world.last)] pub char);

        // Only `bidirectional()` holds a graph to this promise.
        #[moves(reversible)]
        impl $node {
            pub fn fits(graph: &Graph) -> bool {
                graph.costs().all(|cost| $costs.contains(&cost))
            }

            #[valid]
            fn open(&self, graph: &Graph) -> bool {
                graph.validated.borrow_mut().push(self.0);
                self.0 != 'X'
            }

            $($moves)+
        }
    };
}

declare!(Free: zero = 0);
declare!(Bfs: one = 1);
declare!(ZeroOne: zero = 0, one = 1);
declare!(ZeroOneRange in 0..=1);
declare!(Cursors: zero = 0, one = 1, two = 2, three = 3, four = 4, five = 5, seven = 7);
declare!(Buckets in 0..=100);
declare!(RadixHeap in 0..=u64::MAX);

/// Runs the body in both kinds of table, for each declaration that allows the graph's costs.
macro_rules! for_each_engine {
    ($text:expr, |$graph:ident, $node:ident| $body:block) => {
        for_each_engine!($text, $graph, $node, $body,
            Free Bfs ZeroOne ZeroOneRange Cursors Buckets RadixHeap)
    };
    ($text:expr, $graph:ident, $node:ident, $body:block, $($engine:ident)+) => {$(
        for $graph in &graphs::Graph::in_both_tables($text) {
            use graphs::$engine as $node;
            if $node::fits($graph) {
                println!("{} on {}", stringify!($engine), $text);
                $body
            }
        }
    )+};
}
pub(crate) use for_each_engine;

/// A maze's walker with ordinary moves.
#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
pub struct Walker(#[within(world)] pub Pos);

#[moves(reversible)]
impl Walker {
    #[valid]
    fn on_road(&self, maze: &Grid<u8>) -> bool {
        maze[self.0] != b'#'
    }

    #[step(cost = 1)]
    fn walk(&self, #[each(Direction::ALL)] toward: Direction) -> Self {
        Self(self.0 + toward)
    }
}

/// The same with shift moves, which run on the kernel.
#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
pub struct Shifter(#[within(world)] pub Pos);

#[moves(reversible)]
impl Shifter {
    #[valid]
    fn on_road(&self, maze: &Grid<u8>) -> bool {
        maze[self.0] != b'#'
    }

    #[step(cost = 1)]
    fn walk(#[each(Direction::ALL)] toward: Direction) -> Direction {
        toward
    }
}

/// Runs the body for both walkers, with a function from row and column to the state.
macro_rules! for_each_walker {
    (|$at:ident| $body:block) => {{
        let $at = |row, col| graphs::Walker(Pos::new(row, col));
        $body
        let $at = |row, col| graphs::Shifter(Pos::new(row, col));
        $body
    }};
}
pub(crate) use for_each_walker;

pub fn open_grid(height: usize, width: usize) -> Grid<u8> {
    Grid::from_fn(height, width, |_| b'.')
}

/// An answer with its error, if any, reduced to the variant's name.
pub fn brief<T>(answer: Result<T, SearchError>) -> Result<T, String> {
    answer.map_err(|error| format!("{error:?}").split(' ').next().unwrap().to_owned())
}

pub fn fails<T>(variant: &str) -> Result<T, String> {
    Err(variant.to_owned())
}

pub type Answer<S> = Result<Option<<S as Moves>::Cost>, String>;

/// Asks for the cost of `goal` in every way that goes forward and stops there.
#[track_caller]
#[allow(clippy::needless_pass_by_value)]
pub fn assert_forward<'w, S: Moves<Cost: Default> + Copy + 'w>(
    search: impl Fn() -> Search<'w, 'static, S>,
    goal: S,
    expected: Answer<S>,
) {
    let query = || search().to(goal);
    let guided = || query().heuristic(|_| S::Cost::default());
    let cost_of = |path: Option<search_core::Path<S>>| {
        path.inspect(|path| assert!(*path.end() == goal)).map(|path| path.cost())
    };
    let answers = [
        ("cost", query().cost()),
        ("path", query().path().map(cost_of)),
        ("A* cost", guided().cost()),
        ("A* path", guided().path().map(cost_of)),
        ("IDA*", guided().iterative_deepening().path().map(cost_of)),
    ];
    for (question, answer) in answers {
        assert_eq!(brief(answer), expected, "{question} of {}", std::any::type_name::<S>());
    }
}

/// The same with bidirectional search too, for moves that are truly reversible.
#[track_caller]
pub fn assert_both_ways<'w, S: Moves<Cost: Default> + Reversible + Copy + 'w>(
    search: impl Fn() -> Search<'w, 'static, S>,
    goal: S,
    expected: Answer<S>,
) {
    assert_eq!(brief(search().to(goal).bidirectional().cost()), expected, "bidirectional");
    assert_forward(search, goal, expected);
}

/// Checks the cost from S to G with every engine and every question.
pub fn assert_cost(text: &str, expected: Option<u64>) {
    use crate::graphs;
    for_each_engine!(text, |graph, Node| {
        let (search, goal) = (|| Node('S').search_in(graph), Node('G'));
        if text.contains('>') {
            assert_forward(search, goal, Ok(expected));
        } else {
            assert_both_ways(search, goal, Ok(expected));
        }
        assert_eq!(search().distances().unwrap().get(&goal), expected);
        assert_eq!(search().path_tree().unwrap().cost(&goal), expected);
        let met = search().nearest_first().map(Result::unwrap).find(|met| met.0 == goal);
        assert_eq!(met.map(|met| met.1), expected);
    });
}

/// The queue and the table that `distances()` ends with.
pub fn report<S: Moves>(search: Search<'_, 'static, S>) -> Report {
    let mut report = Report::default();
    report_to(search, &mut report).distances().unwrap();
    report
}

pub fn panic_message<T>(f: impl FnOnce() -> T) -> String {
    let panic = std::panic::catch_unwind(std::panic::AssertUnwindSafe(f)).err().expect("a panic");
    *panic.downcast().unwrap()
}

#[track_caller]
pub fn assert_mentions(message: &impl ToString, parts: &[&str]) {
    let message = message.to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message:?} lacks one of {parts:?}");
}
