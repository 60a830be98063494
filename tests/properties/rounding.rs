//! Floats whose sums depend on their order, against every route summed from its start.

use search_core::prelude::*;
use search_core::{Graph, Path};

use crate::oracle::{pick, seeds};

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Graph<f64>)]
struct Town(#[within(world)] usize);

#[moves(cost_type = f64, reversible)]
impl Town {
    #[step(cost = ..)]
    fn drive(&self, roads: &Graph<f64>) -> Vec<(Self, f64)> {
        roads.arcs(self.0).map(|(to, length)| (Self(to), length)).collect()
    }
}

/// Adds the cost of each way from the end of `route` to node 1 that keeps `max`.
fn list(
    roads: &Graph<f64>,
    route: &[usize],
    [now, max]: [f64; 2],
    is_simple: bool,
    costs: &mut Vec<f64>,
) {
    let end = route[route.len() - 1];
    costs.extend((end == 1).then_some(now));
    for (to, length) in roads.arcs(end) {
        if now + length <= max && !(is_simple && (end == 1 || route.contains(&to))) {
            list(roads, &[route, &[to]].concat(), [now + length, max], is_simple, costs);
        }
    }
}

fn costs(paths: impl Iterator<Item = Result<Path<Town>, SearchError>>) -> Vec<f64> {
    paths.map(|path| path.unwrap().cost()).collect()
}

#[test]
fn lists_and_both_ends_agree_with_sums_from_the_start() {
    for mut rng in seeds(300) {
        // Each route from 0 to 1 has the same lengths in another order, and some roads cross.
        let mut lengths = [(); 4].map(|()| pick(&mut rng, &[0.1, 0.2, 0.3, 0.7]));
        let mut edges = Vec::new();
        for first in [2, 5, 8] {
            rng.shuffle(&mut lengths);
            let towns = [0, first, first + 1, first + 2, 1];
            edges.extend((0..4).map(|it| (towns[it], towns[it + 1], lengths[it])));
        }
        for _ in 0..rng.usize(..4) {
            edges.push((rng.usize(..11), rng.usize(..11), pick(&mut rng, &[0.3, 0.6, 0.7])));
        }
        let roads = Graph::undirected(11, edges).unwrap();
        let start = pick(&mut rng, &[0.0, 0.0, 0.1]);
        let search = || {
            if start == 0.0 {
                Town(0).search_in(&roads)
            } else {
                Search::with_costs_in([(Town(0), start)], &roads)
            }
        };
        let least = search().to(Town(1)).cost().unwrap().unwrap();
        for max in [least.next_down(), least, least.next_up(), least + 0.4] {
            let query = || search().max_cost(max).to(Town(1));
            let found = [costs(query().walks()), costs(query().simple_paths())];
            for (found, is_simple) in found.into_iter().zip([false, true]) {
                let mut expected = Vec::new();
                list(&roads, &[0], [start, max], is_simple, &mut expected);
                expected.sort_by(f64::total_cmp);
                assert_eq!(found, expected, "simple: {is_simple}");
            }
            let cost = query().bidirectional().cost().unwrap();
            assert_eq!(cost.is_some(), least <= max);
            assert!(cost.is_none_or(|cost| cost <= max && cost - least < 1e-12));
        }
    }
}

#[test]
fn ties_without_number_do_not_hold_up_a_list() {
    let rungs = (0..200).flat_map(|it| [(it, it + 1, 0.1), (it, it + 1, 0.1), (it, it, 0.0)]);
    let roads = Graph::directed(201, rungs).unwrap();
    let query = || Town(0).search_in(&roads).to(Town(200));
    let least = [query().cost().unwrap().unwrap(); 20];
    assert_eq!(costs(query().walks().take(20)), least);
    assert_eq!(costs(query().simple_paths().take(20)), least);
}
