//! Searches from both ends.

use search_core::prelude::*;

use crate::graphs::*;
use crate::support::*;

#[test]
fn the_first_meeting_need_not_be_the_best() {
    assert_cost("S=M 4, M=G 4, S=G 7", Some(7));
    assert_cost("S=M 4, M=G 4, S=A 3, A=B 1, B=G 3", Some(7));
    assert_cost("S=M 1, M=G 1, S=A 0, A=B 1, B=C 0, C=G 0", Some(1));
}

#[test]
fn the_sides_never_meet_in_an_invalid_state() {
    assert_cost("S=X 1, X=G 1", None);
    assert_cost("S=X 1, X=G 1, S=A 1, A=B 1, B=G 1", Some(3));
    let maze = Grid::parse(".#.\n.#.").unwrap();
    for_each_walker!(|at| {
        assert_both_ways(|| at(0, 0).search_in(&maze), at(0, 2), Ok(None));
    });
}

#[test]
fn an_invalid_start_is_found_though_the_goal_cannot_reach_it() {
    for (text, cost) in [("X=G 1", 1), ("X=G 0", 0), ("X=A 1, X=B 1, X=C 1, X=G 5", 5)] {
        for case in cases(text) {
            case.search("SX").assert_both_ways('G', &Ok(Some(cost)));
        }
    }
}

#[test]
fn the_goal_side_never_enters_an_invalid_start() {
    for case in cases("X=A 1, X=B 1, G>X 1") {
        case.search("X").assert_both_ways('G', &Ok(None));
    }
}

#[test]
fn a_false_promise_gives_an_error_and_no_invented_path() {
    for text in ["S>M 1, G>M 1", "S=M 1, G>M 1, M>G 5"] {
        for case in cases(text) {
            assert_eq!(case.search("S").cost(To('G'), Bidirectional), fails("NotReversible"));
            assert_eq!(case.search("S").path('G', Bidirectional), fails("NotReversible"));
        }
    }
}

#[test]
fn a_debug_build_also_checks_moves_off_the_path() {
    for case in cases("S=G 1, S>A 1") {
        let cost = case.search("S").cost(To('G'), Bidirectional);
        assert_eq!(cost, if cfg!(debug_assertions) { fails("NotReversible") } else { Ok(Some(1)) });
    }
}
