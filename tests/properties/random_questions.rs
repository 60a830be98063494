//! All shortest paths, A*, IDA*, bidirectional search and timetables, on random graphs.

use std::collections::BTreeSet;

use fastrand::Rng;
use search_core::prelude::*;
use search_core::private::Reversible;
use search_core::{Path, Step};

use crate::oracle::{
    Case, Declaration, Graph, Number, Route, State, declare, node, pick, seeds, slot,
};
use crate::support::report::{BFS, DIJKSTRA, HASHED_BOUNDS, ZERO_ONE_BFS};
use crate::support::{brief, goal};

/// Runs `check` on flat and hashed tables, with and without `max_cost` and costs at the starts.
fn for_each_case<S: State>(
    count: u64,
    declared: Declaration<S>,
    graph: impl Fn(&mut Rng) -> Graph<S::Cost>,
    mut check: impl FnMut(&mut Rng, &Case<'_, S>),
) {
    for mut rng in seeds(count) {
        let mut graph = graph(&mut rng);
        graph.bounds = pick(&mut rng, &[graph.bounds, HASHED_BOUNDS]);
        let mut case = declared(&graph);
        check(&mut rng, &case);
        case.limit_cost(&mut rng);
        check(&mut rng, &case);
        case.price_starts(&mut rng);
        if rng.bool() {
            case.limit_cost(&mut rng);
        }
        check(&mut rng, &case);
    }
}

fn graphs<C: Number>(most_nodes: usize, costs: &[C]) -> impl Fn(&mut Rng) -> Graph<C> {
    move |rng| {
        let nodes = rng.usize(1..=most_nodes);
        Graph::random(rng, nodes, |rng| pick(rng, costs))
    }
}

/// Tests share this declaration, because each one compiles its own engines. Only
/// `bidirectional()` holds a graph to its promise.
fn any_fraction() -> Declaration<impl State<Cost = f64> + Reversible> {
    declare!(f64, reversible: ; step in ..)
}

/// Checks that counting alone gives what the graph of the paths gives, errors included.
fn check_counts<S: State<Cost = u64>>(case: &Case<'_, S>, goals: &[usize], modulus: u64) {
    let among = |state: &S| goals.contains(&case.node(state));
    let query = || case.search().until(goal(&among));
    let (exact, residue) = match query().shortest_paths() {
        Ok(Some(paths)) => (
            paths.count().map(|count| Some((paths.cost(), count))),
            paths.count_mod(modulus).map(|count| Some((paths.cost(), count))),
        ),
        Ok(None) => (Ok(None), Ok(None)),
        Err(error) => (Err(error.clone()), Err(error)),
    };
    assert_eq!(brief(query().count_paths()), brief(exact));
    assert_eq!(brief(query().count_paths_mod(modulus)), brief(residue));
}

/// Gives the number of paths, or `None` where they are endless.
fn check_shortest_paths<S: State<Cost = u64>>(rng: &mut Rng, case: &Case<'_, S>) -> Option<usize> {
    let goals = case.random_goals(rng);
    let found = case.search().until(goal(&case.among(&goals))).shortest_paths();
    check_counts(case, &goals, rng.u64(..8));
    let Some(best) = case.best(&goals) else {
        assert!(matches!(found, Ok(None)), "{found:?}");
        return Some(0);
    };
    let Some((routes, nodes)) = case.graph.cheapest_routes(&case.starts, &goals, best) else {
        assert!(matches!(found, Err(SearchError::ZeroCostCycle { .. })), "{found:?}");
        return None;
    };
    let paths = found.unwrap().expect("a goal is reachable");
    let (count, modulus) = (routes.len() as u64, rng.u64(1..8));
    assert_eq!(paths.cost(), best);
    assert_eq!((paths.count(), paths.count_mod(modulus)), (Ok(count.into()), Ok(count % modulus)));
    assert_eq!(sorted(paths.states().map(|state| case.node(state))), sorted(nodes));
    assert_eq!(sorted(paths.iter().map(|path| case.replay(&path))), routes);

    let edges_of = |path: Path<S>| {
        let steps = path.states().zip(path.steps());
        steps.map(|(from, step)| (case.node(from), slot(&step.via))).collect::<Vec<_>>()
    };
    let edges: BTreeSet<_> = paths.iter().flat_map(edges_of).collect();
    assert_eq!(
        sorted(paths.edges().map(|(from, step)| (case.node(from), slot(&step.via)))),
        sorted(edges)
    );
    let extend = |routes: &Vec<Route>, step: &Step<S>| {
        routes
            .iter()
            .map(|(start, slots)| (*start, [&slots[..], &[slot(&step.via)]].concat()))
            .collect()
    };
    let folded =
        paths.fold(|start| vec![(case.node(start), Vec::new())], extend, |a, b| [a, b].concat());
    assert_eq!(sorted(folded), routes);
    let place = |path: Path<S>| case.starts.iter().position(|it| it.0 == case.node(path.start()));
    assert!(paths.iter().map(place).is_sorted());
    Some(routes.len())
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.into_iter().collect();
    items.sort();
    items
}

#[test]
fn shortest_paths_are_those_that_brute_force_lists() {
    fn counts<S: State<Cost = u64>>(
        declared: Declaration<S>,
        costs: &[u64],
    ) -> BTreeSet<Option<usize>> {
        let mut counts = BTreeSet::new();
        for_each_case(300, declared, graphs(24, costs), |rng, case| {
            counts.insert(check_shortest_paths(rng, case));
        });
        assert!(counts.contains(&Some(0)) && counts.last() > Some(&Some(4)), "{counts:?}");
        counts
    }

    assert!(!counts(declare!(u64: step = 1), &[1]).contains(&None));
    assert!(counts(declare!(u64: free = 0, paid = 1), &[0, 1]).contains(&None));
    let constants = declare!(u64: free = 0, far = 400, near = 200);
    assert!(counts(constants, &[0, 200, 200, 400]).contains(&None));
    assert!(counts(declare!(u64: ; step in ..), &[0, 0, 200, 200, 400]).contains(&None));
}

#[test]
fn counts_hold_on_large_graphs_and_where_costs_overflow() {
    fn check<S: State<Cost = u64>>(declared: Declaration<S>, costs: &[u64]) {
        let graph = |rng: &mut Rng| {
            let mut graph = graphs(pick(rng, &[12, 400]), costs)(rng);
            // Without free cycles, long chains of free moves have a count.
            if rng.bool() {
                for (from, edges) in graph.edges.iter_mut().enumerate() {
                    edges.retain(|edge| edge.cost > 0 || edge.to > from);
                }
            }
            graph
        };
        for_each_case(150, declared, graph, |rng, case| {
            check_counts(case, &case.random_goals(rng), pick(rng, &[1, 7, u64::MAX]));
        });
    }

    const DEAR: u64 = u64::MAX / 3;
    check(declare!(u64: step = DEAR), &[DEAR]);
    check(declare!(u64: step = 0), &[0]);
    check(declare!(u64: ; step in 1..=3), &[1, 2, 3]);
    let any = declare!(u64: ; step in ..);
    check(any, &[0, 0, 1]);
    check(any, &[0, 1, DEAR, u64::MAX]);
}

/// A random part of each node's true cost to go, so that neighbours disagree. Where no goal can
/// be reached, anything is admissible.
fn admissible<C: Number>(rng: &mut Rng, graph: &Graph<C>, goals: &[usize]) -> Vec<C> {
    let estimate = |node| {
        let least = graph.least_costs(&[node]);
        let to_go =
            goals.iter().filter_map(|&goal| least[goal]).reduce(|a, b| if b < a { b } else { a });
        match to_go {
            Some(cost) => cost.quarters(pick(rng, &[0, 0, 2, 3, 4, 4])),
            None => pick(rng, &[C::default(), C::MAX]),
        }
    };
    (0..graph.edges.len()).map(estimate).collect()
}

/// The costs of the paths that A* and, on a small graph, IDA* find.
fn guided_costs<S: State>(
    case: &Case<'_, S>,
    goals: &[usize],
    estimates: &[S::Cost],
) -> Vec<Option<S::Cost>> {
    let among = case.among(goals);
    let query = || case.search().until(goal(&among)).heuristic(|state| estimates[case.node(state)]);
    let mut costs = vec![case.cost_of(query().path().unwrap(), goals)];
    assert_eq!(query().cost(), Ok(costs[0]));
    if estimates.len() <= 12 {
        costs.push(case.cost_of(query().iterative_deepening().path().unwrap(), goals));
    }
    costs
}

fn check_heuristics<S: State>(declared: Declaration<S>, costs: &[S::Cost]) {
    let mut misled = false;
    for_each_case(200, declared, graphs(30, costs), |rng, case| {
        let goals = case.random_goals(rng);
        let best = case.best(&goals);
        for cost in guided_costs(case, &goals, &admissible(rng, case.graph, &goals)) {
            assert_eq!(cost, best);
        }
        let wild = [0.into(), 3.into(), 200.into(), <S::Cost as Number>::MAX];
        let estimates: Vec<_> = case.states.iter().map(|_| pick(rng, &wild)).collect();
        for cost in guided_costs(case, &goals, &estimates) {
            assert_eq!(cost.is_some(), best.is_some());
            misled |= cost > best;
        }
    });
    assert!(misled, "no overestimate made a difference");
}

#[test]
fn heuristics_give_real_paths_and_admissible_ones_the_cheapest() {
    check_heuristics(declare!(i64: free = 0, paid = 1), &[0, 1, 1]);
    check_heuristics(declare!(u32: ; step in ..), &[0, 1, 2, 3, 5, 8, 200]);
    // These sum without rounding, so the cheapest cost is beyond dispute.
    check_heuristics(any_fraction(), &[0.0, 0.25, 0.5, 1.75, 6.0]);
}

fn check_bidirectional<S: State + Reversible>(declared: Declaration<S>, costs: &[S::Cost]) {
    let mut from_invalid_start = false;
    let graph = |rng: &mut Rng| graphs(40, costs)(rng).with_reverse_edges();
    for_each_case(150, declared, graph, |rng, case| {
        let goal = case.random_node(rng);
        let query = || case.search().to(case.states[goal]).bidirectional();
        let path = query().path().unwrap();
        from_invalid_start |=
            path.iter().any(|it| !it.is_empty() && !case.graph.admits(case.node(it.start())));
        assert_eq!(case.cost_of(path, &[goal]), case.least[goal]);
        assert_eq!(query().cost(), Ok(case.least[goal]));
    });
    assert!(from_invalid_start);
}

#[test]
fn both_ends_meet_on_a_cheapest_path() {
    check_bidirectional(declare!(u64, reversible: step = 1), &[1]);
    check_bidirectional(declare!(u32, reversible: free = 0), &[0]);
    check_bidirectional(declare!(f64, reversible: step = 0.1), &[0.1]);
    check_bidirectional(declare!(u64, reversible: step = 1, turn = 1000), &[1, 1, 1000]);
    check_bidirectional(declare!(f64, reversible: near = 0.25, far = 1.5), &[0.25, 1.5]);
    check_bidirectional(declare!(u64, reversible: free = 0, paid = 1), &[0, 1, 1]);
    check_bidirectional(declare!(u32, reversible: ; step in 2..=9), &[2, 3, 4, 7, 9]);
    check_bidirectional(any_fraction(), &[0.0, 0.25, 0.5, 1.75, 6.0]);
}

#[test]
fn sums_in_another_order_differ_by_rounding_at_most() {
    let declared = any_fraction();
    for mut rng in seeds(200) {
        let graph = graphs(20, &[0.1, 0.2, 0.3, 0.7])(&mut rng).with_reverse_edges();
        let case = declared(&graph);
        let goals = [case.random_node(&mut rng)];
        let mut costs = guided_costs(&case, &goals, &admissible(&mut rng, &graph, &goals));
        let query = case.search().to(case.states[goals[0]]).bidirectional();
        costs.push(case.cost_of(query.path().unwrap(), &goals));
        let tenths = |cost: Option<f64>| cost.map(|cost| format!("{cost:.9}"));
        for cost in costs {
            assert_eq!(tenths(cost), tenths(case.best(&goals)));
        }
    }
}

/// Like `declare!`, for edges with deadlines and, under a range of costs, with periods.
macro_rules! timetable {
    ($($fixed:ident = $constant:expr),* $(; $ranged:ident in $range:expr)?) => {{
        #[moves]
        impl Node {
            #[valid]
            fn is_valid(&self, graph: &Graph<u64>) -> bool {
                graph.valid[self.0]
            }
            $(
                #[step(cost = $constant)]
                fn $fixed(
                    &self,
                    graph: &Graph<u64>,
                    #[elapsed] now: u64,
                    #[each(graph.slots(self.0, $constant..=$constant))] slot: usize,
                ) -> Option<Self> {
                    let edge = graph.edges[self.0][slot];
                    edge.cost_at(now).map(|_| Self(edge.to))
                }
            )*
            $(
                #[step(cost = $range)]
                fn $ranged(
                    &self,
                    graph: &Graph<u64>,
                    #[elapsed] now: u64,
                    #[each(graph.slots(self.0, ..))] slot: usize,
                ) -> Option<(Self, u64)> {
                    let edge = graph.edges[self.0][slot];
                    Some((Self(edge.to), edge.cost_at(now)?))
                }
            )?
        }

        node!(u64);
        case
    }};
}

fn check_timetables<S: State<Cost = u64>>(
    engine: &str,
    declared: Declaration<S>,
    costs: &[u64],
    longest_period: u64,
) {
    let graph = |rng: &mut Rng| {
        let mut graph = graphs(24, costs)(rng);
        for edge in graph.edges.iter_mut().flatten() {
            edge.period = Some(rng.u64(1..=longest_period));
            edge.deadline = rng.bool().then(|| rng.u64(..4) * (edge.cost + longest_period));
        }
        graph
    };
    for_each_case(60, declared, graph, |rng, case| {
        assert_eq!(case.check(rng).engine, engine);
        check_shortest_paths(rng, case);
        let goals = case.random_goals(rng);
        for cost in guided_costs(case, &goals, &vec![0; case.states.len()]) {
            assert_eq!(cost, case.best(&goals));
        }
    });
}

#[test]
fn timetables_hold_in_each_engine() {
    check_timetables(BFS, timetable!(step = 1), &[1], 1);
    check_timetables(ZERO_ONE_BFS, timetable!(free = 0, paid = 1), &[0, 1], 1);
    check_timetables(ZERO_ONE_BFS, timetable!(; ride in 0..=1), &[0], 2);
    check_timetables(DIJKSTRA, timetable!(a = 0, b = 2, c = 3), &[0, 2, 3], 1);
    check_timetables(DIJKSTRA, timetable!(; ride in 0..20), &[0, 1, 5, 10], 10);
    check_timetables(DIJKSTRA, timetable!(; ride in ..), &[0, 30, 200], 60);
}
