//! `backward()`, against a search from every node.

use search_core::prelude::*;

use crate::oracle::{Declaration, Graph, State, declare, pick, seeds};
use crate::support::*;

fn check<S: State>(declared: Declaration<S>, costs: &[S::Cost], is_reversible: bool) {
    for mut rng in seeds(100) {
        let nodes = rng.usize(1..30);
        let graph = Graph::random(&mut rng, nodes, |rng| pick(rng, costs));
        let graph = if is_reversible { graph.with_reverse_edges() } else { graph };
        let mut case = declared(&graph);
        if rng.bool() {
            case.price_starts(&mut rng);
        }
        if rng.bool() {
            case.limit_cost(&mut rng);
        }
        let to_go = |node: usize| {
            let least = graph.least_costs(&[node]);
            let reached = case.starts.iter().filter(|it| graph.admits(node) || it.0 == node);
            let costs = reached.filter_map(|&(goal, own)| Some(least[goal]? + own));
            let best = costs.reduce(|a, b| if b < a { b } else { a });
            best.filter(|&cost| case.max_cost.is_none_or(|max| cost <= max))
        };

        let distances = case.search().backward().distances().unwrap();
        let field = case.search().backward().flow_field().unwrap();
        assert_eq!(distances.len(), (0..nodes).filter_map(to_go).count());
        for (node, state) in case.states.iter().enumerate() {
            assert_eq!([distances.get(state), field.cost(state)], [to_go(node); 2]);
            let way = std::iter::successors(Some(*state), |it| field.next(it)).take(nodes + 1);
            let way: Vec<_> = way.map(|state| case.node(&state)).collect();
            assert!(way.len() <= nodes, "it goes round in circles");
            let step = |pair: &[usize]| {
                let edges = graph.edges[pair[0]]
                    .iter()
                    .filter(|it| it.to == pair[1] && graph.admits(it.to));
                edges.map(|it| it.cost).reduce(|a, b| if b < a { b } else { a }).unwrap()
            };
            let own = |_| case.start_cost(way[way.len() - 1]);
            assert_eq!(
                to_go(node).map(own).map(|own| way.windows(2).map(step).fold(own, |a, b| a + b)),
                to_go(node)
            );
        }
    }
}

#[test]
fn the_way_to_a_destination_is_not_the_way_from_it() {
    check(declare!(i64: free = 0, paid = 2), &[0, 2, 2], false);
    check(declare!(#[search(hashed)] f32: ; step in ..), &[0.0, 0.25, 3.0], false);
    check(declare!(u32, reversible: ; step in 0..=9), &[0, 1, 9], true);
}

#[test]
fn reversing_keeps_to_the_limits() {
    let mut graph = Graph::random(&mut fastrand::Rng::with_seed(0), 20, |_| 1_u32);
    let declared = declare!(u32: step = 1);
    let error = |graph: &Graph<u32>| {
        brief(declared(graph).search().max_states(5).backward().distances()).err()
    };
    assert_eq!(error(&graph), Some("StateLimit".into()));
    graph.bounds = usize::MAX;
    assert_eq!(error(&graph), Some("MemoryLimit".into()));
}
