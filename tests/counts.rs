//! The edges of `count_paths()`. Random graphs check its counts.

use std::ops::ControlFlow;
use std::time::Duration;

use search_core::Graph;
use search_core::prelude::*;

use crate::support::*;

/// Node `i` has 2^i paths from node 0, and node 200 has the sum of those for the `summed` nodes.
fn doubling<W: Copy>(cost: W, summed: std::ops::Range<usize>, free: W) -> Vec<(usize, usize, W)> {
    let chain = (0..199).flat_map(|node| [(node, node + 1, cost); 2]);
    chain.chain(summed.map(|node| (node, 200, free))).collect()
}

#[test]
fn only_a_goals_count_overflows() {
    let count = |summed, goal| {
        let graph = Graph::directed(201, doubling(0_u64, summed, 0)).unwrap();
        brief(graph.search(0).to(graph.node(goal)).count_paths())
    };
    assert_eq!(count(0..128, 200), Ok(Some((0, u128::MAX))));
    assert_eq!(count(0..0, 127), Ok(Some((0, 1 << 127))));
    assert_eq!(count(0..0, 128), fails("CountOverflow"));
    assert_eq!(count(0..129, 200), fails("CountOverflow"));
}

/// It counts up by one in two ways.
#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Twice(u64);

#[moves]
impl Twice {
    #[step(cost = 1)]
    fn go(&self) -> [Self; 2] {
        [Self(self.0 + 1); 2]
    }
}

/// Starts with costs take the search from layers to a priority queue.
fn both_searches() -> [Search<'static, 'static, Twice>; 2] {
    [Twice(0).search(), Search::with_costs([(Twice(0), 0)])]
}

#[test]
fn a_count_that_is_too_large_has_a_residue() {
    for search in both_searches() {
        assert_mentions(&search.to(Twice(130)).count_paths().unwrap_err(), &["count_paths_mod"]);
    }
    for (modulus, residue) in [(1, 0), (1000, 824), (u64::MAX, 4)] {
        for search in both_searches() {
            assert_eq!(search.to(Twice(130)).count_paths_mod(modulus), Ok(Some((130, residue))));
        }
    }
    let error = Twice(0).search().to(Twice(0)).count_paths_mod(0).unwrap_err();
    assert_mentions(&error, &["count_paths_mod(0)"]);
}

#[test]
fn every_limit_stops_a_count() {
    type Limit = fn(Search<'static, 'static, Twice>) -> Search<'static, 'static, Twice>;
    let limits: [(Limit, _); 4] = [
        (|it| it.max_states(1000), "StateLimit"),
        (|it| it.max_memory(100_000), "MemoryLimit"),
        (|it| it.timeout(Duration::from_millis(5)), "TimedOut"),
        (|it| it.on_progress(|_| ControlFlow::Break(())), "Cancelled"),
    ];
    for (limit, error) in limits {
        for search in both_searches() {
            assert_eq!(brief(limit(search).to(Twice(u64::MAX)).count_paths()), fails(error));
        }
    }
}

#[test]
fn the_moves_on_cheapest_paths_take_no_memory() {
    let (width, layers) = (100, 10);
    let arcs = (0..width * (layers - 1))
        .flat_map(|from| (0..width).map(move |to| (from, (from / width + 1) * width + to, 7_u64)));
    let graph = Graph::directed(width * layers, arcs).unwrap();
    let query = || graph.search(0).max_memory(200_000).to(graph.node(width * layers - 1));
    assert_eq!(query().count_paths(), Ok(Some((63, 100_u128.pow(8)))));
    assert_eq!(brief(query().shortest_paths().map(drop)), fails("MemoryLimit"));
}

#[test]
fn a_free_cycle_is_named_by_one_of_its_moves() {
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    struct Room(u8);

    #[moves]
    impl Room {
        #[step(cost = 0)]
        fn slide(&self) -> Option<Self> {
            matches!(self.0, 0 | 2).then_some(Self(self.0 + 1))
        }

        #[step(cost = 0)]
        fn swap(&self) -> Option<Self> {
            matches!(self.0, 1 | 2).then(|| Self(3 - self.0))
        }

        #[step(cost = 1)]
        fn leave(&self) -> Option<Self> {
            (self.0 == 3).then_some(Self(4))
        }
    }

    let error = Room(0).search().to(Room(4)).count_paths().unwrap_err();
    assert!(matches!(error, SearchError::ZeroCostCycle { name: "swap", .. }), "{error}");
}

#[test]
fn costs_that_may_be_negative_are_refused() {
    let graph = Graph::directed(2, [(0, 1, 1_i64)]).unwrap();
    let query = || graph.search(0).to(graph.node(1));
    assert_mentions(&query().count_paths().unwrap_err(), &["`count_paths()`", "negative"]);
    assert_mentions(&query().count_paths_mod(7).unwrap_err(), &["`count_paths_mod()`", "negative"]);
}
