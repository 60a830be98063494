//! Prepared networks, against a slow search from every node.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::Duration;

use fastrand::Rng;
use search_core::prelude::*;
use search_core::private::prepare_within;
use search_core::{Bottleneck, Network, Node};

use crate::oracle::{Case, Declaration, Graph, State, declare, pick, seeds};
use crate::support::*;

/// From nothing contracted, through a part, to all.
const BUDGETS: [u64; 5] = [0, 1, 4, 20, 100_000];

fn check_trips_from<S: State>(case: &mut Case<S>, network: &Network<S>, from: usize) {
    case.starts = vec![(from, S::Cost::default())];
    let (least, mut router) = (case.graph.least_costs(&[from]), network.router());
    for (to, &least) in least.iter().enumerate() {
        let (start, end) = (&case.states[from], &case.states[to]);
        assert_eq!(router.cost(start, end), Ok(least), "from {from} to {to}");
        let path = router.path_in(start, end, case.world).unwrap();
        let route = path.clone().map(|path| (path.cost(), path.into_states()));
        assert!(route.iter().all(|(_, it)| it.len() == HashSet::<&S>::from_iter(it).len()));
        assert_eq!(router.route(start, end).unwrap(), route);
        assert_eq!(case.cost_of(path, &[to]), least);
    }
}

fn check<S: State>(declared: Declaration<S>, costs: &[&[S::Cost]]) {
    for mut rng in seeds(80) {
        let (nodes, costs) = (rng.usize(1..80), pick(&mut rng, costs));
        let mut graph = Graph::random(&mut rng, nodes, |rng| pick(rng, costs));
        if rng.bool() {
            graph = graph.with_reverse_edges();
        }
        if rng.bool() {
            graph.starts = (0..nodes).filter(|&node| graph.admits(node)).collect();
        }
        let mut case = declared(&graph);
        let network = prepare_within(case.search(), pick(&mut rng, &BUDGETS)).unwrap();
        assert_eq!(network.len(), case.reached());
        for from in (0..6).map(|_| rng.usize(..nodes)) {
            if case.least[from].is_some() {
                check_trips_from(&mut case, &network, from);
            } else {
                let outside = &case.states[from];
                assert_eq!(
                    brief(network.router().cost(outside, outside)),
                    fails("InvalidArgument")
                );
            }
        }
    }
}

#[test]
fn every_trip_has_the_answer_of_a_plain_search() {
    let large: &[u64] = &[1, 3 << 33, 5 << 34];
    let inexact_as_floats: &[u64] = &[1, 2, (1 << 55) + 1];
    let closed_roads: &[u64] = &[0, 1, 2, 3, 5, 8, 1 << 55, (1 << 55) + 1, 3 << 55];
    let costs = [&[1][..], &[0, 0, 1], &[0, 1, 2, 9, 40], large, inexact_as_floats, closed_roads];
    check(declare!(u64: ; step in ..), &costs);
    check(declare!(#[search(hashed)] f32: ; step in ..), &[&[0.0, 0.25, 3.0], &[0.5, 0.75]]);
}

/// A square of cells that are joined to their eight neighbours, less a fifth of them.
fn field(rng: &mut Rng, side: usize, lengths: &[f64]) -> search_core::Graph<f64> {
    let is_open: Vec<_> = (0..side * side).map(|_| rng.u8(..5) > 0).collect();
    let cells = (0..side * (side - 1) - 1).filter(|&at| is_open[at]);
    let edges = cells.flat_map(|at| [1, side - 1, side, side + 1].map(|by| (at, at + by)));
    let edges = edges.filter(|&(_, to)| is_open[to]).map(|(a, b)| (a, b, pick(rng, lengths)));
    search_core::Graph::undirected(side * side, edges).unwrap()
}

fn everywhere<W: search_core::Weight>(graph: &search_core::Graph<W>) -> Search<'_, '_, Node<W>> {
    Search::new_in((0..graph.len()).map(|index| graph.node(index)), graph)
}

#[test]
fn float_costs_are_right_within_rounding_however_they_differ_in_size() {
    let lengths: [&[f64]; 5] = [
        &[1.0, 2.0_f64.sqrt()],
        &[0.1, 0.2, 0.3],
        &[1e-20, 3e-20, 1.0],
        &[0.0, 1e-300, 1e300],
        &[1.0, 2.0, 1e306],
    ];
    for mut rng in seeds(40) {
        let lengths = pick(&mut rng, &lengths);
        let graph = field(&mut rng, 14, lengths);
        let network = prepare_within(everywhere(&graph), pick(&mut rng, &BUDGETS)).unwrap();
        let (mut router, from) = (network.router(), graph.node(rng.usize(..graph.len())));
        let distances = graph.search(from.index()).distances().unwrap();
        for to in (0..graph.len()).map(|index| graph.node(index)) {
            let cost = router.path_in(&from, &to, &graph).unwrap().map(|path| path.cost());
            assert_eq!(cost.is_some(), distances.get(&to).is_some());
            let error = |(ours, least): (f64, f64)| (ours - least).abs() - least * 1e-12;
            assert!(cost.zip(distances.get(&to)).map_or(0.0, error) <= 0.0);
        }
    }
}

#[test]
fn threads_share_a_network_that_is_the_same_on_every_run() {
    let graph = field(&mut Rng::with_seed(1), 20, &[1.0, 2.0]);
    let routes = |network: &Network<Node<f64>>| -> Vec<_> {
        let mut router = network.router();
        (0..400).map(|at| router.route(&graph.node(at), &graph.node(399 - at)).unwrap()).collect()
    };
    let network = everywhere(&graph).prepare().unwrap();
    let expected = routes(&everywhere(&graph).prepare().unwrap());
    assert!(expected.iter().flatten().count() > 100);
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| assert_eq!(routes(&network), expected));
        }
    });
}

