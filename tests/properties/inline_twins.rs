//! An inline search and its declared twin must give the same answers and the same errors.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::time::Duration;

use fastrand::Rng;
use search_core::inline::Go;
use search_core::{
    Bottleneck, Distinct, Graph, prelude::*, search_from, search_from_all, search_with_costs,
};

use crate::support::{brief, estimate, goal};

/// A random graph, of which the last node is out of bounds, with a question and its limits.
#[derive(Debug)]
struct Case {
    arcs: Vec<Vec<(usize, u8)>>,
    is_open: Vec<bool>,
    starts: Vec<(usize, u8)>,
    goal: usize,
    max_cost: Option<u8>,
    max_states: u64,
    max_memory: u64,
}

impl Case {
    fn new(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let nodes = if seed.is_multiple_of(20) { 400 } else { rng.usize(2..16) };
        let pairs = |rng: &mut Rng, count, end| -> Vec<_> {
            (0..rng.usize(count)).map(|_| (rng.usize(..end), rng.u8(..10))).collect()
        };
        Self {
            arcs: (0..nodes).map(|_| pairs(rng, 1..4, nodes)).collect(),
            is_open: (0..nodes).map(|_| rng.u8(..8) > 0).collect(),
            starts: pairs(rng, 0..4, nodes - usize::from(!seed.is_multiple_of(7))),
            goal: rng.usize(..nodes),
            max_cost: (rng.u8(..4) == 0).then(|| rng.u8(..12)),
            max_states: if rng.u8(..8) == 0 { rng.u64(..6) } else { u64::MAX },
            max_memory: if rng.u8(..16) == 0 { 1 } else { 1 << 30 },
        }
    }

    fn bound(&self) -> usize {
        self.arcs.len() - 1
    }
}

/// Every question's answer as text. `$state` makes a state of a node, and `$node` undoes that.
macro_rules! answers {
    ($case:ident, $search:expr, $state:expr, $node:expr, $cost:expr $(, $modulus:literal)?) => {{
        let search = || {
            let search = $search.max_states($case.max_states).max_memory($case.max_memory);
            let search = search.timeout(Duration::from_secs(3600));
            match $case.max_cost {
                Some(most) => search.max_cost($cost(most)),
                None => search,
            }
        };
        let nodes = || (0..$case.arcs.len()).map($state);
        let is_goal = |it: &_| $node(it) % 5 == $case.goal % 5;
        // It is often too high, so an estimate that went unused would show in the paths.
        let guess = |it: &_| $cost(u8::try_from($node(it) % 4).unwrap());
        let to = || search().to($state($case.goal));
        let until = || search().until(goal(&is_goal));
        let guided = || until().heuristic(estimate(&guess));
        macro_rules! text {
            ($answer:expr, $it:pat => $plain:expr) => {
                format!("{:?}", brief($answer).map(|$it| $plain))
            };
        }
        macro_rules! path {
            ($answer:expr) => {
                text!($answer, path => path.map(|path| {
                    let states: Vec<_> = path.states().map($node).collect();
                    (path.cost(), path.len(), path.is_empty(), states)
                }))
            };
        }
        [
            ("cost", text!(to().cost(), cost => cost)),
            ("nearest", text!(until().nearest(), it => it.map(|it| ($node(&it.0), it.1)))),
            ("path", path!(until().path())),
            ("A* cost", text!(guided().cost(), cost => cost)),
            ("A* nearest", text!(guided().nearest(), it => it.map(|it| ($node(&it.0), it.1)))),
            ("A* path", path!(guided().path())),
            $(
                ("count_paths", text!(until().count_paths(), count => count)),
                ("count_paths_mod", text!(until().count_paths_mod($modulus), count => count)),
            )?
            ("negative_cycle", path!(search().negative_cycle())),
            ("distances", text!(search().distances(), all => {
                let mut listed: Vec<_> = all.iter().map(|it| ($node(&it.0), it.1)).collect();
                listed.sort_by_key(|it| it.0);
                let asked: Vec<_> = nodes().map(|it| all.get(&it)).collect();
                (all.len(), all.is_empty(), listed, asked)
            })),
            ("path_tree", text!(search().path_tree(), tree => {
                nodes().map(|it| (tree.cost(&it), path!(tree.path_to(&it)))).collect::<Vec<_>>()
            })),
        ]
    }};
}

