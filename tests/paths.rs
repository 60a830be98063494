//! Single paths: their moves, their replay and their length.

use std::cell::Cell;

use search_core::prelude::*;

use crate::graphs::*;
use crate::support::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Town(#[within(0..=1_000_000)] i32);

#[moves(reversible)]
impl Town {
    #[step(cost = 5)]
    fn walk(&self) -> [Self; 2] {
        [Self(self.0 + 1), Self(self.0 - 1)]
    }

    #[step(cost = 2)]
    fn ride(&self) -> [Self; 2] {
        self.walk()
    }
}

#[test]
fn a_path_names_the_cheaper_of_two_moves() {
    let query = || Town(0).search().max_cost(10).to(Town(2));
    let paths = [
        query().path(),
        query().heuristic(blind()).path(),
        query().heuristic(blind()).iterative_deepening().path(),
        query().bidirectional().path(),
        query().shortest_paths().map(|all| all.unwrap().iter().next()),
        Town(0).search().max_cost(10).path_tree().unwrap().path_to(&Town(2)),
    ];
    for path in paths {
        let path = path.unwrap().unwrap();
        assert_eq!((path.start(), path.end(), path.len(), path.cost()), (&Town(0), &Town(2), 2, 4));
        assert!(path.steps().iter().all(|step| step.via == TownMove::Ride && step.cost == 2));
        assert_eq!(path.to_string().lines().filter(|line| line.contains("Ride")).count(), 2);
    }
}

#[test]
fn ties_are_broken_alike_on_every_run() {
    let grid = open_grid(40, 40);
    for_each_walker!(|at| {
        let query = || at(0, 0).search_in(&grid).to(at(9, 9));
        let paths =
            || [query().path(), query().heuristic(blind()).path(), query().bidirectional().path()];
        assert!((0..5).all(|_| paths() == paths()));
    });
    for case in cases("S>A 1, S>B 1, S>C 1, A>G 1, B>G 1, C>G 1") {
        let path = || case.search("S").path('G', Plain);
        assert!((0..20).all(|_| path() == path()));
    }
}

#[test]
fn a_path_tree_leads_to_each_state_from_its_nearest_start() {
    for case in cases("S>A 1, A>B 1, B>C 1, T>C 1, C>X 1") {
        let tree = case.search("ST").path_tree().unwrap();
        let routes: Vec<_> = tree.iter().map(|(&end, route)| (end, &*route.nodes)).collect();
        assert_eq!(routes, [('A', "SA"), ('B', "SAB"), ('C', "TC"), ('S', "S"), ('T', "T")]);
    }
    let maze = Grid::parse(".#.\n...").unwrap();
    for_each_walker!(|at| {
        let tree = at(0, 0).search_in(&maze).path_tree().unwrap();
        let path = tree.path_to(&at(0, 2)).unwrap().unwrap();
        assert!(path.states().eq(&[at(0, 0), at(1, 0), at(1, 1), at(1, 2), at(0, 2)]));
    });
}

#[test]
fn an_impure_move_is_an_error() {
    /// Crosses a bridge that falls behind it.
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[search(world = Cell<bool>)]
    struct Bank(bool);

    #[moves]
    impl Bank {
        #[step(cost = 1)]
        fn cross(&self, bridge: &Cell<bool>) -> Option<Self> {
            bridge.take().then_some(Self(!self.0))
        }
    }

    let (bridge, goal) = (Cell::new(true), Bank(true));
    let search = || {
        bridge.set(true);
        Bank(false).search_in(&bridge)
    };
    let errors = [
        search().to(goal).path().err(),
        search().to(goal).heuristic(blind()).path().err(),
        search().to(goal).heuristic(|bank| (!bank.0).into()).iterative_deepening().path().err(),
        search().to(goal).shortest_paths().err(),
        search().path_tree().unwrap().path_to(&goal).err(),
    ];
    for error in errors {
        assert!(matches!(error, Some(SearchError::InconsistentMoves { .. })), "{error:?}");
    }
}

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Mile(#[within(0..=1_000_000)] u32);

#[moves]
impl Mile {
    #[step(cost = 1)]
    fn march(&self) -> Self {
        Self(self.0 + 1)
    }
}

#[test]
fn a_million_steps_are_built_without_recursion() {
    let path = Mile(0).search().to(Mile(1_000_000)).path().unwrap().unwrap();
    assert_eq!(path.len(), 1_000_000);
}

#[test]
fn a_million_steps_are_counted_without_recursion() {
    let all = Mile(0).search().to(Mile(1_000_000)).shortest_paths().unwrap().unwrap();
    assert_eq!(all.count(), Ok(1));
    assert_eq!(all.iter().next().unwrap().len(), 1_000_000);
}

#[test]
fn iterative_deepening_goes_deep_without_recursion() {
    let guided = Mile(0).search().to(Mile(200_000)).heuristic(|at| 200_000 - u64::from(at.0));
    assert_eq!(guided.iterative_deepening().cost(), Ok(Some(200_000)));
}
