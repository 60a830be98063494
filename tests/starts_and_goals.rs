//! Odd starts and goals, invalid states, and the tables behind the answers.

use std::cell::Cell;

use search_core::prelude::*;

use crate::graphs::*;
use crate::support::*;

#[test]
fn no_start_reaches_nothing_and_a_repeated_one_counts_once() {
    for case in cases("S=G 1") {
        let none = case.search("");
        none.assert_both_ways('G', &Ok(None));
        assert_eq!(none.distances().unwrap().len(), 0);
        assert_eq!(none.nearest_first(), []);

        let twice = case.search("SS").max_states(2);
        assert_eq!(twice.distances().unwrap().len(), 2);
        assert_eq!(twice.nearest_first(), [Ok(('S', 0)), Ok(('G', 1))]);
        assert_eq!(twice.shortest_paths(To('G')).unwrap().unwrap().count, 1);
    }
}

#[test]
fn a_start_out_of_bounds_is_an_error_that_names_the_field() {
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    struct Lift {
        #[within(0..3)]
        shaft: u8,
        #[within(1..=9)]
        floor: u8,
    }

    #[moves]
    impl Lift {
        #[step(cost = 1)]
        fn rise(&self) -> Self {
            Self { floor: self.floor + 1, ..*self }
        }
    }

    let error = Lift { shaft: 0, floor: 77 }.search().distances().unwrap_err();
    assert_mentions(&error, &["floor", "77"]);
    for case in cases("S=G 1") {
        case.search("S?").assert_both_ways('S', &fails("StartOutOfBounds"));
    }
}

#[test]
fn an_invalid_start_is_searched_from() {
    for case in cases("X=A 1, A=G 1") {
        case.search("X").assert_both_ways('G', &Ok(Some(2)));
        assert_eq!(case.search("X").distances().unwrap()[&'X'], 0);
    }
    let maze = Grid::parse("#..\n.#.").unwrap();
    for_each_walker!(|at| {
        assert_both_ways(|| at(0, 0).search_in(&maze), at(1, 2), Ok(Some(3)));
        assert_eq!(at(0, 0).search_in(&maze).distances().unwrap().len(), 5);
    });
}

#[test]
fn the_start_may_be_the_goal() {
    for case in cases("S=A 1, X=A 1") {
        for (search, start) in [(case.search("S"), 'S'), (case.search("X"), 'X')] {
            search.assert_both_ways(start, &Ok(Some(0)));
            assert_eq!(search.path(start, Plain).unwrap().unwrap().steps, []);
            assert_eq!(search.shortest_paths(To(start)).unwrap().unwrap().count, 1);
        }
    }
}

#[test]
fn a_goal_that_no_move_may_enter_needs_no_search() {
    for case in cases("S=X 1, S=? 1") {
        for goal in ['X', '?'] {
            case.search("S").assert_both_ways(goal, &Ok(None));
        }
        assert_eq!(*case.followed.borrow(), []);
    }
}

#[test]
fn a_position_past_the_edge_is_not_the_next_row() {
    let grid = open_grid(3, 3);
    for_each_walker!(|at| {
        let distances = at(0, 0).search_in(&grid).distances().unwrap();
        assert_eq!(distances.get(&at(1, 0)), Some(1));
        assert_eq!([at(0, 3), at(1, -1)].map(|state| distances.get(&state)), [None; 2]);
    });
}

#[test]
fn an_invalid_state_is_never_seen() {
    for case in cases("S>X 1, S>A 1, A>X 1, X>G 1") {
        let (search, invalid) = (case.search("S"), Until(&|node| node == 'X'));
        assert_eq!(search.max_states(2).distances(), Ok([('S', 0), ('A', 1)].into()));
        assert_eq!(search.max_states(2).cost(invalid, Plain), Ok(None));

        let heuristic = |node| {
            assert_ne!(node, 'X');
            0
        };
        assert_eq!(search.cost(invalid, AStar(&heuristic)), Ok(None));
        assert_eq!(search.cost(invalid, IdaStar(&heuristic)), Ok(None));
    }
    let maze = Grid::parse("..\n#.").unwrap();
    for_each_walker!(|at| {
        let search = || at(0, 0).search_in(&maze).max_states(3);
        assert_eq!(search().distances().unwrap().iter().count(), 3);
        assert_eq!(search().until(|it| *it == at(1, 0)).cost(), Ok(None));
    });
}

#[test]
fn valid_is_asked_only_within_bounds() {
    for case in cases("S=X 1, S=A 1, A=X 1, A=B 1, B=X 1, B=? 1") {
        case.search("S").distances().unwrap();
        let asked = case.validated.borrow();
        assert!(asked.contains('X') && !asked.contains('?'), "{asked}");
    }
}