/// A test of one kind of search. The first two closures make its moves of an arc, and the last
/// makes a cost of a small number.
macro_rules! twins {
    (
        $name:ident: $paid:ty => $cost:ty, [$($range:tt)*], $(within $bound:ident,)? $(elapsed $now:ident,)?
        |$go:ident, $to:ident, $weight:ident| $inline:expr, $declared:expr, $small:expr
        $(, counts modulo $modulus:literal)?
    ) => {
        #[test]
        fn $name() {
            #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
            #[search(world = Case)]
            struct Twin($(#[within(0..world.$bound())])? usize);

            #[moves(cost_type = $cost)]
            impl Twin {
                #[valid]
                fn is_open(&self, case: &Case) -> bool {
                    case.is_open[self.0]
                }

                #[step(cost = $($range)*)]
                fn follow(&self, case: &Case, $(#[elapsed] $now: u64)?) -> Vec<(Self, $cost)> {
                    case.arcs[self.0].iter().map(|&($to, $weight)| (Self($to), $declared)).collect()
                }
            }

            let (cost, mut found): (fn(u8) -> $cost, _) = ($small, 0);
            let (plain, node) = (|it: &usize| *it, |it: &Twin| it.0);
            for seed in 0..300 {
                let case = &Case::new(seed);
                let valid = |&at: &usize| case.is_open[at];
                let moves = |&at: &usize, $go: &mut Go<usize, $paid>| {
                    for &($to, $weight) in &case.arcs[at] {
                        $inline;
                    }
                };
                let priced = || case.starts.iter().map(|it| (it.0, cost(it.1)));
                let free = || case.starts.iter().map(|it| it.0);
                let inline = if seed % 3 == 0 {
                    let start = || search_with_costs(priced())$(.within(0..case.$bound()))?;
                    answers!(case, start().valid(valid).moves(moves), usize::from, plain, cost $(, $modulus)?)
                } else {
                    let start = || search_from_all(free())$(.within(0..case.$bound()))?;
                    assert_eq!(start().moves(moves).algorithm(), Twin::ALGORITHM);
                    answers!(case, start().valid(valid).moves(moves), usize::from, plain, cost $(, $modulus)?)
                };
                let search = || match seed % 3 {
                    0 => Search::with_costs_in(priced().map(|it| (Twin(it.0), it.1)), case),
                    _ => Search::new_in(free().map(Twin), case),
                };
                let declared = answers!(case, search(), Twin, node, cost $(, $modulus)?);
                for (inline, declared) in inline.iter().zip(&declared) {
                    assert_eq!(inline, declared, "seed {seed}: {case:?}");
                }
                found += usize::from(inline[2].1.starts_with("Ok(Some"));
            }
            assert!(found > 50, "only {found} cases have a path");
        }
    };
}

twins!(unit_costs: () => u64, [1..=1], within bound,
    |go, to, _weight| go.to(to), 1, u64::from,
    counts modulo 2);
twins!(zero_or_one: bool => u64, [0..=1], within bound,
    |go, to, weight| go.pay(to, weight > 3), u64::from(weight > 3), u64::from,
    counts modulo 2);
twins!(timetables: u64 => u64, [..], within bound, elapsed now,
    |go, to, weight| go.pay(to, wait(go.elapsed(), weight)), wait(now, weight), u64::from,
    counts modulo 2);
twins!(hashed_floats: f64 => f64, [..],
    |go, to, weight| go.pay(to, f64::from(weight) / 4.0), f64::from(weight) / 4.0, f64::from);
twins!(negative_costs: i64 => i64, [..], within bound,
    |go, to, weight| go.pay(to, i64::from(weight) - 2), i64::from(weight) - 2, i64::from);
twins!(hashed_custom_costs: Bottleneck<u8> => Bottleneck<u8>, [..],
    |go, to, weight| go.pay(to, Bottleneck(weight)), Bottleneck(weight), Bottleneck);

/// The time until the end of a ride that leaves once in each period.
fn wait(now: u64, period: u8) -> u64 {
    now.next_multiple_of(u64::from(period) + 1) - now + u64::from(period % 3)
}

#[test]
fn every_other_integer_adds_up_as_a_graphs_weight() {
    for seed in 0..50 {
        let case = Case::new(seed);
        let arcs = case.arcs.iter().enumerate();
        // Sums of such weights outgrow a `u8`.
        let edges = arcs.flat_map(|(at, arcs)| arcs.iter().map(move |it| (at, it.0, it.1 * 28)));
        let bytes = Graph::directed(case.arcs.len(), edges.clone()).unwrap();
        let twin = Graph::directed(bytes.len(), edges.map(|it| (it.0, it.1, u64::from(it.2))));
        let twin = twin.unwrap();
        let expected = twin.search(0).to(twin.node(case.goal)).cost();
        macro_rules! check {
            ($($paid:ty)*) => {$(
                let search = search_from(0).moves(|&at, go| {
                    bytes.arcs(at).for_each(|(to, weight)| go.pay(to, <$paid>::from(weight)));
                });
                assert_eq!(search.to(case.goal).cost(), expected, "seed {seed}");
            )*};
        }
        check!(u8 u16 u32 u128 usize i32);
    }
}

/// Compares the states that are reached within bounds. The closure makes a random state, which may
/// lie outside them, and each state has four such moves.
macro_rules! bounded_twins {
    ($name:ident: $start:expr, $bounds:expr, $twin:ident($(#[$within:meta])? $value:ty), $random:expr) => {
        #[test]
        fn $name() {
            #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
            #[search(world = u64)]
            struct $twin($(#[$within])? $value);

            #[moves]
            impl $twin {
                #[step(cost = 1)]
                fn jump(&self, seed: &u64) -> [Self; 4] {
                    successors(&self.0, *seed, $random).map(Self)
                }
            }

            let mut reached = 0;
            for seed in 0..20 {
                let start = search_from($start).within($bounds);
                let search = start.moves(|it, go| go.all(successors(it, seed, $random)));
                let inline = search.distances().unwrap();
                let declared = $twin($start).search_in(&seed).distances().unwrap();
                let listed: HashSet<_> = inline.iter().map(|it| ($twin(it.0), it.1)).collect();
                assert_eq!(listed, declared.iter().collect(), "seed {seed}");
                assert!(inline.iter().all(|(it, cost)| inline.get(&it) == Some(cost)));
                reached += inline.len();
            }
            assert!(reached > 100, "only {reached} states were reached");
        }
    };
}

fn successors<T: Hash>(from: &T, seed: u64, random: fn(&mut Rng) -> T) -> [T; 4] {
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one((from, seed));
    let mut rng = Rng::with_seed(hash);
    [(); 4].map(|()| random(&mut rng))
}

fn map() -> Grid<u8> {
    Grid::filled(5, 7, b'.')
}

fn graph() -> Graph<()> {
    Graph::directed(9, []).unwrap()
}

fn cell(rng: &mut Rng) -> Pos {
    Pos::new(rng.i32(-1..5), rng.i32(0..8))
}

bounded_twins!(a_range: 0, -9..30, Twin(#[within(-9..30)] i16), |rng| rng.i16(-12..33));
bounded_twins!(a_grid: Pos::new(0, 0), &map(), Twin(#[within(map())] Pos), cell);
bounded_twins!(an_array_in_a_range: [1; 3], 1..=6, Twin(#[within(1..=6)] [u8; 3]),
    |rng| [rng.u8(..7), rng.u8(1..8), rng.u8(1..7)]);
bounded_twins!(an_array_on_a_grid: [Pos::new(0, 0); 2], &map(), Twin(#[within(map())] [Pos; 2]),
    |rng| [cell(rng), cell(rng)]);
bounded_twins!(permutations: [0, 1, 2, 3], Permutations, Twin(#[within(Permutations)] [u8; 4]), |rng| {
    let mut order = [0, 1, 2, if rng.u8(..5) == 0 { 4 } else { 3 }];
    rng.shuffle(&mut order);
    order
});
bounded_twins!(distinct: [2, 3, 4], Distinct(2..7), Twin(#[within(Distinct(2..7))] [u8; 3]),
    |rng| [rng.u8(2..8), rng.u8(2..7), rng.u8(1..7)]);
bounded_twins!(distinct_in_a_tuple: ([2, 3], 0), (Distinct(2..7), 0..3),
    Twin(#[within((Distinct(2..7), 0..3))] ([u8; 2], u8)),
    |rng| ([rng.u8(2..8), rng.u8(1..7)], rng.u8(..4)));
bounded_twins!(whole_types: (0, true, Direction::Up), (.., .., ..),
    Twin((i8, bool, Direction)),
    |rng| (rng.i8(..) | 0x3f, rng.bool(), Direction::ALL[rng.usize(..4)]));
bounded_twins!(a_tuple: (Pos::new(0, 0), 0, 'a'), (&map(), &graph(), 'a'..='c'),
    Twin(#[within((map(), graph(), 'a'..='c'))] (Pos, usize, char)),
    |rng| (cell(rng), rng.usize(..10), rng.char('a'..='d')));
