//! `cut_corners = false` and jump points, against Dijkstra's algorithm written out on random maps.

use std::f64::consts::SQRT_2;
use std::ops::ControlFlow;
use std::time::Duration;

use fastrand::Rng;
use search_core::prelude::*;
use search_core::private::kernels_run;
use search_core::{Cost, Path};

use crate::oracle::{pick, seeds};

type Map = Grid<bool>;

trait Unit: for<'w> Moves<World<'w> = Map> + Copy + std::fmt::Debug + 'static {
    /// Each shift with its cost, and whether it may cut corners.
    fn shifts() -> Vec<(Offset, f64, bool)>;
    fn at(at: Pos) -> Self;
    fn pos(self) -> Pos;
}

macro_rules! unit {
    ($name:ident, $cost_type:ty: $($step:ident $offsets:expr, $cost:expr, $cuts:tt;)*) => {
        #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[search(world = Map)]
        struct $name(#[within(world)] Pos);

        #[moves(cost_type = $cost_type)]
        impl $name {
            #[valid]
            fn on_floor(&self, map: &Map) -> bool {
                map[self.0]
            }

            $(
                #[step(cost = $cost, cut_corners = $cuts)]
                fn $step(#[each($offsets)] by: Offset) -> Offset {
                    by
                }
            )*
        }

        impl Unit for $name {
            fn shifts() -> Vec<(Offset, f64, bool)> {
                [$(&$offsets.map(|by| (by, f64::from($cost), $cuts))[..]),*].concat()
            }

            fn at(at: Pos) -> Self {
                Self(at)
            }

            fn pos(self) -> Pos {
                self.0
            }
        }
    };
}

const SIDES: [Offset; 4] =
    [Offset::new(-1, 0), Offset::new(0, 1), Offset::new(1, 0), Offset::new(0, -1)];
const LEAPS: [Offset; 3] = [Offset::new(0, 2), Offset::new(-2, 1), Offset::new(1, -3)];

unit!(Octile, f64: walk SIDES, 1.0, true; slant Offset::DIAGONAL, SQRT_2, false;);
unit!(King, u64: walk Offset::AROUND, 1, false;);
unit!(Double, u32: walk SIDES, 3, true; slant Offset::DIAGONAL, 6, false;);
unit!(Thirds, u64: walk SIDES, 2, true; slant Offset::DIAGONAL, 3, false;);
unit!(Cheap, u64: walk SIDES, 3, true; slant Offset::DIAGONAL, 2, false;);
unit!(Dear, u64: walk SIDES, 2, true; slant Offset::DIAGONAL, 5, false;);
unit!(Leaper, u64: walk Offset::AROUND, 1, false; leap LEAPS, 1, false;);
unit!(Cutter, u64: walk SIDES, 2, false; slant Offset::DIAGONAL, 3, true;);

fn steps<U: Unit>(map: &Map, from: Pos) -> Vec<(Pos, f64)> {
    let is_open = |at: Pos| map.get(at) == Some(&true);
    let is_between = |value: i32, a: i32, b: i32| (value - a) * (value - b) <= 0;
    let has_room = |to: Pos| {
        let near = (-3..=3).flat_map(|rows| (-3..=3).map(move |cols| from + (rows, cols)));
        near.filter(|at| {
            is_between(at.row, from.row, to.row) && is_between(at.col, from.col, to.col)
        })
        .all(|at| at == from || is_open(at))
    };
    let ends = U::shifts().into_iter().map(|(by, cost, cuts)| (from + by, cost, cuts));
    ends.filter(|it| is_open(it.0) && (it.2 || has_room(it.0))).map(|it| (it.0, it.1)).collect()
}

fn oracle(steps: &Grid<Vec<(Pos, f64)>>, starts: &[Pos]) -> Grid<f64> {
    let mut costs = steps.map(|_| f64::INFINITY);
    let mut open: Vec<_> = starts.iter().map(|&start| (start, 0.0)).collect();
    while let Some(least) = (0..open.len()).min_by(|&a, &b| f64::total_cmp(&open[a].1, &open[b].1))
    {
        let (at, cost) = open.swap_remove(least);
        if cost < costs[at] {
            costs[at] = cost;
            open.extend(steps[at].iter().map(|&(to, step)| (to, cost + step)));
        }
    }
    costs
}

fn random_map(rng: &mut Rng) -> Map {
    let (walls, room) = (pick(rng, &[0, 2, 10, 25, 40]), pick(rng, &[5, 100]));
    Grid::from_fn(rng.usize(1..28), rng.usize(1..28), |at| {
        let is_partition = at.row % room == 4 || at.col % room == 4;
        rng.u8(..100) >= if is_partition { 75 } else { walls }
    })
}

fn number(cost: impl Cost) -> f64 {
    cost.to_string().parse().unwrap()
}

/// Checks trips on random maps, and says whether jump points found them.
fn jumps<U: Unit>(maps: u64) -> bool {
    kernels_run();
    for mut rng in seeds(maps) {
        let map = random_map(&mut rng);
        let steps = Grid::from_fn(map.height(), map.width(), |at| steps::<U>(&map, at));
        let cells: Vec<_> = map.positions().collect();
        let starts: Vec<_> = (0..rng.usize(1..=2)).map(|_| pick(&mut rng, &cells)).collect();
        let search = || Search::new_in(starts.iter().map(|&at| U::at(at)), &map);
        let (costs, distances) = (oracle(&steps, &starts), search().distances().unwrap());
        for goal in (0..25).map(|_| pick(&mut rng, &cells)) {
            let is_right = |cost: Option<U::Cost>| match cost {
                Some(cost) => (number(cost) - costs[goal]).abs() < 1e-9,
                None => costs[goal].is_infinite(),
            };
            let (query, least) = (|| search().to(U::at(goal)), distances.get(&U::at(goal)));
            let path = query().path().unwrap();
            assert!(is_right(path.as_ref().map(Path::cost)), "{starts:?} {goal} {path:?}");
            assert!(is_right(query().cost().unwrap()) && is_right(least));
            let neighbors =
                U::at(goal).neighbors_in(&map).map(|it| (it.state.pos(), number(it.cost)));
            assert_eq!(neighbors.collect::<Vec<_>>(), steps[goal]);

            let Some((path, least)) = path.zip(least) else { continue };
            assert!(starts.contains(&path.start().pos()) && path.end().pos() == goal);
            for (from, step) in path.states().zip(path.steps()) {
                assert!(steps[from.pos()].contains(&(step.state.pos(), number(step.cost))));
            }
            let within = |limit| search().max_cost(limit).to(U::at(goal)).cost().unwrap();
            assert!(within(least).is_some_and(|cost| cost <= least));
            if let Some(before) = path.states().nth_back(1) {
                assert_eq!(within(distances.get(before).unwrap()), None);
            }
        }
    }
    kernels_run().contains("jump points")
}

#[test]
fn eight_ways_are_searched_by_jump_points() {
    assert!(jumps::<Octile>(80) && jumps::<Thirds>(80));
}

#[test]
fn so_are_diagonals_that_cost_one_side_or_two() {
    assert!(jumps::<King>(80) && jumps::<Double>(80));
}

#[test]
fn other_shifts_are_left_to_the_ordinary_engines() {
    assert!(!jumps::<Cheap>(15) && !jumps::<Dear>(15));
    assert!(!jumps::<Leaper>(30) && !jumps::<Cutter>(15));
}

#[test]
fn a_limit_that_only_another_order_of_steps_keeps_is_met() {
    let (map, goal) = (Grid::filled(3, 4, true), Octile(Pos::new(2, 3)));
    let search = || Octile(Pos::new(0, 0)).search_in(&map);
    let least = search().distances().unwrap().get(&goal).unwrap();
    assert_eq!(search().max_cost(least).to(goal).cost(), Ok(Some(least)));
    assert_eq!(search().max_cost(least.next_down()).to(goal).cost(), Ok(None));
}

#[test]
fn jump_points_keep_every_limit() {
    let mut rng = Rng::with_seed(0);
    let map = Grid::from_fn(200, 200, |at| at.row == 199 || at.col == 0 || rng.u8(..10) > 1);
    let (search, goal) = (|| King(Pos::new(0, 0)).search_in(&map), King(map.last_pos()));
    let error = |search: Search<'_, '_, King>| search.to(goal).path().unwrap_err();
    assert!(matches!(error(search().max_states(50)), SearchError::StateLimit { .. }));
    assert!(matches!(error(search().max_memory(2000)), SearchError::MemoryLimit { .. }));
    assert!(matches!(error(search().timeout(Duration::ZERO)), SearchError::TimedOut { .. }));
    let cancelled = search().on_progress(|_| ControlFlow::Break(()));
    assert!(matches!(error(cancelled), SearchError::Cancelled { .. }));
}

#[test]
fn a_short_trip_across_a_large_field_queues_few_cells() {
    let (map, start) = (Grid::filled(2000, 2000, true), Pos::new(1000, 1000));
    let search = Thirds(start).search_in(&map).max_states(60);
    assert_eq!(search.to(Thirds(start + (5, -2))).cost(), Ok(Some(12)));
}

#[test]
fn a_heuristic_starts_with_costs_and_a_network_change_no_cost() {
    let map = Grid::parse("..#.\n.#..\n....").unwrap().map(|&cell| cell == b'.');
    let (start, goal) = (Thirds(Pos::new(0, 1)), Thirds(Pos::new(0, 3)));
    assert_eq!(start.search_in(&map).to(goal).heuristic(|_| 0).cost(), Ok(Some(15)));
    assert_eq!(Search::with_costs_in([(start, 4)], &map).to(goal).cost(), Ok(Some(19)));
    let network = start.search_in(&map).prepare().unwrap();
    assert_eq!(network.router().cost(&start, &goal), Ok(Some(15)));
}
