//! Which paths `shortest_paths()` counts.

use search_core::prelude::*;

use crate::graphs::*;
use crate::support::*;

/// Checks the cheapest paths from S to G or H, given in alphabetical order.
fn assert_paths(text: &str, expected: &[&str]) {
    let mut on_any: Vec<_> = expected.concat().chars().collect();
    on_any.sort_unstable();
    on_any.dedup();
    for case in cases(text) {
        let mut all =
            case.search("S").shortest_paths(Until(&|node| "GH".contains(node))).unwrap().unwrap();
        let mut paths: Vec<_> = all.each.iter().map(|route| &route.nodes).collect();
        paths.sort_unstable();
        assert_eq!(paths, expected);
        assert_eq!(all.count, expected.len() as u128);
        assert!(
            all.each.iter().all(|it| it.steps.iter().map(|step| step.1).sum::<u64>() == all.cost)
        );

        all.nodes.sort_unstable();
        assert_eq!(all.nodes, on_any);
    }
}

#[test]
fn parallel_moves_of_equal_cost_are_two_paths() {
    assert_paths("S>G 1, S>G 1", &["SG", "SG"]);
    assert_paths("S>G 2, S>G 1", &["SG"]);
}

#[test]
fn a_move_that_changes_nothing_is_no_step() {
    assert_paths("S>A 2, A>A 0, A>G 3", &["SAG"]);
}

#[test]
fn no_path_enters_a_start() {
    assert_paths("S=A 0, A>G 4", &["SAG"]);
}

#[test]
fn a_free_cycle_is_an_error_on_a_cheapest_route_only() {
    for case in cases("S>A 1, A=B 0, B>G 1") {
        assert_eq!(case.search("S").shortest_paths(To('G')).unwrap_err(), "ZeroCostCycle");
    }
    assert_paths("S>A 1, A=B 0, B>G 1, S>G 1", &["SG"]);
}

#[test]
fn free_moves_add_paths_to_states_already_reached() {
    assert_paths("S>A 1, S>B 1, B>A 0, A>G 1", &["SAG", "SBAG"]);
    assert_paths("S>B 1, S>A 1, B>A 0, A>G 1", &["SAG", "SBAG"]);
    assert_paths("S>G 2, S>A 2, A>B 0, B>G 0", &["SABG", "SG"]);
    assert_paths("S>A 2, S>G 2, A>B 0, B>G 0", &["SABG", "SG"]);
}

#[test]
fn every_cheapest_goal_counts_and_a_path_ends_at_its_first() {
    assert_paths("S>G 1, S>H 1, G>H 0", &["SG", "SH"]);
    assert_paths("S>G 1, S>H 2", &["SG"]);
}

/// 130 diamonds in a chain from 0 to 390, and one dear move from 0 to 391.
#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Chain(u16);

#[moves]
impl Chain {
    #[step(cost = 1)]
    fn follow(&self) -> Vec<Self> {
        match self.0 {
            390.. => vec![],
            at if at % 3 == 0 => vec![Self(at + 1), Self(at + 2)],
            at => vec![Self(at.next_multiple_of(3))],
        }
    }

    #[step(cost = 1000)]
    fn leave(&self) -> Option<Self> {
        (self.0 == 0).then_some(Self(391))
    }
}

fn paths_to(goal: u16) -> search_core::ShortestPaths<Chain> {
    Chain(0).search().to(Chain(goal)).shortest_paths().unwrap().unwrap()
}

#[test]
fn too_many_paths_to_count_can_still_be_listed() {
    assert_eq!(paths_to(3 * 127).count(), Ok(1 << 127));
    assert_eq!(brief(paths_to(390).count()), fails("CountOverflow"));
    assert_eq!(paths_to(390).iter().next().unwrap().len(), 260);
}

#[test]
fn paths_that_lead_nowhere_do_not_overflow_the_count() {
    assert_eq!(paths_to(391).count(), Ok(1));
}

#[test]
fn count_mod_takes_any_modulus_but_zero() {
    for goal in [0, 390] {
        assert_eq!(brief(paths_to(goal).count_mod(0)), fails("InvalidArgument"));
        assert_eq!(paths_to(goal).count_mod(1), Ok(0));
    }
    // 2^64 leaves 1, so 2^130 leaves 2^2.
    assert_eq!(paths_to(390).count_mod(u64::MAX), Ok(4));
    assert_eq!(paths_to(390).count_mod(1000), Ok(824));
}

#[test]
fn an_open_grid_has_a_binomial_number_of_paths() {
    let grid = open_grid(11, 11);
    for_each_walker!(|at| {
        let all = at(0, 0).search_in(&grid).to(at(10, 10)).shortest_paths().unwrap().unwrap();
        assert_eq!((all.count(), all.states().count()), (Ok(184_756), 121));
    });
}

#[test]
fn an_overflow_beside_the_cheapest_paths_is_no_error() {
    let (dear, dearer) = (u64::MAX / 4 * 3, u64::MAX / 5 * 4);
    for case in cases(&format!("S>A {dear}, A>B {dear}, S>G {dearer}")) {
        assert!(matches!(case.search("S").shortest_paths(To('G')), Ok(Some(_))));
    }
}

#[test]
fn under_elapsed_a_path_that_is_late_and_catches_up_is_not_counted() {
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    struct Place(u8);

    #[moves]
    impl Place {
        #[step(cost = 1..=2)]
        fn walk(&self, #[each([2, 1])] minutes: u64) -> Option<(Self, u64)> {
            (self.0 == 0).then_some((Self(1), minutes))
        }

        /// It leaves at minute 5, and arrives at minute 8.
        #[step(cost = 3..)]
        fn ride(&self, #[elapsed] now: u64) -> Option<(Self, u64)> {
            (self.0 == 1 && now <= 5).then(|| (Self(2), 8 - now))
        }
    }

    let all = Place(0).search().to(Place(2)).shortest_paths().unwrap().unwrap();
    assert_eq!((all.cost(), all.count()), (8, Ok(1)));
    let moves: Vec<_> = all.edges().map(|(_, step)| (step.via, step.cost)).collect();
    assert_eq!(moves, [(PlaceMove::Walk { minutes: 1 }, 1), (PlaceMove::Ride, 7)]);
}
