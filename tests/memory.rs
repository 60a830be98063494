//! What searches allocate, as the allocator sees it.

#[allow(dead_code, reason = "these tests use a part of it")]
mod support;

use std::sync::{Mutex, MutexGuard, PoisonError};

use peak_alloc::PeakAlloc;
use search_core::Graph;
use search_core::prelude::*;

use crate::support::*;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// The heap is shared, so each test holds this from its first line.
fn alone() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The most bytes that `f` holds at once.
fn peak(f: impl FnOnce()) -> usize {
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    f();
    HEAP.peak_usage().saturating_sub(before)
}

const SMALL: usize = 256 << 10;

/// Counts to 499, within the bounds that the world gives.
#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = u64)]
struct Counter(#[within(0..*world)] u64);

#[moves]
impl Counter {
    #[step(cost = 1)]
    fn count(&self) -> Option<Self> {
        (self.0 < 499).then_some(Self(self.0 + 1))
    }
}

#[test]
fn a_small_search_does_not_pay_for_huge_bounds() {
    let _alone = alone();
    for bounds in [100_000_000, 1_000_000_000_000] {
        let search = || Counter(0).search_in(&bounds);
        assert!(peak(|| assert_eq!(search().distances().unwrap().iter().count(), 500)) < SMALL);
        assert!(peak(|| assert_forward(search, Counter(499), Ok(Some(499)))) < SMALL);
    }
}

#[test]
fn five_steps_do_not_pay_for_a_huge_grid() {
    let _alone = alone();
    let grid = Grid::from_rows(vec![vec![b'.'; 4000]; 4000]).unwrap();
    for_each_walker!(|at| {
        let search = || at(2000, 2000).search_in(&grid);
        assert!(peak(|| assert_both_ways(search, at(2002, 2003), Ok(Some(5)))) < SMALL);
    });
}

#[test]
fn a_flat_table_over_the_limit_is_hashed_instead() {
    let _alone = alone();
    let (bounds, limit) = report::ROOMY_BOUNDS;
    let search = || Counter(0).search_in(&bounds);
    assert_eq!(report::last(search()).table, report::FLAT);
    assert_eq!(report::last(search().max_memory(limit)).table, report::HASHED);
    assert_eq!(search().max_memory(limit).distances().unwrap().get(&Counter(499)), Some(499));
}

#[test]
fn an_endless_search_stops_near_the_limit() {
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    struct Even(i64);

    #[moves(reversible)]
    impl Even {
        #[step(cost = 1)]
        fn skip(&self) -> [Self; 2] {
            [Self(self.0 + 2), Self(self.0 - 2)]
        }
    }

    type Query = search_core::Query<'static, 'static, Even, search_core::To<Even>>;
    type Question = fn(Query) -> Option<SearchError>;

    let _alone = alone();
    // A debug build would take too long to fill 50 MiB.
    let limit: usize = if cfg!(debug_assertions) { 2 << 20 } else { 50 << 20 };
    let questions: [(&str, Question); 6] = [
        ("cost", |query| query.cost().err()),
        ("path", |query| query.path().err()),
        ("shortest paths", |query| query.shortest_paths().err()),
        ("bidirectional", |query| query.bidirectional().cost().err()),
        ("A*", |query| query.heuristic(|_| 0).path().err()),
        ("IDA*", |query| query.heuristic(|_| u64::MAX).iterative_deepening().cost().err()),
    ];
    for (name, question) in questions {
        let peak = peak(|| {
            let error = question(Even(0).search().max_memory(limit as u64).to(Even(1)));
            assert!(matches!(error, Some(SearchError::MemoryLimit { .. })), "{name}: {error:?}");
        });
        assert!((limit / 3..limit * 3 / 2).contains(&peak), "{name}: {peak} of {limit} bytes");
    }
}

#[test]
fn a_huge_shift_allocates_nothing_large() {
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[search(world = Grid<u8>)]
    struct Flea(#[within(world)] Pos);

    #[moves]
    impl Flea {
        #[step(cost = 1)]
        fn hop(#[each(Offset::AROUND)] way: Offset, #[each([1, 1_000_000])] far: i32) -> Offset {
            way * far
        }
    }

    let _alone = alone();
    let grid = open_grid(50, 50);
    let search = Flea(Pos::new(0, 0)).search_in(&grid);
    assert!(peak(|| assert_eq!(search.distances().unwrap().len(), 2500)) < SMALL);
}

#[test]
fn tied_states_do_not_hoard_the_results_of_their_moves() {
    /// Node 0 leads to 32 others, each with 20,000 moves that find nothing new.
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    struct Airport(#[within(0..=32)] u32);

    #[moves]
    impl Airport {
        #[step(cost = 1..=200)]
        fn fly(&self, #[each(0..20_000)] flight: u32) -> (Self, u32) {
            (Self(1 + (self.0 + flight) % 32), 200)
        }
    }

    let _alone = alone();
    assert!(peak(|| assert_eq!(Airport(0).search().distances().unwrap().len(), 33)) < SMALL);
}

/// A chain of `count` states that lie `gap` apart within `0..=last`. Its last move costs `toll`.
struct Sparse {
    count: u32,
    gap: u32,
    last: u32,
    toll: u64,
}

#[test]
fn sparse_bounds_take_little_more_than_hashing() {
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[search(world = Sparse)]
    struct Stone(#[within(0..=world.last)] u32);

    #[moves]
    impl Stone {
        #[step(cost = ..)]
        fn skip(&self, chain: &Sparse) -> Option<(Self, u64)> {
            let cost = if self.0 / chain.gap == chain.count - 2 { chain.toll } else { 1 };
            (self.0 / chain.gap + 1 < chain.count).then(|| (Self(self.0 + chain.gap), cost))
        }
    }

    let _alone = alone();
    for chain in [
        Sparse { count: 250_000, gap: 400, last: 99_999_999, toll: 3_000_000_000 },
        Sparse { count: 500_000, gap: 500, last: 250_000_000, toll: 1 },
        Sparse { count: 250_000, gap: 16, last: 4_000_000, toll: 1 << 40 },
    ] {
        let bytes = peak(|| {
            let distances = Stone(0).search_in(&chain).distances().unwrap();
            assert_eq!(distances.len(), chain.count as usize);
        });
        assert!(bytes <= 32 << 20, "{bytes} bytes within 0..={}", chain.last);
    }
}

#[test]
fn one_long_step_keeps_to_the_limit() {
    /// Each state has ten million moves.
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    struct Hub<const LEAST: u64, const MOST: u64>(u64);

    #[moves]
    impl<const LEAST: u64, const MOST: u64> Hub<LEAST, MOST> {
        #[step(cost = LEAST..=MOST)]
        fn fan_out(&self, #[each(1..=10_000_000)] to: u64) -> (Self, u64) {
            (Self(self.0 + to), 1)
        }
    }

    fn check<const LEAST: u64, const MOST: u64>() {
        const LIMIT: usize = 1 << 20;
        let search = || Hub::<LEAST, MOST>(0).search().max_memory(LIMIT as u64);
        let bytes = peak(|| {
            let query = || search().to(Hub(u64::MAX));
            for error in [
                query().cost().err(),
                query().heuristic(|_| 0).path().err(),
                query().shortest_paths().err(),
            ] {
                assert!(matches!(error, Some(SearchError::MemoryLimit { .. })), "{error:?}");
            }
            assert_eq!(brief(search().path_tree()).err(), Some("MemoryLimit".into()));
        });
        assert!(bytes < LIMIT * 3 / 2, "{bytes} bytes for the moves");

        // The list of starts is made before any limit is known.
        let crowd = || Search::new((1..1_000_000).map(Hub::<LEAST, MOST>)).max_memory(LIMIT as u64);
        let bytes = peak(|| {
            assert_eq!(brief(crowd().distances()).err(), Some("MemoryLimit".into()));
            assert_eq!(
                brief(crowd().to(Hub(0)).shortest_paths()).err(),
                Some("MemoryLimit".into())
            );
        });
        assert!(bytes < 8_000_000 + LIMIT * 3 / 2, "{bytes} bytes for the starts");
    }

    let _alone = alone();
    check::<1, 1>();
    check::<0, 1>();
    check::<0, 9>();
}

#[test]
fn a_warm_cache_allocates_only_the_list_of_starts() {
    let _alone = alone();
    let (grid, mut cache) = (open_grid(200, 200), search_core::Cache::new());
    let mut ask = |goal: Shifter| {
        let start = Shifter(Pos::new(0, 0));
        let plain = start.search_in(&grid).reusing(&mut cache).to(goal).cost();
        let query = start.search_in(&grid).reusing(&mut cache).to(goal);
        assert!(plain.is_ok() && plain == query.heuristic(|it| it.0.manhattan(goal.0)).cost());
    };
    let goals = [(199, 199), (3, 4)].map(|at| Shifter(at.into()));
    goals.into_iter().for_each(&mut ask);
    // The harness may be starting another test's thread meanwhile.
    let peaks = (0..20).map(|_| peak(|| goals.into_iter().for_each(&mut ask)));
    assert_eq!(peaks.min(), Some(size_of::<Shifter>()));
}

fn chain<W: Copy>(nodes: usize, weight: W) -> Graph<W> {
    Graph::directed(nodes, (1..nodes).map(|to| (to - 1, to, weight))).unwrap()
}

type Limited<'a> = Box<dyn Fn(u64) -> Result<(), SearchError> + 'a>;

/// Questions whose answers are as large as their searches, each under a memory limit.
fn long_questions<'a>(
    plain: &'a Graph<()>,
    signed: &'a Graph<i64>,
) -> [(&'static str, Limited<'a>); 5] {
    let search = |limit| plain.search(0).max_memory(limit);
    let negative = |limit| signed.search(0).max_memory(limit);
    let last = plain.len() - 1;
    [
        ("path", Box::new(move |it| search(it).to(plain.node(last)).path().map(drop))),
        (
            "walk",
            Box::new(move |it| {
                search(it).to(plain.node(last)).walks().try_for_each(|it| it.map(drop))
            }),
        ),
        ("prepare", Box::new(move |it| search(it).prepare().map(drop))),
        ("census", Box::new(move |it| negative(it).census().map(drop))),
        ("negative path", Box::new(move |it| negative(it).to(signed.node(last)).path().map(drop))),
    ]
}

#[test]
fn long_answers_keep_to_the_limit() {
    let _alone = alone();
    for weight in [-1, 1] {
        let (plain, signed) = (chain(20_000, ()), chain(20_000, weight));
        for (name, question) in long_questions(&plain, &signed) {
            let mut answer = Ok(());
            for limit in std::iter::successors(Some(100_000), |it| Some(it * 3 / 2)).take(12) {
                let bytes = peak(|| answer = brief(question(limit as u64)));
                assert!(bytes < limit * 3 / 2, "{name}: {bytes} of {limit} bytes");
                if answer != fails("MemoryLimit") {
                    break;
                }
            }
            assert_eq!(answer, Ok(()), "{name}");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn long_answers_survive_the_allocator_s_refusal() {
    let _alone = alone();
    // One arena, since a thread's own would reserve its address space beforehand.
    let answer = in_child_process("ulimit -v 400000; export MALLOC_ARENA_MAX=1", || {
        let (plain, signed) = (chain(150_000, ()), chain(150_000, -1));
        for (name, question) in long_questions(&plain, &signed) {
            let mut ballast = Vec::with_capacity(400);
            let block = || {
                let mut block = Vec::<u8>::new();
                block.try_reserve_exact(2 << 20).ok().map(|()| block)
            };
            ballast.extend(std::iter::from_fn(block));
            let refusals = std::iter::from_fn(|| ballast.pop().map(drop))
                .map_while(|()| brief(question(u64::MAX)).err())
                .inspect(|error| assert_eq!(error, "MemoryLimit", "{name}"));
            assert!(refusals.count() > 0 && !ballast.is_empty(), "{name}");
        }
        "no abort".into()
    });
    assert_eq!(answer, "no abort");
}

#[test]
fn a_thread_keeps_at_most_8_mib_of_scratch_space() {
    let _alone = alone();
    let grids = [1000, 1448, 1449, 2000, 100].map(|side| open_grid(side, side));
    let before = HEAP.current_usage();
    for grid in &grids {
        let query = Walker(Pos::new(0, 0)).search_in(grid).to(Walker(Pos::new(9, 9)));
        assert_eq!(query.heuristic(blind()).cost(), Ok(Some(18)));
        assert!(HEAP.current_usage().saturating_sub(before) <= (8 << 20) + 4096);
    }
}
