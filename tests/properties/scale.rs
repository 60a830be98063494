//! `census()` and `parallel()`, against the oracle and under limits.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};
use search_core::Census;
use search_core::prelude::*;
use search_core::private::split_every_layer;

use crate::oracle::{Case, Declaration, Graph, State, declare, pick, seeds};
use crate::support::*;

fn pools() -> [ThreadPool; 3] {
    [1, 2, 7].map(|threads| ThreadPoolBuilder::new().num_threads(threads).build().unwrap())
}

/// What a search that runs out gives.
fn ending<S: State, T>(case: &Case<S>, answer: T) -> Answer<T> {
    case.ending().map(|()| answer).or(fails("CostOverflow"))
}

fn check_census<S: State<Cost: Ord>>(case: &Case<S>, census: Result<Census<S>, SearchError>) {
    let mut layers = BTreeMap::new();
    case.least.iter().flatten().for_each(|&cost| *layers.entry(cost).or_insert(0) += 1);
    let layers: Vec<_> = layers.into_iter().collect();
    assert_eq!(brief(census.clone()).map(|it| it.layers().to_vec()), ending(case, layers.clone()));
    if let Ok(census) = census {
        let (cost, count) = layers.last().copied().unzip();
        let farthest: BTreeMap<_, _> =
            census.farthest().iter().map(|it| (case.node(it), case.least[case.node(it)])).collect();
        assert!(farthest.values().all(|&it| it == cost));
        assert_eq!(
            [farthest.len(), census.farthest().len()].map(|it| it as u64),
            [count.unwrap_or(0).min(16); 2]
        );
        assert_eq!(census.total(), case.reached() as u64);
    }
}

fn check<S>(declared: Declaration<S>, costs: &[S::Cost])
where
    S: State<Cost: Ord> + Send + Sync + for<'w> SearchSpace<World<'w> = Graph<<S as Moves>::Cost>>,
{
    let pools = pools();
    for mut rng in seeds(40) {
        let nodes = pick(&mut rng, &[3, 40, 600]);
        let mut graph = Graph::random(&mut rng, nodes, |rng| pick(rng, costs));
        graph.bounds = pick(&mut rng, &[nodes, nodes, 200_000, 1 << 40]);
        let mut case = declared(&graph);
        if rng.u8(..4) == 0 && case.ending().is_ok() {
            case.price_starts(&mut rng);
        }
        if rng.u8(..4) == 0 {
            case.limit_cost(&mut rng);
        }
        check_census(&case, case.search().census());

        let (goals, case) = (case.random_goals(&mut rng), &case);
        let best = case.best(&goals).map_or(ending(case, None), |best| Ok(Some(best)));
        let search = || split_every_layer(case.search().parallel());
        for pool in &pools {
            pool.install(|| {
                check_census(case, search().census());
                let distances = brief(search().distances());
                let costs = distances
                    .map(|it| (it.len(), case.states.iter().map(|state| it.get(state)).collect()));
                assert_eq!(costs, ending(case, (case.reached(), case.least.clone())));

                let query = || search().until(|state| goals.contains(&case.node(state)));
                assert_eq!(brief(query().cost()), best);
                assert_eq!(brief(query().path()).map(|path| case.cost_of(path, &goals)), best);
            });
        }
    }
}

