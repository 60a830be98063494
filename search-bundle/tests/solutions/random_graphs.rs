//! Asks seeded random graphs many questions, and compares with Bellman-Ford.

use search_core::prelude::*;

/// Each node's arcs, and whether it may be entered. Node `i` is the state `i * stride`, so a large
/// stride keeps the table hashed.
struct Graph {
    arcs: Vec<Vec<(usize, u64)>>,
    open: Vec<bool>,
    stride: usize,
}

/// Costs are at least `LEAST` and at most `MOST`, which selects the algorithm.
#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Graph)]
struct Node<const LEAST: u64, const MOST: u64>(#[within(0..world.arcs.len() * world.stride)] usize);

#[moves]
impl<const LEAST: u64, const MOST: u64> Node<LEAST, MOST> {
    #[valid]
    fn is_open(&self, graph: &Graph) -> bool {
        graph.open[self.0 / graph.stride]
    }

    #[step(cost = LEAST..=MOST)]
    fn follow(&self, graph: &Graph) -> Vec<(Self, u64)> {
        let arcs = graph.arcs[self.0 / graph.stride].iter();
        arcs.map(|&(to, cost)| (Self(to * graph.stride), cost)).collect()
    }
}

fn bellman_ford(graph: &Graph, starts: &[usize]) -> Vec<Option<u128>> {
    let mut costs = vec![None; graph.arcs.len()];
    starts.iter().for_each(|&start| costs[start] = Some(0));
    for _ in 0..costs.len() {
        for (from, arcs) in graph.arcs.iter().enumerate() {
            for &(to, step) in arcs.iter().filter(|arc| graph.open.get(arc.0) == Some(&true)) {
                let offer = costs[from].map(|cost| cost + u128::from(step));
                costs[to] = offer.into_iter().chain(costs[to]).min();
            }
        }
    }
    costs
}

/// Gives how many graphs had a path to their goal, and how many overflowed.
fn check<const LEAST: u64, const MOST: u64>(algorithm: Algorithm, steps: &[u64]) -> [u32; 2] {
    assert_eq!(Node::<LEAST, MOST>::ALGORITHM, algorithm);
    let (mut seed, mut counts) = (MOST, [0; 2]);
    let mut below = |end: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % end
    };
    for _ in 0..300 {
        let (len, stride) = (1 + below(20), [1, 200, 1 << 40][below(3)]);
        // Some arcs lead out of bounds.
        let mut arcs =
            |_| (0..below(5)).map(|_| (below(len + 1), steps[below(steps.len())])).collect();
        let arcs = (0..len).map(&mut arcs).collect();
        let graph = Graph { arcs, open: (0..len).map(|_| below(8) > 0).collect(), stride };
        let (starts, goal) = ([below(len), below(len)], below(len));
        let node = |index: usize| Node::<LEAST, MOST>(index * stride);
        let search = || Search::new_in(starts.map(node), &graph);

        let exact = bellman_ford(&graph, &starts);
        if exact.iter().flatten().any(|&cost| cost > u64::MAX.into()) {
            assert!(matches!(search().distances(), Err(SearchError::CostOverflow { .. })));
            counts[1] += 1;
            continue;
        }
        let costs: Vec<_> = exact.iter().map(|cost| cost.map(|it| it as u64)).collect();
        let reached = costs.iter().flatten().count();
        let (distances, tree) = (search().distances().unwrap(), search().path_tree().unwrap());
        for (index, &cost) in costs.iter().enumerate() {
            assert_eq!(distances.get(&node(index)), cost);
            assert_eq!(tree.path_to(&node(index)).unwrap().map(|path| path.cost()), cost);
        }
        assert_eq!((distances.len(), distances.iter().count()), (reached, reached));
        assert!(distances.iter().all(|(node, cost)| costs[node.0 / stride] == Some(cost)));
        let nearest: Vec<_> = search().nearest_first().map(|it| it.unwrap().1).collect();
        assert!(nearest.len() == reached && nearest.is_sorted());

        assert_eq!(search().to(node(goal)).cost(), Ok(costs[goal]));
        let path = search().to(node(goal)).path().unwrap();
        assert_eq!(path.map(|it| (*it.end(), it.cost())), costs[goal].map(|it| (node(goal), it)));
        assert_eq!(
            search().max_cost(2).to(node(goal)).cost(),
            Ok(costs[goal].filter(|&it| it <= 2))
        );
        assert!(search().max_states(reached as u64).distances().is_ok());
        let fewer = search().max_states(reached as u64 - 1).distances();
        assert!(matches!(fewer, Err(SearchError::StateLimit { .. })));
        assert!(matches!(search().max_memory(8).distances(), Err(SearchError::MemoryLimit { .. })));
        counts[0] += u32::from(costs[goal].is_some());
    }
    counts
}

/// A field that is numbered only by a part which the bundle must not lose.
#[derive(SearchSpace, Clone, PartialEq, Eq, Hash)]
struct Switches((bool, Option<bool>));

#[derive(SearchSpace, Clone, PartialEq, Eq, Hash)]
struct Word(String);

fn main() {
    assert!(Switches::BOUNDED && !Word::BOUNDED);
    let huge = [0, 1, u64::from(u32::MAX) - 2, 1 << 40, u64::MAX - 1, u64::MAX];
    let counts = [
        check::<1, 1>(Algorithm::Bfs, &[1]),
        check::<0, 1>(Algorithm::ZeroOneBfs, &[0, 1]),
        check::<0, { u64::MAX }>(Algorithm::Dijkstra, &[0, 1, 2, 9]),
        check::<0, { u64::MAX }>(Algorithm::Dijkstra, &huge),
    ];
    assert!(counts.iter().all(|[found, _]| *found > 50) && counts[3][1] > 10, "{counts:?}");
    print!("agreed");
}
