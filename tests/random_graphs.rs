//! Every engine, on every kind of table, against Bellman-Ford on random graphs.

use std::collections::BTreeSet;

use fastrand::Rng;
use search_core::prelude::*;

use crate::oracle::{Declaration, Graph, State, declare, pick, seeds};
use crate::support::report::{
    self, BFS, BUCKETS, CURSORS, FLAT, HASHED, HASHED_BOUNDS, RADIX_HEAP, ZERO_ONE_BFS,
};

/// Makes the graphs for one declaration, whose costs must select `queue`.
struct Engine<S: State> {
    queue: &'static str,
    declared: Declaration<S>,
    cost: fn(&mut Rng) -> S::Cost,
}

fn engine<S: State>(
    queue: &'static str,
    declared: Declaration<S>,
    cost: fn(&mut Rng) -> S::Cost,
) -> Engine<S> {
    Engine { queue, declared, cost }
}

/// The tables that searches began and ended with.
type Tables = BTreeSet<(&'static str, &'static str)>;

impl<S: State> Engine<S> {
    /// Checks one graph, with and without `max_cost`.
    fn check(&self, rng: &mut Rng, graph: &Graph<S::Cost>, max_memory: u64) -> Tables {
        let mut case = (self.declared)(graph);
        case.max_memory = max_memory;
        let (first, last) = (report::first(case.search()), case.check(rng));
        assert_eq!(last.queue, self.queue);
        case.limit_cost(rng);
        case.check(rng);
        [(first.table, last.table)].into()
    }

    fn tables(&self, count: u64, most_nodes: usize, bounds: Option<usize>, memory: u64) -> Tables {
        let check = |mut rng: Rng| {
            let nodes = rng.usize(1..=most_nodes);
            let graph = Graph::random(&mut rng, nodes, self.cost);
            self.check(&mut rng, &Graph { bounds: bounds.unwrap_or(nodes), ..graph }, memory)
        };
        seeds(count).flat_map(check).collect()
    }

    fn on_each_table(&self) -> &Self {
        assert_eq!(self.tables(30, 30, None, u64::MAX), [(FLAT, FLAT)].into());
        assert_eq!(self.tables(15, 30, Some(HASHED_BOUNDS), u64::MAX), [(HASHED, HASHED)].into());
        assert!(
            self.tables(5, 600, Some(report::GROWING_BOUNDS), u64::MAX).contains(&(HASHED, FLAT))
        );
        self
    }

    /// For costs that need cells of eight bytes, which are too many for this much memory.
    fn on_a_table_that_turns_back(&self) -> &Self {
        let (bounds, memory) = report::TIGHT_BOUNDS;
        assert!(self.tables(15, 30, Some(bounds), memory).contains(&(FLAT, HASHED)));
        self
    }

    /// Enough states for a queue to forget its finished ones, again and again.
    fn on_a_large_graph(&self) -> &Self {
        for mut rng in seeds(1) {
            let graphs = std::iter::repeat_with(|| Graph::random(&mut rng, 16_000, self.cost));
            let mut large = graphs.take(100).filter(|it| (self.declared)(it).reached() > 10_000);
            let graph = large.next().expect("some graph is well connected");
            assert_eq!((self.declared)(&graph).check(&mut rng).table, FLAT);
        }
        self
    }
}

/// Tests share these two declarations, because each one compiles its own engines.
fn any_integer() -> Declaration<impl State<Cost = u64>> {
    declare!(u64: ; step in ..)
}

fn any_fraction() -> Declaration<impl State<Cost = f64>> {
    declare!(f64: ; step in ..)
}

#[test]
fn bfs() {
    engine(BFS, declare!(u64: step = 1), |_| 1).on_each_table().on_a_large_graph();
}

#[test]
fn bfs_where_every_move_is_free() {
    engine(BFS, declare!(u32: free = 0), |_| 0).on_each_table().on_a_large_graph();
}

#[test]
fn bfs_with_a_fraction() {
    engine(BFS, declare!(f64: step = 0.1), |_| 0.1).on_each_table().on_a_table_that_turns_back();
}

#[test]
fn zero_one_bfs_with_constants() {
    engine(ZERO_ONE_BFS, declare!(u64: paid = 1 << 40, free = 0), |rng| rng.u64(0..=1) << 40)
        .on_each_table()
        .on_a_table_that_turns_back()
        .on_a_large_graph();
}

