//! A* and IDA*, with good heuristics and bad ones.

mod graphs;

use graphs::*;
use search_core::prelude::*;

#[test]
fn a_heuristic_need_only_be_admissible() {
    for_each_engine!("S>A 1, S>B 3, A>B 1, B>G 3", |graph, Node| {
        let heuristic = |node: &Node| if node.0 == 'A' { 4 } else { 0 };
        let guided = || Node('S').search_in(graph).to(Node('G')).heuristic(heuristic);
        assert_eq!(guided().cost(), Ok(Some(5)));
        assert_eq!(guided().path().unwrap().unwrap().len(), 3);
        assert_eq!(guided().iterative_deepening().cost(), Ok(Some(5)));
    });
}

#[test]
fn an_overestimate_still_gives_a_real_path_with_its_true_cost() {
    for_each_engine!("S=A 1, S=B 3, A=B 1, B=G 3", |graph, Node| {
        for (nodes, estimate) in [("A", 100), ("B", 100), ("BG", u64::MAX), ("SABG", u64::MAX)] {
            let heuristic = |node: &Node| if nodes.contains(node.0) { estimate } else { 0 };
            let guided = || Node('S').search_in(graph).to(Node('G')).heuristic(heuristic);
            for path in [guided().path(), guided().iterative_deepening().path()] {
                let path = path.unwrap().unwrap();
                let route: String = path.states().map(|node| node.0).collect();
                assert!(matches!((&*route, path.cost()), ("SABG", 5) | ("SBG", 6)), "{path}");
            }
            assert_eq!(guided().cost(), Ok(Some(guided().path().unwrap().unwrap().cost())));
        }
    });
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
        let deepening = query.heuristic(|it| it.0.manhattan(goal)).iterative_deepening();
        assert_eq!(deepening.cost(), Ok(Some(398)));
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
    for_each_engine!("S>A 1, A>B 1", |graph, Node| {
        let within = |visits| {
            let query = Node('S').search_in(graph).max_states(visits).to(Node('G'));
            brief(query.heuristic(|_| 0).iterative_deepening().cost())
        };
        // The iterations visit S, then S A, then S A B.
        assert_eq!(within(6), Ok(None));
        assert_eq!(within(5), fails("StateLimit"));
    });
}
