//! `walks()`, `walk_costs()` and `simple_paths()`, against lists of all routes.

use std::collections::BTreeSet;

use search_core::prelude::*;
use search_core::{Graph, Path};

use crate::oracle::{self, Case, Declaration, Number, Route, State, declare, pick, seeds};
use crate::support::report::HASHED_BOUNDS;
use crate::support::*;

/// Walks of up to this many edges are listed by brute force.
const LONGEST: usize = 5;

fn check<S: State>(declared: Declaration<S>, costs: &[S::Cost]) {
    let mut most = [0; 2];
    for mut rng in seeds(150) {
        let nodes = rng.usize(1..8);
        let mut graph = oracle::Graph::random(&mut rng, nodes, |rng| pick(rng, costs));
        graph.bounds = pick(&mut rng, &[nodes, HASHED_BOUNDS]);
        let mut case = declared(&graph);
        if rng.bool() {
            case.price_starts(&mut rng);
        }
        if rng.u8(..3) == 0 {
            case.limit_cost(&mut rng);
        }
        let goals = case.random_goals(&mut rng);
        let test = |state: &S| goals.contains(&case.node(state));
        let query = || case.search().until(goal(&test));

        let paths = routes(&case, &goals, query().simple_paths());
        let mut expected = graph.simple_routes(&goals);
        expected.retain(|route| case.max_cost.is_none_or(|max| cost_of(&case, route) <= max));
        assert_eq!(paths.iter().collect::<BTreeSet<_>>(), expected.iter().collect());

        let walks = routes(&case, &goals, query().walks().take(60));
        let listed: Vec<_> = query().walk_costs().take(60).map(Result::unwrap).collect();
        assert_eq!(listed, walks.iter().map(|walk| cost_of(&case, walk)).collect::<Vec<_>>());
        // Each short walk must be listed, unless the list was cut before its cost.
        let cut = walks.get(59).map(|last| cost_of(&case, last));
        for walk in graph.walks(&goals, LONGEST) {
            let cost = cost_of(&case, &walk);
            let is_due =
                cut.is_none_or(|cut| cost < cut) && case.max_cost.is_none_or(|max| cost <= max);
            assert!(!is_due || walks.contains(&walk), "{walk:?} is missing");
        }
        most = [most[0].max(paths.len()), most[1].max(walks.len())];
    }
    assert!(most[0] > 30 && most[1] == 60, "{most:?}");
}

fn cost_of<S: State>(case: &Case<'_, S>, route: &Route) -> S::Cost {
    let steps = case.graph.costs_along(route).into_iter();
    steps.fold(case.start_cost(route.0), |sum, cost| sum.plus(cost).unwrap())
}

/// Replays the paths, which must be distinct and in order.
fn routes<S: State>(
    case: &Case<'_, S>,
    goals: &[usize],
    paths: impl Iterator<Item = Result<Path<S>, SearchError>>,
) -> Vec<Route> {
    let paths: Vec<_> = paths.map(Result::unwrap).collect();
    assert!(paths.iter().map(Path::cost).is_sorted());
    assert!(paths.iter().all(|path| goals.contains(&case.node(path.end()))));
    let routes: Vec<_> = paths.iter().map(|path| case.replay(path)).collect();
    assert_eq!(routes.iter().collect::<BTreeSet<_>>().len(), routes.len());
    routes
}

#[test]
fn ranked_paths_are_those_that_brute_force_lists() {
    check(declare!(i64: free = 0; step in 1..), &[0, 1, 2, 2, 7]);
    // These sum without rounding.
    check(declare!(f64: ; step in ..), &[0.25, 0.5, 1.75, 6.0]);
}

/// The costs of the first five walks, and of the simple paths, from node 0 to a goal.
fn costs(edges: &[(usize, usize, u64)], goal: usize) -> [Vec<Answer<u64>>; 2] {
    let graph = Graph::directed(4, edges.iter().copied()).unwrap();
    let query = || graph.search(0).to(graph.node(goal));
    let cost = |path: Result<Path<_>, _>| brief(path).map(|path| path.cost());
    [query().walks().take(5).map(cost).collect(), query().simple_paths().map(cost).collect()]
}

#[test]
fn walks_may_be_endless_where_simple_paths_end() {
    let all = |walks: &[u64], paths: &[u64]| {
        [walks, paths].map(|it| it.iter().copied().map(Ok).collect::<Vec<_>>())
    };
    assert_eq!(
        costs(&[(0, 1, 4), (0, 1, 4), (0, 2, 3), (2, 1, 4)], 1),
        all(&[4, 4, 7], &[4, 4, 7])
    );
    assert_eq!(costs(&[(0, 1, 1), (1, 0, 1)], 1), all(&[1, 3, 5, 7, 9], &[1]));
    assert_eq!(costs(&[(0, 2, 0), (2, 0, 0), (2, 1, 4)], 1), all(&[4; 5], &[4]));
    assert_eq!(costs(&[(0, 0, 2)], 0), all(&[0, 2, 4, 6, 8], &[0]));
    assert_eq!(costs(&[(0, 1, 1), (0, 2, 1), (2, 3, 0), (3, 2, 0)], 1), all(&[1], &[1]));
}

#[test]
fn a_path_whose_cost_overflows_is_the_last_item() {
    let expected = vec![Ok(1), fails("CostOverflow")];
    assert_eq!(costs(&[(0, 1, 1), (0, 2, u64::MAX), (2, 1, 1)], 1), [expected.clone(), expected]);
}