#[test]
fn zero_one_bfs_with_a_range() {
    engine(ZERO_ONE_BFS, declare!(u32: ; step in 0..=1), |rng| rng.u32(0..=1))
        .on_each_table()
        .on_a_large_graph();
}

#[test]
fn cursors_with_eight_costs() {
    let declared = declare!(u64: a = 5, b = 0, c = 1, d = 2, e = 3, f = 1000, g = 7, h = 40_000);
    engine(CURSORS, declared, |rng| pick(rng, &[0, 1, 2, 3, 5, 7, 1000, 40_000])).on_each_table();
}

#[test]
fn cursors_with_fractions() {
    // The greatest swallows the others in a sum, which makes them free in effect.
    let declared = declare!(f64: a = 0.1, b = 0.3, c = 0.0, d = 1e20);
    engine(CURSORS, declared, |rng| pick(rng, &[0.0, 0.1, 0.1, 0.3, 0.3, 1e20]))
        .on_each_table()
        .on_a_table_that_turns_back()
        .on_a_large_graph();
}

#[test]
fn buckets() {
    let declared = declare!(u32: free = 0, dearest = 127; step in 1..127);
    engine(BUCKETS, declared, |rng| pick(rng, &[0, 0, 1, 2, 3, 63, 64, 126, 127]))
        .on_each_table()
        .on_a_large_graph();
}

#[test]
fn radix_heap_with_integers() {
    engine(RADIX_HEAP, any_integer(), |rng| rng.u64(..4) << pick(rng, &[0, 1, 9, 40]))
        .on_each_table()
        .on_a_table_that_turns_back()
        .on_a_large_graph();
}

#[test]
fn radix_heap_with_fractions() {
    let cost = |rng: &mut Rng| rng.f64() * pick(rng, &[0.0, 1e-310, 1.0, 1.0, 1e20]);
    engine(RADIX_HEAP, any_fraction(), cost).on_each_table().on_a_table_that_turns_back();
}

#[test]
fn states_that_are_never_numbered() {
    let declared = declare!(#[search(hashed)] u64: ; step in 0..=128);
    let engine = engine(RADIX_HEAP, declared, |rng| rng.u64(0..=128));
    assert_eq!(engine.tables(20, 300, None, u64::MAX), [(HASHED, HASHED)].into());
}

#[test]
fn cells_widen_at_each_boundary() {
    let declared = any_integer();
    for bits in [7, 15, 31, 63] {
        let boundary = 1 << bits;
        let mut costs = BTreeSet::new();
        for mut rng in seeds(20) {
            let cost = |rng: &mut Rng| pick(rng, &[0, 1, boundary / 2 - 1, boundary / 2]);
            let graph = Graph::random(&mut rng, 21, cost);
            let case = declared(&graph);
            assert_eq!(case.check(&mut rng).table, FLAT);
            costs.extend(case.least.into_iter().flatten());
        }
        assert!(costs.is_superset(&[boundary - 1, boundary, boundary + 1].into()));
    }
}

#[test]
fn sums_that_overflow() {
    /// Three of these are the greatest cost, which is a legal distance.
    const THIRD: u32 = u32::MAX / 3;

    fn check<S: State>(engine: &Engine<S>) {
        let mut endings = BTreeSet::new();
        for mut rng in seeds(40) {
            let nodes = rng.usize(5..40);
            let graph = Graph {
                bounds: pick(&mut rng, &[nodes, HASHED_BOUNDS]),
                ..Graph::random(&mut rng, nodes, engine.cost)
            };
            engine.check(&mut rng, &graph, u64::MAX);
            endings.insert((engine.declared)(&graph).ending().is_ok());
        }
        assert_eq!(endings, [false, true].into());
    }

    check(&engine(BFS, declare!(u32: step = THIRD), |_| THIRD));
    check(&engine(ZERO_ONE_BFS, declare!(u32: a = 0, b = THIRD), |rng| {
        pick(rng, &[0, THIRD, THIRD])
    }));
    let three = |rng: &mut Rng| pick(rng, &[1, THIRD, 2 * THIRD]);
    check(&engine(CURSORS, declare!(u32: a = 1, b = THIRD, c = 2 * THIRD), three));
    check(&engine(RADIX_HEAP, declare!(u32: ; step in ..), three));
    check(&engine(RADIX_HEAP, any_fraction(), |rng| rng.f64() * f64::MAX));
}
