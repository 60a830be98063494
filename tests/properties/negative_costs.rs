//! Negative costs, against the textbook's rounds of Bellman-Ford.

use search_core::prelude::*;
use search_core::{Graph, Path};

use crate::oracle::{self, pick, seeds, slot};
use crate::support::report::HASHED_BOUNDS;
use crate::support::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = oracle::Graph<i64>)]
struct Town(#[within(0..world.bounds)] usize);

#[moves(cost_type = i64)]
impl Town {
    #[valid]
    fn is_open(&self, graph: &oracle::Graph<i64>) -> bool {
        graph.valid[self.0]
    }

    #[step(cost = ..10)]
    fn go(
        &self,
        graph: &oracle::Graph<i64>,
        #[each(graph.slots(self.0, ..))] slot: usize,
    ) -> (Self, i64) {
        let edge = graph.edges[self.0][slot];
        (Self(edge.to), edge.cost)
    }
}

/// Stands for the cost of a node that a negative cycle leads to.
const ENDLESS: i64 = i64::MIN;

/// After as many rounds as there are nodes, only what lies behind a negative cycle still falls.
fn rounds(graph: &oracle::Graph<i64>, starts: &[(Town, i64)]) -> Vec<Option<i64>> {
    let mut least = vec![None; graph.edges.len()];
    for &(Town(start), cost) in starts {
        least[start] = least[start].into_iter().chain([cost]).min();
    }
    for round in 0..3 * least.len() {
        for (from, edges) in graph.edges.iter().enumerate() {
            for edge in edges.iter().filter(|edge| graph.admits(edge.to)) {
                let Some(now) = least[from] else { continue };
                let cost = if now == ENDLESS { now } else { now + edge.cost };
                if least[edge.to].is_none_or(|old| cost < old) {
                    least[edge.to] = Some(if round < least.len() { cost } else { ENDLESS });
                }
            }
        }
    }
    least
}

/// Checks each step, and gives their sum.
fn sum(graph: &oracle::Graph<i64>, path: &Path<Town>) -> i64 {
    for (from, step) in path.states().zip(path.steps()) {
        let edge = graph.edges[from.0][slot(&step.via)];
        assert!((edge.to, edge.cost) == (step.state.0, step.cost) && graph.admits(edge.to));
    }
    path.steps().iter().map(|step| step.cost).sum()
}

#[test]
fn every_question_agrees_with_the_rounds() {
    let mut seen = [0; 3];
    for mut rng in seeds(600) {
        let (nodes, least_cost) = (rng.usize(1..25), pick(&mut rng, &[0, -1, -1, -2, -5]));
        let mut graph = oracle::Graph::random(&mut rng, nodes, |rng| rng.i64(least_cost..10));
        graph.bounds = pick(&mut rng, &[nodes, HASHED_BOUNDS]);
        let starts: Vec<_> = graph.starts.iter().map(|&it| (Town(it), rng.i64(-3..4))).collect();
        let (least, search) =
            (rounds(&graph, &starts), || Search::with_costs_in(starts.clone(), &graph));
        let cost_of = |path: Path<Town>| {
            let first = starts.iter().filter(|it| it.0 == *path.start()).map(|it| it.1).min();
            assert_eq!(first.map(|first| first + sum(&graph, &path)), Some(path.cost()));
            path.cost()
        };

        let goals = [rng.usize(..nodes), rng.usize(..nodes)];
        let best = goals.iter().filter_map(|&goal| least[goal]).min();
        let expected = if best == Some(ENDLESS) { fails("NegativeCycle") } else { Ok(best) };
        let test = |town: &Town| goals.contains(&town.0);
        assert_eq!(brief(search().until(goal(&test)).cost()), expected);
        assert_eq!(brief(search().until(goal(&test)).path()).map(|it| it.map(cost_of)), expected);

        let cycle = search().negative_cycle().unwrap();
        assert_eq!(cycle.is_some(), least.contains(&Some(ENDLESS)));
        seen[usize::from(cycle.is_some()) + usize::from(expected.is_err())] += 1;
        if let Some(cycle) = cycle {
            assert!(cycle.start() == cycle.end() && least[cycle.start().0] == Some(ENDLESS));
            assert!(cycle.cost() < 0 && cycle.cost() == sum(&graph, &cycle));
            assert_eq!(brief(search().distances()).err(), Some("NegativeCycle".into()));
            continue;
        }
        let (distances, tree) = (search().distances().unwrap(), search().path_tree().unwrap());
        assert_eq!(distances.len(), least.iter().flatten().count());
        for (node, &least) in least.iter().enumerate() {
            assert_eq!(distances.get(&Town(node)), least);
            assert_eq!(tree.path_to(&Town(node)).unwrap().map(cost_of), least);
        }
        let limited = |states: usize| brief(search().max_states(states as u64).distances()).err();
        assert_eq!(
            [limited(distances.len()), limited(distances.len() - 1)],
            [None, Some("StateLimit".into())]
        );
    }
    assert!(seen.iter().all(|&count| count > 10), "{seen:?}");
}

/// The cost from node 0 to node 1, and the cost and length of a negative cycle.
fn solve(edges: &[(usize, usize, i64)]) -> (Answer<Option<i64>>, Option<(i64, usize)>) {
    let graph = Graph::directed(5, edges.iter().copied()).unwrap();
    let cycle = graph.search(0).negative_cycle().unwrap();
    (brief(graph.search(0).to(graph.node(1)).cost()), cycle.map(|it| (it.cost(), it.len())))
}

#[test]
fn only_a_negative_cycle_on_the_way_to_the_goal_is_an_error() {
    assert_eq!(solve(&[(0, 1, 2), (0, 2, 5), (2, 1, -4)]), (Ok(Some(1)), None));
    assert_eq!(solve(&[(0, 1, 2), (0, 2, 5), (2, 2, -1)]), (Ok(Some(2)), Some((-1, 1))));
    assert_eq!(solve(&[(0, 1, 2), (1, 2, 1), (2, 1, -2)]), (fails("NegativeCycle"), Some((-1, 2))));
    assert_eq!(solve(&[(0, 1, 2), (1, 2, 1), (2, 1, -1)]), (Ok(Some(2)), None));
    assert_eq!(solve(&[(0, 1, 2), (3, 3, -1), (3, 1, 0)]), (Ok(Some(2)), None));
}

#[test]
fn no_sum_wraps() {
    let (min, max) = (i64::MIN, i64::MAX);
    assert_eq!(solve(&[(0, 1, min)]).0, Ok(Some(min)));
    assert_eq!(solve(&[(0, 2, min), (2, 1, -1)]).0, fails("CostOverflow"));
    assert_eq!(solve(&[(0, 2, min), (2, 1, -1), (1, 1, -1)]).0, fails("NegativeCycle"));
    assert_eq!(solve(&[(0, 2, max), (2, 3, max), (0, 1, 4)]).0, Ok(Some(4)));
}

#[test]
fn the_other_questions_are_refused_by_name() {
    #[derive(SearchSpace, Clone, Debug, PartialEq, Eq, Hash)]
    struct Late;

    #[moves(cost_type = i64)]
    impl Late {
        #[step(cost = -1)]
        fn wait(self, #[elapsed] now: i64) -> Option<Self> {
            (now > 0).then_some(self)
        }
    }

    let graph = Graph::directed(2, [(0, 1, 1_i64)]).unwrap();
    let query = || graph.search(0).to(graph.node(1));
    for (call, error) in [
        ("max_cost", graph.search(0).max_cost(5).to(graph.node(1)).cost().err()),
        ("nearest_first", graph.search(0).nearest_first().next().unwrap().err()),
        ("heuristic", query().heuristic(|_| 0).cost().err()),
        ("shortest_paths", query().shortest_paths().err()),
        ("walks", query().walks().next().unwrap().err()),
        ("elapsed", Late.search().negative_cycle().err()),
    ] {
        assert!(matches!(error, Some(SearchError::InvalidArgument { .. })), "{call}");
        assert_mentions(&error.unwrap(), &[call, "negative"]);
    }
}

#[test]
fn chains_of_strong_components_have_the_costs_of_the_textbook_s_rounds() {
    const NODES: usize = 200;
    let mut cycles = 0;
    for mut rng in seeds(60) {
        let mut edges = Vec::new();
        for to in 1..NODES {
            edges.extend([to - 1, rng.usize(..to)].map(|from| (from, to, rng.i64(-9..3))));
            edges.extend((rng.u8(..3) == 0).then(|| (to, to.saturating_sub(3), rng.i64(22..60))));
        }
        let mut least = [i64::MAX / 2; NODES];
        least[0] = 0;
        let is_settled = (0..=NODES).any(|_| {
            let before = least;
            for &(from, to, cost) in &edges {
                least[to] = least[to].min(least[from] + cost);
            }
            least == before
        });
        let graph = search_core::Graph::directed(NODES, edges).unwrap();
        assert_eq!(graph.search(0).negative_cycle().unwrap().is_none(), is_settled);
        if !is_settled {
            cycles += 1;
            continue;
        }
        let tree = graph.search(0).path_tree().unwrap();
        for (index, cost) in least.into_iter().enumerate() {
            assert_eq!(tree.path_to(&graph.node(index)).unwrap().map(|it| it.cost()), Some(cost));
        }
        assert_eq!(graph.search(0).to(graph.node(150)).cost(), Ok(Some(least[150])));
    }
    assert!(cycles > 0);
}
