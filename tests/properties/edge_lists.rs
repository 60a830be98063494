//! `Graph`, searched as it is and as the world of a declaration.

use std::time::Duration;

use search_core::prelude::*;
use search_core::{Edge, Graph, GraphError, Node, Weight};

use crate::oracle::{self, seeds};
use crate::support::*;

#[test]
fn the_weight_picks_the_algorithm() {
    use Algorithm::{BellmanFord, Bfs, Dijkstra, ZeroOneBfs};
    assert_eq!([Node::<()>::ALGORITHM, Node::<bool>::ALGORITHM], [Bfs, ZeroOneBfs]);
    assert_eq!([Node::<u32>::ALGORITHM, Node::<u64>::ALGORITHM], [Dijkstra; 2]);
    assert_eq!([Node::<usize>::ALGORITHM, Node::<f64>::ALGORITHM], [Dijkstra; 2]);
    assert_eq!(Node::<i64>::ALGORITHM, BellmanFord);
}

#[test]
fn a_tree_of_paths_names_the_edges_of_the_input() {
    fn check<W: Weight>(weight: fn(u64) -> (W, u64))
    where
        Node<W>: for<'w> Moves<Cost = u64, Move = Edge, World<'w> = Graph<W>>,
    {
        for mut rng in seeds(40) {
            let (nodes, is_directed) = (rng.usize(1..30), rng.bool());
            // Node 0 is a hub, whose arcs are looked up and not scanned.
            let mut end = || if rng.bool() { 0 } else { rng.usize(..nodes) };
            let edges: Vec<_> = (0..120).map(|it| (end(), end(), weight(it * 7 % 5))).collect();
            let mut lists = vec![Vec::new(); nodes];
            for &(a, b, (_, cost)) in &edges {
                lists[a].push(oracle::Edge::new(b, cost));
                lists[b].extend((!is_directed && a != b).then_some(oracle::Edge::new(a, cost)));
            }
            let plain = oracle::Graph {
                edges: lists,
                valid: vec![true; nodes],
                starts: vec![0],
                bounds: 0,
            };

            let input = edges.iter().map(|&(a, b, (weight, _))| (a, b, weight));
            let graph = if is_directed {
                Graph::directed(nodes, input)
            } else {
                Graph::undirected(nodes, input)
            };
            let graph = graph.unwrap();
            let tree = graph.search(0).path_tree().unwrap();
            for (index, least) in plain.least_costs(&[0]).into_iter().enumerate() {
                assert!(
                    graph.arcs(index).map(|it| it.0).eq(plain.edges[index].iter().map(|it| it.to))
                );
                let node = graph.node(index);
                assert_eq!(tree.cost(&node), least);
                let Some(step) = tree.step_to(&node).unwrap() else { continue };
                let (parent, (a, b, (_, cost))) = (tree.parent(&node).unwrap(), edges[step.via.0]);
                assert!(
                    [a, b] == [parent.index(), index]
                        || (!is_directed && [b, a] == [parent.index(), index])
                );
                assert_eq!(tree.cost(&parent).map(|it| it + cost), least);
            }
        }
    }
    check(|_| ((), 1));
    check(|cost| (cost > 1, u64::from(cost > 1)));
    check(|cost| (cost, cost));
}

#[test]
fn every_parent_of_a_chain_and_every_path_of_a_star_take_linear_time() {
    const NODES: usize = 200_000;
    let chain = Graph::directed(NODES, (1..NODES).map(|to| (to - 1, to, ()))).unwrap();
    let star = Graph::directed(NODES, (1..NODES).map(|to| (0, to, ()))).unwrap();
    let [along, across] = [&chain, &star].map(|graph| graph.search(0).path_tree().unwrap());
    for index in 1..NODES {
        assert_eq!(along.parent(&chain.node(index)), Some(chain.node(index - 1)));
        assert_eq!(
            across.step_to(&star.node(index)).unwrap().map(|it| it.via),
            Some(Edge(index - 1))
        );
        let path = across.path_to(&star.node(index)).unwrap().unwrap();
        assert!(path.moves().eq([&Edge(index - 1)]));
    }
}

