//! `Bottleneck`, `Lex` and a cost of the user's own, against a list of all simple paths.

use std::fmt::{self, Display};

use search_core::prelude::*;
use search_core::private::Reversible;
use search_core::{Bottleneck, CustomCost, Lex, Path};

use crate::oracle::{Graph, Route, pick, seeds, slot};
use crate::support::report::HASHED_BOUNDS;
use crate::support::*;

/// A state whose moves are a graph's edges, with their costs converted.
trait Priced:
    for<'w> Moves<Cost: CustomCost, World<'w> = Graph<u64>> + Copy + fmt::Debug + 'static
{
    fn at(node: usize) -> Self;
    fn price(cost: u64) -> Self::Cost;
    /// The sum of two costs, which owes nothing to the library.
    fn join(a: Self::Cost, b: Self::Cost) -> Self::Cost;
}

macro_rules! priced {
    ($state:ident: $cost:ty, $price:expr, $join:expr) => {
        #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[search(world = Graph<u64>)]
        struct $state(#[within(0..world.bounds)] usize);

        #[moves(cost_type = $cost, reversible)]
        impl $state {
            #[valid]
            fn is_open(&self, graph: &Graph<u64>) -> bool {
                graph.valid[self.0]
            }

            #[step(cost = ..)]
            fn go(
                &self,
                graph: &Graph<u64>,
                #[each(graph.slots(self.0, ..))] slot: usize,
            ) -> (Self, $cost) {
                let edge = graph.edges[self.0][slot];
                (Self(edge.to), Self::price(edge.cost))
            }
        }

        impl Priced for $state {
            fn at(node: usize) -> Self {
                Self(node)
            }
            fn price(cost: u64) -> $cost {
                $price(cost)
            }
            fn join(a: $cost, b: $cost) -> $cost {
                $join(a, b)
            }
        }
    };
}

priced!(Ridge: Bottleneck<u64>, Bottleneck, Ord::max);
priced!(
    Pair: Lex<u64, i8>,
    |cost: u64| Lex(cost / 3, i8::try_from(cost % 3).unwrap() - i8::from(cost >= 3)),
    |a: Lex<u64, i8>, b: Lex<u64, i8>| Lex(a.0 + b.0, a.1 + b.1)
);

fn check<S: Priced + Reversible>() {
    for mut rng in seeds(150) {
        let nodes = rng.usize(1..6);
        let mut graph = Graph::random(&mut rng, nodes, |rng| rng.u64(..9)).with_reverse_edges();
        graph.bounds = pick(&mut rng, &[nodes, HASHED_BOUNDS]);
        let first: Vec<_> = (0..nodes).map(|_| S::price(pick(&mut rng, &[0, 0, 4]))).collect();
        let limit = S::price(pick(&mut rng, &[5, 500]));
        let cost_of = |route: &Route| {
            graph.costs_along(route).into_iter().map(S::price).fold(first[route.0], S::join)
        };
        let listed = |goal: usize| {
            let mut routes: Vec<_> =
                graph.simple_routes(&[goal]).into_iter().map(|it| (cost_of(&it), it)).collect();
            routes.retain(|it| it.0 <= limit);
            routes.sort();
            routes
        };
        let replay = |path: Path<S>| {
            let start = (0..nodes).find(|&it| S::at(it) == *path.start()).unwrap();
            let route = (start, path.moves().map(slot).collect());
            assert_eq!(cost_of(&route), path.cost());
            (path.cost(), route)
        };
        let starts = || graph.starts.iter().map(|&it| (S::at(it), first[it]));
        let search = || {
            let search = if starts().all(|it| it.1 == S::Cost::ZERO) {
                Search::new_in(starts().map(|it| it.0), &graph)
            } else {
                Search::with_costs_in(starts(), &graph)
            };
            search.max_cost(limit)
        };

        let (distances, goal) = (search().distances().unwrap(), rng.usize(..nodes));
        for node in 0..nodes {
            assert_eq!(distances.get(&S::at(node)), listed(node).first().map(|it| it.0));
        }
        let (query, blind) = (|| search().to(S::at(goal)), |_: &S| S::Cost::ZERO);
        for path in [
            query().path(),
            query().heuristic(blind).path(),
            query().heuristic(blind).iterative_deepening().path(),
            query().bidirectional().path(),
        ] {
            assert_eq!(path.unwrap().map(|it| replay(it).0), distances.get(&S::at(goal)));
        }
        let mut paths: Vec<_> = query().simple_paths().map(|it| replay(it.unwrap())).collect();
        assert!(paths.is_sorted_by_key(|it| it.0));
        paths.sort();
        assert_eq!(paths, listed(goal));
    }
}

#[test]
fn a_bottleneck_is_the_dearest_step() {
    check::<Ridge>();
}

#[test]
fn the_second_part_of_a_lex_breaks_ties() {
    check::<Pair>();
}

/// The time of day. As a step, it is a bus that leaves every `.0` minutes and takes `.1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Bus(i8, i8);

impl Display for Bus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.1.fmt(f)
    }
}

impl CustomCost for Bus {
    const ZERO: Self = Self(1, 0);

    fn extend(self, Self(period, ride): Self) -> Option<Self> {
        Some(Self(1, self.1.checked_add((-self.1).rem_euclid(period))?.checked_add(ride)?))
    }
}

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Bus)]
struct Stop(#[within(0..4)] u8);

#[moves(cost_type = Bus)]
impl Stop {
    #[step(cost = Bus(2, 9))]
    fn slow(&self) -> Self {
        Self(self.0 + 1)
    }

    #[step(cost = ..)]
    fn other(&self, bus: &Bus) -> (Self, Bus) {
        (Self(self.0 + 1), *bus)
    }
}

#[test]
fn a_path_takes_the_step_that_arrives_first_and_not_the_least_one() {
    let query = |bus, now| Search::with_costs_in([(Stop(1), Bus(1, now))], bus).to(Stop(3));
    let path = query(&Bus(5, 1), 9).path().unwrap().unwrap();
    assert_eq!((path.cost(), path.moves().next()), (Bus(1, 16), Some(&StopMove::Other)));
    assert_eq!(query(&Bus(50, 1), 9).path().unwrap().unwrap().cost(), Bus(1, 29));

    assert_eq!(brief(query(&Bus(1, 99), 118).path()), fails("CostOverflow"));
    assert_mentions(&query(&Bus(1, -1), 9).path().unwrap_err(), &["`other`", "cheaper"]);
    assert_mentions(
        &query(&Bus(1, 1), 0).walks().next().unwrap().unwrap_err(),
        &["walks()", "CustomCost"],
    );
}
