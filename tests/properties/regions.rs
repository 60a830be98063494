//! `regions()`, against union-find.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::time::Duration;

use fastrand::Rng;
use search_core::prelude::*;
use search_core::private::TwoWay;
use search_core::{Lex, Regions};

use crate::support::{assert_mentions, brief, fails};

#[derive(Default)]
struct Towns {
    roads: Vec<Vec<usize>>,
    is_open: Vec<bool>,
    bounds: usize,
    expansions: Cell<usize>,
}

impl Towns {
    fn open(roads: Vec<Vec<usize>>) -> Self {
        Self { is_open: vec![true; roads.len()], bounds: roads.len(), roads, ..Self::default() }
    }

    fn chain(len: usize) -> Self {
        Self::open((0..len).map(|at| vec![at.saturating_sub(1), at + 1]).collect())
    }
}

macro_rules! town {
    ($name:ident($(#[$bounds:meta])?), $cost_type:ty, $cost:expr) => {
        #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[search(world = Towns)]
        struct $name($(#[$bounds])? usize);

        #[moves(cost_type = $cost_type, two_way)]
        impl $name {
            #[valid]
            fn is_open(&self, towns: &Towns) -> bool {
                towns.is_open.get(self.0) == Some(&true)
            }

            #[step(cost = ..)]
            fn drive(&self, towns: &Towns) -> Vec<(Self, $cost_type)> {
                towns.expansions.set(towns.expansions.get() + 1);
                towns.roads[self.0].iter().map(|&to| (Self(to), $cost)).collect()
            }
        }
    };
}
// Any two of these moves overflow, and any two of the next form a negative cycle.
town!(Town(#[within(0..world.bounds)]), u32, u32::MAX - 1);
town!(Gainful(#[within(0..world.bounds)]), i64, -1);
town!(Unbounded(), Lex<u8, u8>, Lex(200, 1));

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<bool>)]
struct Unit(#[within(world)] Pos);

#[moves(cost_type = f64, reversible)]
impl Unit {
    #[valid]
    fn on_floor(&self, map: &Grid<bool>) -> bool {
        map[self.0]
    }

    #[step(cost = 1)]
    fn walk(#[each(Direction::ALL)] toward: Direction) -> Direction {
        toward
    }

    #[step(cost = 1.5, cut_corners = false)]
    fn slant(#[each(Offset::DIAGONAL)] by: Offset) -> Offset {
        by
    }
}

/// The region of each town, by union-find.
fn united(towns: &Towns, starts: &[usize]) -> Vec<Option<usize>> {
    fn root(parents: &mut [usize], mut at: usize) -> usize {
        while parents[at] != at {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        at
    }
    let open = |at: &usize| towns.is_open[*at];
    let parents = &mut (0..towns.roads.len()).collect::<Vec<_>>();
    for from in (0..parents.len()).filter(open) {
        for to in towns.roads[from].iter().copied().filter(open) {
            let (from, to) = (root(parents, from), root(parents, to));
            parents[from] = to;
        }
    }
    let (mut numbers, mut unused) = (vec![None; parents.len()], 0..);
    for start in starts.iter().copied().filter(open) {
        let number = &mut numbers[root(parents, start)];
        *number = number.or_else(|| unused.next());
    }
    (0..parents.len()).map(|at| numbers[root(parents, at)]).collect()
}

#[track_caller]
fn assert_same<S: SearchSpace>(
    regions: &Regions<S>,
    state: impl Fn(usize) -> S,
    expected: &[Option<usize>],
) {
    let found: Vec<_> = (0..expected.len()).map(|at| regions.of(&state(at))).collect();
    assert_eq!(found, expected);
    let len = expected.iter().flatten().max().map_or(0, |last| last + 1);
    assert_eq!((regions.len(), regions.is_empty()), (len, len == 0));
    let mut sizes = vec![0; len + 1];
    expected.iter().flatten().for_each(|&region| sizes[region] += 1);
    assert_eq!((0..=len).map(|region| regions.size(region)).collect::<Vec<_>>(), sizes);
}

fn check<S>(towns: &Towns, starts: &[usize], state: fn(usize) -> S)
where
    S: for<'w> SearchSpace<World<'w> = Towns> + Moves + TwoWay,
{
    let expected = united(towns, starts);
    towns.expansions.set(0);
    let regions = Search::new_in(starts.iter().copied().map(state), towns).regions().unwrap();
    assert_same(&regions, state, &expected);
    assert_eq!(towns.expansions.get(), expected.iter().flatten().count());
    assert_eq!(regions.of(&state(usize::MAX)), None);
}

#[test]
fn graphs_have_the_same_regions_under_every_cost_and_table() {
    for mut rng in (0..150).map(Rng::with_seed) {
        let len = rng.choice([1, 5, 40, 3000]).unwrap();
        let mut towns = Towns::open(vec![Vec::new(); len]);
        for _ in 0..rng.usize(0..=2 * len) {
            let (from, to) = (rng.usize(..len), rng.usize(..len));
            towns.roads[from].push(to);
            towns.roads[to].push(from);
        }
        towns.is_open.fill_with(|| rng.u8(..6) > 0);
        // The table is flat at once, turns flat on the way, or stays hashed.
        towns.bounds = rng.choice([len, 200_000, usize::MAX]).unwrap();
        let count = rng.choice([0, 1, 7, 2 * len]).unwrap();
        let starts: Vec<_> = (0..count).map(|_| rng.usize(..len)).collect();
        check(&towns, &starts, Town);
        check(&towns, &starts, Gainful);
        check(&towns, &starts, Unbounded);
    }
}

#[test]
fn diagonals_that_cut_no_corner_join_no_regions_of_a_map() {
    for mut rng in (0..60).map(Rng::with_seed) {
        let (height, width, walls) = (rng.usize(1..70), rng.usize(1..70), rng.u8(0..=10));
        let map = Grid::from_fn(height, width, |_| rng.u8(..10) >= walls);
        let cells: Vec<_> = map.positions().collect();
        let number = |at: Pos| cells.binary_search(&at).unwrap();
        let sides = |&at: &Pos| map.neighbors(at).map(|(_, side)| number(side)).collect();
        let mut towns = Towns::open(cells.iter().map(sides).collect());
        towns.is_open = cells.iter().map(|&at| map[at]).collect();

        let regions = Search::new_in(map.positions().map(Unit), &map).regions().unwrap();
        let expected = united(&towns, &(0..cells.len()).collect::<Vec<_>>());
        drop(map);
        assert_same(&regions.clone(), |at| Unit(cells[at]), &expected);
        assert_eq!(regions.of(&Unit(Pos::new(-1, 0))), None);
    }
}

#[test]
fn a_move_into_another_region_is_refused_unless_it_leaves_a_wall() {
    let mut towns = Towns::open(vec![vec![], vec![0]]);
    let errors = [
        Search::new_in([0, 1].map(Town), &towns).regions().unwrap_err(),
        Search::new_in([0, 1].map(Unbounded), &towns).regions().unwrap_err(),
    ];
    assert!(errors.iter().all(|it| matches!(it, SearchError::NotReversible { name: "drive", .. })));
    towns.is_open[1] = false;
    check(&towns, &[0, 1], Town);
}

#[test]
fn costs_are_ignored_and_a_limit_on_them_is_refused() {
    let towns = Towns::open(vec![vec![], vec![]]);
    let regions = Search::with_costs_in([(Town(1), 9), (Town(0), 0)], &towns).regions().unwrap();
    assert_same(&regions, Town, &[Some(1), Some(0)]);

    let error = Town(0).search_in(&towns).max_cost(u32::MAX).regions().unwrap_err();
    assert!(matches!(error, SearchError::InvalidArgument { .. }));
    assert_mentions(&error, &["regions()", "max_cost"]);
    assert_eq!(brief(Town(2).search_in(&towns).regions()).map(drop), fails("StartOutOfBounds"));
}

#[test]
fn every_limit_is_kept() {
    let mut towns = Towns::chain(5000);
    for bounds in [5000, usize::MAX] {
        towns.bounds = bounds;
        let search = || Town(0).search_in(&towns);
        let size = |search: Search<'_, '_, Town>| brief(search.regions()).map(|it| it.size(0));
        assert_eq!(size(search().max_states(5000)), Ok(5000));
        assert_eq!(size(search().max_states(4999)), fails("StateLimit"));
        assert_eq!(size(search().max_memory(5000)), fails("MemoryLimit"));
        assert_eq!(size(search().timeout(Duration::ZERO)), fails("TimedOut"));
        assert_eq!(size(search().on_progress(|_| ControlFlow::Break(()))), fails("Cancelled"));

        towns.expansions.set(0);
        assert_eq!(size(search().max_states(10)), fails("StateLimit"));
        assert!(towns.expansions.get() <= 11);
    }
}

#[test]
fn regions_may_be_shared_between_threads() {
    fn is_shareable<T: Send + Sync + Clone + std::fmt::Debug + 'static>() {}
    is_shareable::<Regions<Town>>();
}