#[test]
fn bad_edges_and_nodes_are_named() {
    let message = |end| Graph::undirected(3, [(0, 1, ()), (end, 2, ())]).unwrap_err().to_string();
    assert_mentions(&message(3), &["edge 1", "end 3", "0..3", "from 1"]);
    assert!(!message(4).contains("from 1"));
    assert!(matches!(Graph::<()>::directed(usize::MAX, []), Err(GraphError::TooLarge { .. })));
    let endless = std::iter::repeat((0, 0, ()));
    assert!(matches!(Graph::directed(1, endless), Err(GraphError::TooLarge { .. })));

    let graph = Graph::directed(2, [(0, 1, -1.0)]).unwrap();
    assert_eq!(graph.node(usize::MAX).index(), usize::MAX);
    assert_eq!(graph.arcs(2).len() + graph.arcs(usize::MAX).len(), 0);
    assert_eq!(brief(graph.search(2).to(graph.node(0)).cost()), fails("StartOutOfBounds"));
    assert_eq!(graph.search(1).to(graph.node(2)).cost(), Ok(None));
    assert_eq!(brief(graph.search(0).to(graph.node(1)).cost()), fails("InvalidCost"));
    let nan = Search::with_costs_in([(graph.node(1), f64::NAN)], &graph);
    assert_eq!(brief(nan.to(graph.node(1)).cost()), fails("InvalidArgument"));
}

#[test]
fn the_gaps_between_starts_take_no_time() {
    let graph = Graph::directed(6, [(0, 1, ()), (2, 3, ()), (4, 5, ()), (3, 0, ())]).unwrap();
    let starts = [(0, 10), (2, 0), (4, 1 << 60)].map(|(index, cost)| (graph.node(index), cost));
    let search = || Search::with_costs_in(starts, &graph).timeout(Duration::from_secs(60));
    let tree = search().path_tree().unwrap();
    let costs = [2, 3, 0, 1, 1 << 60, (1 << 60) + 1].map(Some);
    assert_eq!([0, 1, 2, 3, 4, 5].map(|index| tree.cost(&graph.node(index))), costs);
    assert_eq!(tree.path_to(&graph.node(1)).unwrap().unwrap().start().index(), 2);
    assert_eq!(search().max_cost(99).path_tree().unwrap().cost(&graph.node(4)), None);
}

#[test]
fn a_negative_float_is_an_error_exactly_where_the_starts_reach_it() {
    let edges = [(0, 1, 2.5), (0, 2, 2.0), (1, 2, -1.5), (2, 3, -0.0)];
    let graph = Graph::directed(4, edges).unwrap();
    let priced = [(graph.node(2), 0.0), (graph.node(1), 3.0)];
    for error in [
        graph.search(0).to(graph.node(2)).cost().err(),
        graph.search(0).to(graph.node(0)).path().err(),
        graph.search(0).to(graph.node(9)).cost().err(),
        graph.search(0).max_cost(1.0).distances().err(),
        graph.search(0).negative_cycle().err(),
        Search::with_costs_in(priced, &graph).max_cost(2.0).distances().err(),
    ] {
        assert!(matches!(error, Some(SearchError::InvalidCost { .. })), "{error:?}");
        assert_mentions(&error.unwrap(), &["number 2", "node 1 to node 2", "-1.5", "`i64`"]);
    }
    assert_eq!(graph.search(2).max_states(2).to(graph.node(3)).cost(), Ok(Some(0.0)));
}

#[test]
fn errors_speak_to_a_user_who_declared_nothing() {
    let signed = Graph::directed(2, [(0, 1, -1_i64)]).unwrap();
    let dear = Graph::directed(3, [(0, 1, u64::MAX), (1, 2, 1)]).unwrap();
    let floats = Graph::directed(2, [(0, 1, f64::NAN)]).unwrap();
    for (error, advice) in [
        (signed.search(0).max_cost(3).distances().err(), "`u64` weights"),
        (signed.search(0).prepare().err(), "`u64` weights"),
        (dear.search(3).distances().err(), "numbered from 0"),
        (dear.search(0).distances().err(), "smaller costs"),
        (dear.search(0).max_states(1).distances().err(), "`max_states`"),
        (dear.search(0).max_memory(1).distances().err(), "`max_memory`"),
        (dear.search(0).parallel().distances().err(), "`()` weights"),
        (floats.search(0).distances().err(), "finite weight"),
    ] {
        let message = error.unwrap().to_string();
        assert_mentions(&message, &[advice]);
        assert!(!["#[", "declare", "cost_type"].iter().any(|it| message.contains(it)), "{message}");
    }
}

#[test]
fn a_changed_world_is_named_as_the_cause() {
    let [open, closed] = [1, 0].map(|to| Graph::directed(2, [(0, to, 1_u64)]).unwrap());
    let [from, to] = [0, 1].map(|index| open.node(index));
    let mut job = open.search(0).to(to).into_job().unwrap();
    assert!(job.advance(&open, 9).unwrap().is_ready());
    let network = open.search(0).prepare().unwrap();
    for (error, remedy) in [
        (job.advance(&closed, 9).unwrap_err(), "new job"),
        (network.router().path_in(&from, &to, &closed).unwrap_err(), "`prepare()` again"),
    ] {
        assert_mentions(&error, &["world has changed", remedy]);
        assert!(!error.to_string().contains("parameters"));
    }
}
