//! Starts with costs, where they meet the kernel for shifts, a cache and the limits.

use std::cell::Cell;
use std::time::{Duration, Instant};

use search_core::Cache;
use search_core::prelude::*;

use crate::support::*;

#[test]
fn late_starts_behind_a_wall_are_reached() {
    let grid = Grid::from_fn(3, 16, |at| if at.row == 1 { b'#' } else { b'.' });
    for_each_walker!(|at| {
        let starts = || (0..16).map(|col| (at(2, col), 100)).chain([(at(0, 0), 0)]);
        let search = || Search::with_costs_in(starts(), &grid);
        assert_eq!(search().to(at(2, 5)).cost(), Ok(Some(100)));
        let distances = search().distances().unwrap();
        assert_eq!((distances.get(&at(2, 5)), distances.len()), (Some(100), 32));
    });
}

#[test]
fn short_trips_leave_a_cache_as_much_room_as_it_had() {
    let (grid, mut cache) = (open_grid(100, 100), Cache::new());
    let at = |row, col| Walker(Pos::new(row, col));
    let mut trip = |starts: i32, goal| {
        let starts = (0..starts).map(|it| (at(it / 100, it % 100), it.unsigned_abs().into()));
        let search = Search::with_costs_in(starts, &grid).max_memory(400_000);
        search.reusing(&mut cache).to(goal).path().map(|path| path.map(|it| it.cost()))
    };
    for _ in 0..3 {
        assert_eq!(trip(1, at(99, 99)), Ok(Some(198)));
        for _ in 0..100 {
            assert_eq!(trip(200, at(0, 1)), Ok(Some(1)));
        }
    }
}

#[test]
fn a_timeout_interrupts_the_sorting_of_starts() {
    let grid = open_grid(1, 1);
    let cost = |place: u64| place.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 1;
    let starts = (0..2_000_000).map(|place| (Walker(Pos::new(0, 0)), cost(place)));
    let search = Search::with_costs_in(starts, &grid).timeout(Duration::from_millis(1));
    let began = Instant::now();
    assert_eq!(brief(search.distances()).err(), Some("TimedOut".into()));
    // Sorting them takes several seconds in this build.
    assert!(began.elapsed() < Duration::from_millis(1500), "{:?}", began.elapsed());
}

#[test]
fn reversing_slow_moves_keeps_a_timeout() {
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[search(world = Cell<u32>)]
    struct Stair(#[within(0..1000)] u32);

    #[moves]
    impl Stair {
        #[step(cost = 1)]
        fn climb(&self, made: &Cell<u32>) -> Self {
            made.set(made.get() + 1);
            std::thread::sleep(Duration::from_millis(10));
            Self(self.0 + 1)
        }
    }

    let made = Cell::new(0);
    let search = Stair(0).search_in(&made).timeout(Duration::from_millis(50));
    assert_eq!(brief(search.backward().distances()).err(), Some("TimedOut".into()));
    assert!(made.get() <= 6, "{} moves", made.get());
}