#[test]
fn bounds_are_evaluated_once_a_search() {
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[search(world = Cell<u32>)]
    struct Counter(#[within(0..counted(world))] u32);

    fn counted(evaluations: &Cell<u32>) -> u32 {
        evaluations.set(evaluations.get() + 1);
        100
    }

    #[moves]
    impl Counter {
        #[step(cost = 1)]
        fn count(&self) -> Self {
            Self(self.0 + 1)
        }
    }

    let evaluations = Cell::new(0);
    Counter(0).search_in(&evaluations).to(Counter(99)).path().unwrap().unwrap();
    assert_eq!(evaluations.take(), 1);
    let tree = Counter(0).search_in(&evaluations).path_tree().unwrap();
    tree.path_to(&Counter(99)).unwrap().unwrap();
    assert_eq!(evaluations.take(), 1);
}

#[test]
fn endless_free_moves_do_not_hide_the_goal() {
    macro_rules! check {
        ($($other:expr),+) => {$({
            #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
            struct Slider(u64);

            #[moves]
            impl Slider {
                #[step(cost = 0)]
                fn slide(&self) -> Self { Self(self.0 + 1) }
                #[step(cost = $other)]
                fn stay(&self) -> Option<(Self, u8)> { (self.0 == u64::MAX).then_some((*self, 0)) }
            }

            assert_forward(|| Slider(0).search().max_states(100), Slider(3), Ok(Some(0)));
        })+};
    }
    check!(0..=0, 0..=1, 0..=9, ..);
}

#[test]
fn bounds_too_large_to_number_are_hashed_and_still_hold() {
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    struct Wide(#[within(0..=u64::MAX)] u64, #[within(0..3)] u8);

    #[moves]
    impl Wide {
        #[step(cost = 1)]
        fn count(&self) -> Self {
            Self(self.0, self.1 + 1)
        }
    }

    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    struct Deck(#[within(Permutations)] [u8; 21]);

    #[moves]
    impl Deck {
        #[step(cost = 1)]
        fn cut(mut self) -> Self {
            self.0.rotate_left(1);
            self
        }

        #[step(cost = 1)]
        fn forge(mut self) -> Self {
            self.0[0] = self.0[1];
            self
        }
    }

    let wide = || Wide(u64::MAX, 0).search();
    assert_eq!(
        (wide().distances().unwrap().len(), report::last(wide()).table),
        (3, report::HASHED)
    );
    let deck = || Deck(std::array::from_fn(|card| card.try_into().unwrap())).search();
    assert_eq!(
        (deck().distances().unwrap().len(), report::last(deck()).table),
        (21, report::HASHED)
    );
}

#[test]
fn the_eight_puzzle_has_its_published_depths() {
    /// OEIS A089473: the positions at each depth, from a blank in a corner.
    const POSITIONS: [u32; 32] = [
        1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529,
        10878, 16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2,
    ];

    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    struct Puzzle(#[within(Permutations)] [u8; 9]);

    #[moves]
    impl Puzzle {
        #[step(cost = 1)]
        fn slide(self) -> impl Iterator<Item = Self> {
            let blank = self.0.iter().position(|&tile| tile == 0).unwrap();
            let beside = move |cell: &usize| {
                (cell / 3).abs_diff(blank / 3) + (cell % 3).abs_diff(blank % 3) == 1
            };
            (0..9).filter(beside).map(move |cell| {
                let mut next = self;
                next.0.swap(blank, cell);
                next
            })
        }
    }

    let mut positions = [0; 32];
    for (_, depth) in Puzzle([0, 1, 2, 3, 4, 5, 6, 7, 8]).search().distances().unwrap().iter() {
        positions[usize::try_from(depth).unwrap()] += 1;
    }
    assert_eq!(positions, POSITIONS);
}

#[test]
fn four_peg_hanoi_takes_its_published_moves() {
    /// The peg of each disc, from the smallest.
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    struct Hanoi<const DISCS: usize>(#[within(0..4)] [u8; DISCS]);

    #[moves(reversible)]
    impl<const DISCS: usize> Hanoi<DISCS> {
        #[step(cost = 1)]
        fn carry(mut self, #[each(0..4)] from: u8, #[each(0..4)] to: u8) -> Option<Self> {
            let top = self.0.iter_mut().find(|peg| **peg == from || **peg == to)?;
            (std::mem::replace(top, to) == from).then_some(self)
        }
    }

    fn solve<const DISCS: usize>() -> u64 {
        let query = || Hanoi([0; DISCS]).search().to(Hanoi([3; DISCS]));
        assert_eq!(query().cost(), query().bidirectional().cost());
        query().cost().unwrap().unwrap()
    }

    // OEIS A007664.
    let found =
        [solve::<1>, solve::<2>, solve::<3>, solve::<4>, solve::<5>, solve::<6>, solve::<7>];
    assert_eq!(found.map(|solve| solve()), [1, 3, 5, 9, 13, 17, 25]);
}

#[test]
fn a_start_that_a_move_reaches_more_cheaply_is_an_ordinary_state() {
    for case in cases("A=B 1") {
        for search in [case.search("AB").at_costs(&[0, 10]), case.search("BA").at_costs(&[10, 0])] {
            search.assert_both_ways('B', &Ok(Some(1)));
            assert_eq!(search.path('B', Plain).unwrap().unwrap().nodes, "AB");
            assert_eq!(search.path_tree().unwrap()[&'B'].nodes, "AB");
            assert_eq!(search.nearest_first(), [Ok(('A', 0)), Ok(('B', 1))]);
        }
    }
}

#[test]
fn a_start_dearer_than_max_cost_is_not_reached() {
    for case in cases("A=B 1, C=D 1") {
        for (limit, expected) in [(9, None), (10, Some(10))] {
            let search = case.search("AC").at_costs(&[0, 10]).max_cost(limit);
            search.assert_both_ways('C', &Ok(expected));
            search.assert_both_ways('D', &Ok(None));
            assert_eq!(search.distances().unwrap().get(&'C').copied(), expected);
        }
    }
}