#[test]
fn any_number_of_threads_agrees_with_the_oracle() {
    const DEAR: u32 = u32::MAX / 9;
    check(declare!(u32: step = DEAR), &[DEAR]);
    check(declare!(i64: free = 0, near = 2, far = 7), &[0, 2, 2, 7]);
}

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = AtomicBool)]
struct Pancakes(#[within(Permutations)] [u8; 8]);

const SORTED: Pancakes = Pancakes([0, 1, 2, 3, 4, 5, 6, 7]);
static CALM: AtomicBool = AtomicBool::new(false);

#[moves]
impl Pancakes {
    #[step(cost = 1)]
    fn flip(mut self, panics: &AtomicBool, #[each(2..=8)] top: usize) -> Self {
        assert!(!panics.load(Ordering::Relaxed) || self.0[..5] != [4, 2, 0, 3, 1], "burnt {top}");
        self.0[..top].reverse();
        self
    }
}

#[test]
fn two_bits_count_the_stacks_of_eight_pancakes_in_little_memory() {
    let counts = [1, 7, 42, 251, 1191, 4281, 10_561, 15_011, 8520, 455];
    let (mut states, mut strategy) = (0, "");
    // A queue for the largest layer alone would need 120 KB.
    let search = SORTED.search_in(&CALM).max_memory(12_000).on_progress(|so_far| {
        assert!(so_far.states >= states);
        (states, strategy) = (so_far.states, so_far.strategy);
        ControlFlow::Continue(())
    });
    let census = pools()[2].install(|| search.parallel().census()).unwrap();
    assert_eq!(census.layers(), (0..).zip(counts).collect::<Vec<_>>());
    assert_mentions(&strategy, &["two bits"]);
}

#[test]
fn limits_and_cancelling_hold_on_threads() {
    let search = || SORTED.search_in(&CALM);
    let cancelled = || {
        let mut has_cancelled = false;
        search().on_progress(move |so_far| {
            assert!(!has_cancelled, "it was asked again");
            has_cancelled = so_far.states > 0;
            // The next report is then due at once, however fast the search is.
            std::thread::sleep(Duration::from_millis(if has_cancelled { 0 } else { 210 }));
            if has_cancelled { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    };
    let limits: [(&(dyn Fn() -> Search<'static, 'static, Pancakes> + Sync), _); 4] = [
        (&|| search().max_states(20_000), "StateLimit"),
        (&|| search().max_memory(8000), "MemoryLimit"),
        (&|| search().timeout(Duration::from_micros(100)), "TimedOut"),
        (&cancelled, "Cancelled"),
    ];
    pools()[1].install(|| {
        for (search, error) in limits {
            assert_eq!(brief(search().census()).map(drop), fails(error));
            assert_eq!(brief(search().parallel().census()).map(drop), fails(error));
            assert_eq!(brief(search().parallel().distances()).map(drop), fails(error));
        }
    });
}

#[test]
fn a_panic_in_a_move_reaches_the_caller() {
    let panics = AtomicBool::new(true);
    let search = || split_every_layer(SORTED.search_in(&panics).parallel());
    pools()[2].install(|| {
        assert_eq!(panic_message(|| search().census()), "burnt 2");
        assert_eq!(panic_message(|| search().distances()), "burnt 2");
    });
}

#[test]
fn a_census_takes_any_costs_and_threads_only_constant_integers() {
    let signed = search_core::Graph::directed(4, [(0, 1, 4_i64), (1, 2, -5), (0, 3, 4)]).unwrap();
    assert_eq!(signed.search(0).census().unwrap().layers(), [(-1, 1), (0, 1), (4, 2)]);
    let floats = search_core::Graph::directed(3, [(0, 1, 0.5), (1, 2, 0.0)]).unwrap();
    assert_eq!(floats.search(0).census().unwrap().layers(), [(0.0, 1), (0.5, 2)]);
    let ranged = search_core::Graph::directed(2, [(0, 1, 5_u64)]).unwrap();
    for (error, cause) in [
        (signed.search(0).parallel().distances().unwrap_err(), "negative cost"),
        (floats.search(0).parallel().distances().unwrap_err(), "float costs"),
        (ranged.search(0).parallel().distances().unwrap_err(), "a range of costs"),
    ] {
        assert_mentions(&error, &["`parallel()`", cause]);
    }
}

#[test]
fn a_timeout_interrupts_slow_goal_tests() {
    #[derive(SearchSpace, Clone, PartialEq, Eq, Hash)]
    struct Star(u32);

    #[moves]
    impl Star {
        #[step(cost = 1)]
        fn spread(&self) -> impl Iterator<Item = Self> {
            (0..if self.0 == 0 { 3000 } else { 0 }).map(Self)
        }
    }

    let tests = std::sync::atomic::AtomicU32::new(0);
    let search = Star(0).search().timeout(Duration::from_millis(50)).parallel();
    let query = search.until(|_| {
        tests.fetch_add(1, Ordering::Relaxed);
        std::thread::sleep(Duration::from_millis(1));
        false
    });
    assert!(matches!(query.cost(), Err(SearchError::TimedOut { .. })));
    assert!(tests.into_inner() <= 100);
}