#[test]
fn graphs_that_contract_badly_are_prepared_all_the_same() {
    let weight = |a: usize, b: usize| (1 + (a * 7 + b * 13) % 50) as u64;
    let complete = (0..150).flat_map(|a| (0..150).map(move |b| (a, b, weight(a, b))));
    let star = (1..5000).map(|leaf| (0, leaf, weight(0, leaf)));
    let graphs =
        [search_core::Graph::directed(150, complete), search_core::Graph::undirected(5000, star)];
    for graph in graphs.map(Result::unwrap) {
        let (network, distances) =
            (graph.search(0).prepare().unwrap(), graph.search(9).distances());
        let mut router = network.router();
        for (to, cost) in distances.unwrap().iter().take(150) {
            assert_eq!(router.cost(&graph.node(9), &to), Ok(Some(cost)));
        }
    }
}

#[test]
fn a_changed_world_is_noticed_on_the_route_alone() {
    let graph =
        |first, last| search_core::Graph::directed(4, [first, (1, 2, 1_u64), last]).unwrap();
    let before = graph((0, 1, 1), (2, 3, 1));
    let network = before.search(0).prepare().unwrap();
    let cost = |world: &_| {
        let path = network.router().path_in(&before.node(0), &before.node(2), world);
        brief(path).map(|path| path.map(|it| it.cost()))
    };
    assert_eq!(cost(&graph((0, 1, 1), (3, 2, 9))), Ok(Some(2)));
    let empty = search_core::Graph::directed(0, []).unwrap();
    for changed in [
        graph((0, 1, 2), (2, 3, 1)),
        graph((0, 1, 0), (2, 3, 1)),
        graph((1, 0, 1), (2, 3, 1)),
        empty,
    ] {
        assert_eq!(cost(&changed), fails("InconsistentMoves"));
    }
}

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Mile(#[within(0..=9)] u8);

#[moves(cost_type = u32)]
impl Mile {
    #[step(cost = u32::MAX / 3)]
    fn on(self) -> Self {
        Self(self.0 + 1)
    }
}

#[test]
fn a_trip_that_overflows_is_an_error_and_the_others_are_not() {
    let network = Mile(0).search().prepare().unwrap();
    let costs = [3, 4, 99].map(|to| brief(network.router().cost(&Mile(0), &Mile(to))));
    assert_eq!(costs, [Ok(Some(u32::MAX)), fails("CostOverflow"), Ok(None)]);
    assert!(Search::<Mile>::new([]).prepare().unwrap().is_empty());
}

#[test]
fn the_limits_apply_to_preparing() {
    let graph = field(&mut Rng::with_seed(2), 30, &[1.0]);
    let error = |search: Search<_>| brief(search.prepare()).unwrap_err();
    assert_eq!(error(everywhere(&graph).max_states(899)), "StateLimit");
    assert_eq!(error(everywhere(&graph).max_memory(200_000)), "MemoryLimit");
    assert_eq!(error(everywhere(&graph).timeout(Duration::ZERO)), "TimedOut");
    let until_contracting = everywhere(&graph).max_states(900).on_progress(|so_far| {
        if so_far.strategy.starts_with("contracting") {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    assert_eq!(error(until_contracting), "Cancelled");
}

#[test]
fn what_a_network_cannot_hold_is_refused_by_name() {
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    struct Timed(bool);

    #[moves]
    impl Timed {
        #[step(cost = 0..)]
        fn wait(self, #[elapsed] now: u64) -> (Self, u64) {
            (Self(!self.0), now % 2)
        }
    }

    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    struct Steep(bool);

    #[moves(cost_type = Bottleneck<u32>)]
    impl Steep {
        #[step(cost = ..)]
        fn climb(self) -> (Self, Bottleneck<u32>) {
            (Self(!self.0), Bottleneck(3))
        }
    }

    let signed = search_core::Graph::directed(2, [(0, 1, -1_i64)]).unwrap();
    for (error, cause) in [
        (Mile(0).search().max_cost(5).prepare().unwrap_err(), "max_cost"),
        (Search::with_costs([(Mile(0), 1)]).prepare().unwrap_err(), "starts that have costs"),
        (Timed(true).search().prepare().unwrap_err(), "#[elapsed]"),
        (Steep(true).search().prepare().unwrap_err(), "CustomCost"),
        (signed.search(0).prepare().unwrap_err(), "negative cost"),
    ] {
        assert_mentions(&error, &["`prepare()`", cause]);
    }
}
