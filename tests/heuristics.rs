//! A* and IDA*, with good heuristics and bad ones.

use search_core::prelude::*;

use crate::graphs::*;
use crate::support::*;

#[test]
fn a_heuristic_need_only_be_admissible() {
    for case in cases("S>A 1, S>B 3, A>B 1, B>G 3") {
        let (search, heuristic) = (case.search("S"), |node| if node == 'A' { 4 } else { 0 });
        assert_eq!(search.cost(To('G'), AStar(&heuristic)), Ok(Some(5)));
        assert_eq!(search.path('G', AStar(&heuristic)).unwrap().unwrap().nodes, "SABG");
        assert_eq!(search.cost(To('G'), IdaStar(&heuristic)), Ok(Some(5)));
    }
}

#[test]
fn an_overestimate_still_gives_a_real_path_with_its_true_cost() {
    for case in cases("S=A 1, S=B 3, A=B 1, B=G 3") {
        for (nodes, estimate) in [("A", 100), ("B", 100), ("BG", u64::MAX), ("SABG", u64::MAX)] {
            let heuristic = |node| if nodes.contains(node) { estimate } else { 0 };
            for method in [AStar(&heuristic), IdaStar(&heuristic)] {
                let route = case.search("S").path('G', method).unwrap().unwrap();
                assert!(
                    matches!((&*route.nodes, route.cost), ("SABG", 5) | ("SBG", 6)),
                    "{route:?}"
                );
                assert_eq!(case.search("S").cost(To('G'), method), Ok(Some(route.cost)));
            }
        }
    }
}

#[test]
fn an_exact_heuristic_walks_straight_through_ties() {
    let (grid, goal) = (open_grid(200, 200), Pos::new(199, 199));
    for_each_walker!(|at| {
        let mut expanded = 0;
        let query = at(0, 0).search_in(&grid).until(|it| {
            expanded += 1;
            it.0 == goal
        });
        assert_eq!(query.heuristic(|it| it.0.manhattan(goal)).cost(), Ok(Some(398)));
        assert!(expanded < 450, "{expanded}");

        let query = at(0, 0).search_in(&grid).max_states(450).to(at(199, 199));
        let cost = query.heuristic(|it| it.0.manhattan(goal)).iterative_deepening().cost();
        assert_eq!(cost, Ok(Some(398)));
    });
}

#[test]
fn iterative_deepening_ends_despite_cycles() {
    assert_cost("S=A 0, A=G 1", Some(1));
    assert_cost("S>A 0, A>A 0, A>B 0, B>S 0, B>G 1", Some(1));
    assert_cost("S=A 0", None);
    assert_cost("S=A 1, A=B 1, B=S 1", None);
}

#[test]
fn iterative_deepening_counts_visits_as_states() {
    for case in cases("S>A 1, A>B 1") {
        let within = |visits| case.search("S").max_states(visits).cost(To('G'), IdaStar(&|_| 0));
        // The iterations visit S, then S A, then S A B.
        assert_eq!(within(6), Ok(None));
        assert_eq!(within(5), fails("StateLimit"));
    }
}

#[test]
fn scratch_space_survives_a_nested_search_and_a_panic() {
    let maze = Grid::parse("..#..\n..#..\n.....").unwrap();
    let (start, end) = (Walker(Pos::new(0, 0)), Walker(Pos::new(0, 4)));
    let cost = |from: &Walker, heuristic: &dyn Fn(&Walker) -> u64| {
        from.search_in(&maze).to(end).heuristic(heuristic).cost().unwrap().unwrap()
    };
    assert_eq!(cost(&start, &|it| cost(it, blind())), 8);
    let trap = |it: &Walker| if it.0.col == 3 { panic!("a trap at {it:?}") } else { 0 };
    assert_mentions(&panic_message(|| cost(&start, &trap)), &["trap"]);
    assert_eq!(cost(&start, blind()), 8);
    assert!(search_core::private::kernels_run().contains("scratch"));
}
