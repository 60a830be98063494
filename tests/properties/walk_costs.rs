//! `walk_costs()`, against `walks()` and a loop that pops each node many times.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Duration;

use search_core::Graph;

use crate::oracle::{pick, seeds};
use crate::support::*;

type Edge = (usize, usize, u64);

/// The costs of the first `count` walks from node 0, in sums too wide to overflow.
fn by_popping(nodes: usize, edges: &[Edge], goal: usize, count: usize) -> Vec<u128> {
    let (mut popped, mut heap) = (vec![vec![]; nodes], BinaryHeap::from([Reverse((0, 0))]));
    while let Some(Reverse((cost, at))) = heap.pop() {
        if popped[at].len() < count {
            popped[at].push(cost);
            let leaving = edges.iter().filter(|edge| edge.0 == at);
            heap.extend(leaving.map(|&(_, to, step)| Reverse((cost + u128::from(step), to))));
        }
    }
    popped.swap_remove(goal)
}

fn random_edges(rng: &mut fastrand::Rng, nodes: usize, costs: &[u64]) -> Vec<Edge> {
    let count = rng.usize(..3 * nodes);
    (0..count).map(|_| (rng.usize(..nodes), rng.usize(..nodes), pick(rng, costs))).collect()
}

#[test]
fn whole_costs_are_exact_until_they_overflow() {
    let mut overflows = 0;
    for mut rng in seeds(400) {
        let (nodes, most) = (rng.usize(1..16), u64::MAX);
        let costs = pick(&mut rng, &[[0, 0, 1, 2], [1, 5, 17, 90], [3, most / 3, most - 3, most]]);
        let (edges, goal) = (random_edges(&mut rng, nodes, &costs), rng.usize(..nodes));
        let mut expected = vec![];
        for cost in by_popping(nodes, &edges, goal, 50) {
            expected.push(u64::try_from(cost).or(fails("CostOverflow")));
            if cost > u128::from(most) {
                overflows += 1;
                break;
            }
        }
        let graph = Graph::directed(nodes, edges).unwrap();
        let query = || graph.search(0).to(graph.node(goal));
        assert_eq!(query().walk_costs().take(50).map(brief).collect::<Vec<_>>(), expected);
        let of_walks = query().walks().map(|walk| Ok(walk?.cost()));
        assert!(query().walk_costs().take(50).eq(of_walks.take(50)));
    }
    assert!(overflows > 20, "{overflows}");
}

#[test]
#[allow(clippy::cast_precision_loss)]
fn float_costs_are_sorted_and_within_rounding() {
    for mut rng in seeds(300) {
        let nodes = rng.usize(1..16);
        let edges = random_edges(&mut rng, nodes, &[0, 1, 2, 3, 7, 1 << 60]);
        let goal = rng.usize(..nodes);
        let tenths = edges.iter().map(|&(from, to, cost)| (from, to, cost as f64 / 10.0));
        let graph = Graph::directed(nodes, tenths).unwrap();
        let costs = graph.search(0).to(graph.node(goal)).walk_costs().take(50);
        let costs: Vec<_> = costs.map(Result::unwrap).collect();
        let exact = by_popping(nodes, &edges, goal, 50);
        assert!(costs.is_sorted() && costs.len() == exact.len(), "{costs:?}");
        for (cost, exact) in costs.into_iter().zip(exact) {
            assert!((cost * 10.0 - exact as f64).abs() <= cost * 1e-12, "{cost} for {exact}");
        }
    }
}

/// The last of these walks has 400 million steps, which would not fit the limit.
#[test]
fn long_walks_are_not_built() {
    let nodes = 20_000_u32;
    let ring = || (0..nodes as usize).map(|at| (at, (at + 1) % nodes as usize));
    let laps = || (0..nodes).map(|lap| 1 + lap * nodes);

    let graph = Graph::directed(nodes as usize, ring().map(|(a, b)| (a, b, 1_u64))).unwrap();
    let costs = graph.search(0).max_memory(8 << 20).to(graph.node(1)).walk_costs();
    assert!(costs.take(nodes as usize).eq(laps().map(|cost| Ok(cost.into()))));

    let graph = Graph::directed(nodes as usize, ring().map(|(a, b)| (a, b, 1.0_f64))).unwrap();
    let costs = graph.search(0).max_memory(8 << 20).to(graph.node(1)).walk_costs();
    assert!(costs.take(nodes as usize).eq(laps().map(|cost| Ok(cost.into()))));
}

#[test]
fn a_limit_or_a_refusal_is_the_last_item() {
    let graph = Graph::directed(2, [(0, 0, 1_u64), (0, 0, 1), (0, 1, 1)]).unwrap();
    let last = |search: search_core::Search<'_, '_, _>| {
        search.to(graph.node(1)).walk_costs().last().map(brief)
    };
    assert_eq!(last(graph.search(0).max_cost(4)), Some(Ok(4)));
    assert_eq!(last(graph.search(0).max_states(1)), Some(fails("StateLimit")));
    assert_eq!(last(graph.search(0).max_memory(1 << 16)), Some(fails("MemoryLimit")));
    assert_eq!(last(graph.search(0).timeout(Duration::from_millis(2))), Some(fails("TimedOut")));

    let signed = Graph::directed(2, [(0, 1, -1_i64)]).unwrap();
    let mut costs = signed.search(0).to(signed.node(1)).walk_costs();
    assert_mentions(&costs.next().unwrap().unwrap_err(), &["`walk_costs()`", "negative"]);
    assert_eq!(costs.next(), None);

    let huge = Graph::directed(1, [(0, 0, f64::MAX)]).unwrap();
    let costs = huge.search(0).to(huge.node(0)).walk_costs().map(brief);
    assert_eq!(costs.collect::<Vec<_>>(), [Ok(0.0), Ok(f64::MAX), fails("CostOverflow")]);
}
