//! Limits on cost, states and time, and reports of progress.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use search_core::prelude::*;

use crate::graphs::*;
use crate::support::*;

const TEN_IN_A_LINE: &str = "S=A 1, A=B 1, B=C 1, C=D 1, D=G 1, G=H 1, H=I 1, I=J 1, J=K 1";

#[test]
fn max_cost_is_inclusive() {
    let line = open_grid(1, 10);
    for (limit, expected) in [(5, Some(5)), (4, None)] {
        for case in cases(TEN_IN_A_LINE) {
            let search = case.search("S").max_cost(limit);
            search.assert_both_ways('G', &Ok(expected));
            assert_eq!(search.distances().unwrap().len() as u64, limit + 1);
            assert_eq!(search.shortest_paths(To('G')).unwrap().map(|all| all.cost), expected);
        }
        for_each_walker!(|at| {
            assert_both_ways(|| at(0, 0).search_in(&line).max_cost(limit), at(0, 5), Ok(expected));
        });
    }
}

/// An endless line whose moves take as long as the world says.
#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Duration)]
struct Snail(i64);

#[moves(cost_type = f64, reversible)]
impl Snail {
    #[step(cost = 0.5)]
    fn crawl(&self, pause: &Duration) -> [Self; 2] {
        std::thread::sleep(*pause);
        [Self(self.0 - 1), Self(self.0 + 1)]
    }
}

#[test]
fn max_cost_must_be_a_cost() {
    let within = |limit| move || Snail(0).search_in(&Duration::ZERO).max_cost(limit);
    assert_both_ways(within(f64::NAN), Snail(0), fails("InvalidArgument"));
    assert_both_ways(within(-1.0), Snail(0), fails("InvalidArgument"));
    assert_both_ways(within(-0.0), Snail(0), Ok(Some(0.0)));
    assert_both_ways(within(f64::INFINITY), Snail(3), Ok(Some(1.5)));
}

#[test]
fn max_states_is_inclusive() {
    let grid = open_grid(2, 5);
    for (limit, expected) in [(10, Ok(10)), (9, fails("StateLimit"))] {
        for case in cases(TEN_IN_A_LINE) {
            let distances = case.search("S").max_states(limit).distances();
            assert_eq!(distances.map(|all| all.len()), expected);
        }
        for_each_walker!(|at| {
            let distances = at(0, 0).search_in(&grid).max_states(limit).distances();
            assert_eq!(brief(distances).map(|all| all.len()), expected);
        });
    }
}

#[test]
fn nearest_first_ends_after_one_error() {
    for case in cases(TEN_IN_A_LINE) {
        let met = case.search("S").max_states(3).nearest_first();
        assert_eq!(met, [Ok(('S', 0)), Ok(('A', 1)), Ok(('B', 2)), fails("StateLimit")]);
    }
}

#[test]
fn the_longest_timeout_is_no_deadline_and_the_shortest_stops_every_engine() {
    let line = open_grid(1, 10);
    for (limit, expected) in [(Duration::MAX, Ok(Some(5))), (Duration::ZERO, fails("TimedOut"))] {
        for case in cases(TEN_IN_A_LINE) {
            case.search("S").timeout(limit).assert_both_ways('G', &expected);
        }
        for_each_walker!(|at| {
            let search = || at(0, 0).search_in(&line).timeout(limit);
            assert_both_ways(search, at(0, 5), expected.clone());
        });
    }
}

#[test]
fn slow_moves_do_not_delay_a_timeout() {
    let (pause, began) = (Duration::from_millis(10), Instant::now());
    let search = || Snail(0).search_in(&pause).timeout(3 * pause);
    assert_both_ways(search, Snail(i64::MAX), fails("TimedOut"));
    // Six searches of 30 ms. A look at the clock every 100 moves would take six seconds.
    assert!((18 * pause..Duration::from_secs(3)).contains(&began.elapsed()));
}

#[test]
fn progress_is_reported_now_and_then_until_it_breaks() {
    let (pause, mut seen) = (Duration::from_millis(1), Vec::new());
    let search = Snail(0).search_in(&pause).on_progress(|progress| {
        seen.push(progress.clone());
        if seen.len() < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!(brief(search.distances()).unwrap_err(), "Cancelled");
    assert_eq!(seen.len(), 3);
    assert!(seen[0].states < seen[2].states && seen[0].cost < seen[2].cost, "{seen:?}");
    assert!(seen[2].elapsed >= Duration::from_millis(200), "{seen:?}");
}

#[test]
fn every_engine_can_be_cancelled() {
    for case in cases(TEN_IN_A_LINE) {
        case.search("S").cancelled().assert_both_ways('G', &fails("Cancelled"));
    }
}
