//! Every engine, on every kind of table, against Bellman-Ford on random graphs.

use std::collections::BTreeSet;

use fastrand::Rng;
use search_core::prelude::*;
use search_core::private::kernels_run;

use crate::oracle::{Declaration, Edge, Graph, State, declare, pick, seeds};
use crate::support::report::{
    self, BFS, CELL_LIMITS, DIJKSTRA, FLAT, HASHED, HASHED_BOUNDS, NARROW_BOUNDS, ZERO_ONE_BFS,
};

/// Makes the graphs for one declaration, whose costs must select the engine `name`.
struct Engine<S: State> {
    name: &'static str,
    declared: Declaration<S>,
    cost: fn(&mut Rng) -> S::Cost,
}

fn engine<S: State>(
    name: &'static str,
    declared: Declaration<S>,
    cost: fn(&mut Rng) -> S::Cost,
) -> Engine<S> {
    Engine { name, declared, cost }
}

/// The tables that searches began and ended with.
type Tables = BTreeSet<(&'static str, &'static str)>;

impl<S: State> Engine<S> {
    /// Checks one graph, with and without `max_cost` and costs at the starts.
    fn check(&self, rng: &mut Rng, graph: &Graph<S::Cost>, max_memory: u64) -> Tables {
        let mut case = (self.declared)(graph);
        case.max_memory = max_memory;
        let (first, last) = (report::first(case.search()), case.check(rng));
        assert_eq!(last.engine, self.name);
        case.limit_cost(rng);
        case.check(rng);
        // Those tables are tight without the list of starts.
        if max_memory == u64::MAX {
            case.price_starts(rng);
            case.check(rng);
            case.limit_cost(rng);
            case.check(rng);
        }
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

    /// A cache or a limit can change the table, and must not change how ties are broken.
    fn breaks_ties_alike_on_each_table(&self) {
        for mut rng in seeds(20) {
            let graph = Graph::random(&mut rng, 60, self.cost);
            let [flat, hashed] = [60, HASHED_BOUNDS].map(|bounds| {
                let graph = Graph { bounds, ..graph.clone() };
                let case = (self.declared)(&graph);
                let tree = case.search().path_tree().unwrap();
                let states = case.search().nearest_first().map(|it| it.unwrap().0);
                states.map(|state| (state, tree.parent(&state))).collect::<Vec<_>>()
            });
            assert_eq!(flat, hashed);
        }
    }

    fn on_each_table(&self) -> &Self {
        self.breaks_ties_alike_on_each_table();
        assert_eq!(self.tables(30, 30, None, u64::MAX), [(FLAT, FLAT)].into());
        assert_eq!(self.tables(15, 30, Some(HASHED_BOUNDS), u64::MAX), [(HASHED, HASHED)].into());
        assert!(
            self.tables(5, 600, Some(report::GROWING_BOUNDS), u64::MAX).contains(&(HASHED, FLAT))
        );
        self
    }

    /// For costs that need cells of eight bytes, which are too many for this much memory.
    fn on_a_tight_table(&self) -> &Self {
        let tables = self.tables(15, 30, Some(NARROW_BOUNDS), report::TIGHT_MEMORY);
        assert_eq!(tables, [(HASHED, HASHED)].into());
        self
    }

    /// Checks a graph with short cuts and wide layers, and gives the kernels that have run.
    fn kernels(&self, nodes: usize, bounds: usize) -> Vec<&'static str> {
        let rng = &mut Rng::with_seed(0);
        let mut graph = Graph { bounds, ..Graph::random(rng, nodes, self.cost) };
        for edges in &mut graph.edges {
            edges.push(Edge::new(rng.usize(..nodes), (self.cost)(rng)));
        }
        graph.starts = (0..4).collect();
        kernels_run();
        (self.declared)(&graph).check(rng);
        kernels_run().into_iter().collect()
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

/// Tests share these declarations, because each one compiles its own engines.
fn unit_steps() -> Declaration<impl State<Cost = u64>> {
    declare!(u64: step = 1)
}

fn small_integers() -> Declaration<impl State<Cost = u64>> {
    declare!(u64: free = 0, dearest = 127; step in 1..127)
}

fn any_integer() -> Declaration<impl State<Cost = u64>> {
    declare!(u64: ; step in ..)
}

fn any_fraction() -> Declaration<impl State<Cost = f64>> {
    declare!(f64: ; step in ..)
}

#[test]
fn bfs() {
    engine(BFS, unit_steps(), |_| 1).on_each_table().on_a_large_graph();
}

#[test]
fn bfs_whose_starts_fall_between_its_layers() {
    let engine = engine(BFS, declare!(i64: step = 4), |_| 4);
    engine.on_each_table();
    for mut rng in seeds(100) {
        let mut graph = Graph::random(&mut rng, 60, |_| 4);
        graph.starts = (0..12).map(|_| rng.usize(..60)).collect();
        graph.bounds = pick(&mut rng, &[60, 60, HASHED_BOUNDS]);
        engine.check(&mut rng, &graph, u64::MAX);
    }
}

#[test]
fn bfs_where_every_move_is_free() {
    engine(BFS, declare!(u32: free = 0), |_| 0).on_each_table().on_a_large_graph();
}

#[test]
fn bfs_with_a_fraction() {
    engine(BFS, declare!(f32: step = 0.1), |_| 0.1).on_each_table();
}

#[test]
fn zero_one_bfs_with_constants() {
    engine(ZERO_ONE_BFS, declare!(u64: paid = 1 << 40, free = 0), |rng| rng.u64(0..=1) << 40)
        .on_each_table()
        .on_a_tight_table()
        .on_a_large_graph();
}

#[test]
fn zero_one_bfs_with_a_range() {
    engine(ZERO_ONE_BFS, declare!(i64: ; step in 0..=1), |rng| rng.i64(0..=1))
        .on_each_table()
        .on_a_large_graph();
}

#[test]
fn dijkstra_with_eight_constants() {
    let declared = declare!(i64: a = 5, b = 0, c = 1, d = 2, e = 3, f = 1000, g = 7, h = 40_000);
    engine(DIJKSTRA, declared, |rng| pick(rng, &[0, 1, 2, 3, 5, 7, 1000, 40_000])).on_each_table();
}

#[test]
fn dijkstra_with_constant_fractions() {
    // The greatest swallows the others in a sum, which makes them free in effect.
    let declared = declare!(f64: a = 0.1, b = 0.3, c = 0.0, d = 1e20);
    engine(DIJKSTRA, declared, |rng| pick(rng, &[0.0, 0.1, 0.1, 0.3, 0.3, 1e20]))
        .on_each_table()
        .on_a_large_graph();
}

#[test]
fn dijkstra_with_small_costs() {
    engine(DIJKSTRA, small_integers(), |rng| pick(rng, &[0, 0, 1, 2, 3, 63, 64, 126, 127]))
        .on_each_table()
        .on_a_large_graph();
}

#[test]
fn dijkstra_with_any_integer() {
    engine(DIJKSTRA, any_integer(), |rng| rng.u64(..4) << pick(rng, &[0, 1, 9, 40]))
        .on_each_table()
        .on_a_tight_table()
        .on_a_large_graph();
}

#[test]
fn dijkstra_with_any_fraction() {
    let cost = |rng: &mut Rng| rng.f64() * pick(rng, &[0.0, 1e-310, 1.0, 1.0, 1e20]);
    engine(DIJKSTRA, any_fraction(), cost).on_each_table();
}

#[test]
fn each_kernel_runs_and_changes_no_answer() {
    let bfs = engine(BFS, unit_steps(), |_| 1);
    assert_eq!(bfs.kernels(50, 50), ["tiny"]);
    assert_eq!(bfs.kernels(20_000, 20_000), ["branchless", "look-ahead in a list"]);
    assert_eq!(bfs.kernels(20_000, HASHED_BOUNDS), ["batched"]);
    let dijkstra = engine(DIJKSTRA, any_integer(), |rng| rng.u64(..1 << 30));
    assert_eq!(dijkstra.kernels(50, 50), ["tiny"]);
    assert_eq!(dijkstra.kernels(20_000, 20_000), ["look-ahead in a queue"]);
}

#[test]
fn states_that_are_never_numbered() {
    let declared = declare!(#[search(hashed)] u64: ; step in 0..=128);
    let engine = engine(DIJKSTRA, declared, |rng| rng.u64(0..=128));
    assert_eq!(engine.tables(20, 300, None, u64::MAX), [(HASHED, HASHED)].into());
}

#[test]
fn cells_widen_at_each_boundary() {
    /// Checks a two-way chain that nears `limit` in strides, and passes it in steps of 1. Says
    /// which table it ends with.
    fn cross<S: State<Cost = u64>>(
        declared: Declaration<S>,
        limit: u64,
        stride: u64,
    ) -> &'static str {
        let costs = (0..).scan(0, |sum: &mut u64, _| {
            let cost = (limit - 2).saturating_sub(*sum).clamp(1, stride);
            *sum = sum.checked_add(cost).filter(|&sum| sum <= limit.saturating_add(5))?;
            Some(cost)
        });
        let mut edges: Vec<_> = (1..).zip(costs).map(|(to, it)| vec![Edge::new(to, it)]).collect();
        edges.push(Vec::new());
        let (valid, bounds) = (vec![true; edges.len()], NARROW_BOUNDS.max(edges.len()));
        let graph = Graph { edges, valid, starts: vec![0], bounds }.with_reverse_edges();
        declared(&graph).check(&mut Rng::with_seed(0)).table
    }

    let [one, two, four, eight] = CELL_LIMITS;
    assert_eq!(cross(unit_steps(), one, 1), FLAT);
    assert_eq!(cross(unit_steps(), two, 1), FLAT);
    assert_eq!(cross(small_integers(), two, 127), FLAT);
    assert_eq!(cross(any_integer(), four, four / 50), FLAT);
    assert_eq!(cross(any_integer(), eight, eight / 50), FLAT);
}

#[test]
fn cells_widen_while_other_states_wait() {
    let limit = CELL_LIMITS[2] + 1;
    let mut costs = BTreeSet::new();
    for mut rng in seeds(40) {
        let cost = |rng: &mut Rng| pick(rng, &[0, 1, limit / 2, limit / 2 + 1]);
        let graph = Graph { bounds: NARROW_BOUNDS, ..Graph::random(&mut rng, 21, cost) };
        let case = any_integer()(&graph);
        case.check(&mut rng);
        costs.extend(case.least.into_iter().flatten());
    }
    assert!(costs.is_superset(&[limit - 1, limit, limit + 1].into()));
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
    check(&engine(DIJKSTRA, declare!(u32: a = 1, b = THIRD, c = 2 * THIRD), three));
    check(&engine(DIJKSTRA, declare!(u32: ; step in ..), three));
    check(&engine(DIJKSTRA, any_fraction(), |rng| rng.f64() * f64::MAX));
}
