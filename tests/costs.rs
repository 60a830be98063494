//! Costs: which engine they select, and what it makes of odd ones.

use std::collections::BTreeSet;

use search_core::prelude::*;

use crate::graphs::*;
use crate::support::*;

#[test]
fn the_declarations_reach_every_engine_and_both_tables() {
    let mut ran = BTreeSet::new();
    for text in ["S>G 0", "S>G 1"] {
        for case in cases(text) {
            let report = case.search("S").report();
            ran.insert((report.engine, report.table));
        }
    }
    let in_both = |engine| [(engine, report::FLAT), (engine, report::HASHED)];
    assert_eq!(ran, report::ENGINES.into_iter().flat_map(in_both).collect());
}

/// Hide and seek: a step costs 1, and doubling is free.
macro_rules! seeker {
    ($seeker:ident, $($moves:tt)+) => {
        #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
        struct $seeker(#[within(0..=2000)] i32);

        #[moves]
        impl $seeker { $($moves)+ }
    };
}

seeker! { WalkFirst,
    #[step(cost = 1)]
    fn walk(&self) -> [Self; 2] { [Self(self.0 - 1), Self(self.0 + 1)] }
    #[step(cost = 0)]
    fn teleport(&self) -> Self { Self(self.0 * 2) }
}

seeker! { TeleportFirst,
    #[step(cost = 0)]
    fn teleport(&self) -> Self { Self(self.0 * 2) }
    #[step(cost = 1)]
    fn walk(&self) -> [Self; 2] { [Self(self.0 - 1), Self(self.0 + 1)] }
}

seeker! { AnyCost,
    #[step(cost = ..)]
    fn go(&self) -> [(Self, u8); 3] {
        [(Self(self.0 - 1), 1), (Self(self.0 + 1), 1), (Self(self.0 * 2), 0)]
    }
}

#[test]
fn a_free_move_wins_in_either_order_of_declaration() {
    for (from, to, cost) in [(1, 2, 0), (4, 6, 1)] {
        assert_forward(|| WalkFirst(from).search(), WalkFirst(to), Ok(Some(cost)));
        assert_forward(|| TeleportFirst(from).search(), TeleportFirst(to), Ok(Some(cost)));
    }
}

#[test]
fn hide_and_seek_with_any_cost_selects_dijkstra_and_agrees() {
    assert_eq!(WalkFirst::ALGORITHM, Algorithm::ZeroOneBfs);
    assert_eq!(AnyCost::ALGORITHM, Algorithm::Dijkstra);
    for from in [0, 1, 5, 777, 2000] {
        let expected = WalkFirst(from).search().distances().unwrap();
        let found = AnyCost(from).search().distances().unwrap();
        assert_eq!(found.len(), 2001);
        assert!(found.iter().all(|(to, cost)| expected.get(&WalkFirst(to.0)) == Some(cost)));
    }
}

#[test]
fn a_cheap_detour_beats_a_dear_move() {
    assert_cost("S=G 5, S=A 1, A=G 1", Some(2));
    assert_cost("S=G 1, S=A 0, A=G 0", Some(0));
}

#[test]
fn a_state_found_twice_is_expanded_and_yielded_once() {
    for case in cases("S>A 5, S>B 1, B>A 1, A>G 4") {
        assert_eq!(
            case.search("S").nearest_first(),
            [('S', 0), ('B', 1), ('A', 2), ('G', 6)].map(Ok)
        );
        assert_eq!(case.followed.borrow().iter().filter(|edge| edge.0 == 'A').count(), 1);
    }
}

#[test]
fn every_cost_may_be_zero() {
    assert_cost("S=A 0, A=B 0, B=S 0, B=G 0", Some(0));
    assert_cost("S=A 0, A=B 0, B=S 0", None);
}

/// A node of a list of `(from, to, cost)`, in which node 8 is invalid and node 9 out of bounds.
macro_rules! listed {
    ($node:ident, $cost_type:ident, $returned:ty, $costs:expr) => {
        #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[search(world = [(u8, u8, $returned)])]
        struct $node(#[within(0..9)] u8);

        #[moves(cost_type = $cost_type, reversible)]
        impl $node {
            #[valid]
            fn open(&self) -> bool {
                self.0 != 8
            }

            #[step(cost = $costs)]
            fn hop(&self, edges: &[(u8, u8, $returned)]) -> Vec<(Self, $returned)> {
                edges.iter().filter(|e| e.0 == self.0).map(|e| (Self(e.1), e.2)).collect()
            }
        }
    };
}

listed!(Bit, u64, i64, 0..=1);
listed!(Digit, u64, i64, 1..=9);
listed!(Narrow, u32, i64, ..);
listed!(Fraction, f64, f64, 0..=1);
listed!(Float, f64, f64, ..);

#[test]
fn floats_from_zero_to_one_need_dijkstra() {
    assert_eq!(Fraction::ALGORITHM, Algorithm::Dijkstra);
    let edges = [(0, 2, 1.0), (0, 1, 0.25), (1, 2, 0.25)];
    assert_forward(|| Fraction(0).search_in(&edges), Fraction(2), Ok(Some(0.5)));
}

#[test]
fn a_cost_that_was_not_declared_is_an_error_where_the_move_counts() {
    macro_rules! check {
        ($node:ident, $one:expr, $costs:expr) => {
            for cost in $costs {
                // Node 0 is settled by then, and node 2 is new.
                for to in [0, 2] {
                    let edges = [(0, 1, $one), (1, to, cost)];
                    let search = || $node(0).search_in(&edges);
                    assert_forward(search, $node(3), fails("InvalidCost"));
                    let error = search().distances().unwrap_err();
                    assert_mentions(&error, &["`hop`", &format!("{cost:?}")]);
                    assert_eq!(panic_message(|| $node(1).neighbors_in(&edges)), error.to_string());
                }
                let edges = [(0, 8, cost), (0, 9, cost), (0, 1, $one)];
                assert_forward(|| $node(0).search_in(&edges), $node(3), Ok(None));
                assert_eq!($node(0).neighbors_in(&edges).count(), 1);
            }
        };
    }
    check!(Bit, 1, [2, -1]);
    check!(Digit, 1, [11, 10, 0, -1]);
    check!(Narrow, 1, [-1, 1_i64 << 32]);
    check!(Fraction, 1.0, [1.5, -0.5, f64::NAN]);
    check!(Float, 1.0, [-1.0, f64::NAN, f64::INFINITY, f64::NEG_INFINITY]);
}

#[test]
fn negative_zero_is_zero() {
    let edges = [(0, 2, 0.5), (0, 1, -0.0), (1, 2, -0.0)];
    assert_forward(|| Float(0).search_in(&edges), Float(2), Ok(Some(0.0)));
}

const THREE: u32 = 3_000_000_000;
const FOUR: u32 = 4_000_000_000;

/// A line of as many nodes as the world says, with moves of a constant cost and stride.
macro_rules! dear {
    ($node:ident, $($name:ident: $cost:expr => $to:expr),+) => {
        #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[search(world = u8)]
        struct $node(#[within(0..*world)] u8);

        #[moves(cost_type = u32, reversible)]
        impl $node {$(
            #[step(cost = $cost)]
            fn $name(&self) -> [Self; 2] {
                [Self(self.0 + $to), Self(self.0.wrapping_sub($to))]
            }
        )+}
    };
}

dear!(Dear, step: THREE => 1);
dear!(DearOrFree, step: THREE => 1, stay: 0 => 0);
dear!(DearOrLeap, step: THREE => 1, leap: FOUR => 2);
dear!(Dearest, step: u32::MAX => 1);

fn both_ways(edges: &[(u8, u8, u32)]) -> Vec<(u8, u8, i64)> {
    edges.iter().flat_map(|&(a, b, cost)| [(a, b, cost.into()), (b, a, cost.into())]).collect()
}

#[test]
fn an_overflow_beside_a_cheaper_path_is_harmless() {
    let edges = both_ways(&[(0, 1, THREE), (1, 2, THREE), (0, 2, FOUR)]);
    assert_both_ways(|| Narrow(0).search_in(&edges), Narrow(2), Ok(Some(FOUR)));
    assert_both_ways(|| DearOrLeap(0).search_in(&3), DearOrLeap(2), Ok(Some(FOUR)));
    assert_eq!(Narrow(0).search_in(&edges).distances().unwrap().len(), 3);
    assert_eq!(DearOrLeap(0).search_in(&3).distances().unwrap().len(), 3);
}

#[test]
fn a_state_reached_only_by_an_overflow_is_an_error_without_max_cost() {
    macro_rules! check {
        ($node:ident, $world:expr, $goal:expr) => {
            let search = || $node(0).search_in($world);
            assert_both_ways(search, $node($goal), fails("CostOverflow"));
            assert_both_ways(|| search().max_cost(u32::MAX), $node($goal), Ok(None));
            assert_eq!(brief(search().distances()).err().unwrap(), "CostOverflow");
            assert_eq!(
                brief(search().to($node($goal)).shortest_paths()).err().unwrap(),
                "CostOverflow"
            );
        };
    }
    let edges = both_ways(&[(0, 1, THREE), (1, 2, THREE)]);
    check!(Narrow, &edges, 2);
    check!(Dear, &3, 2);
    check!(DearOrFree, &3, 2);
    check!(DearOrLeap, &4, 3);
}

#[test]
fn an_overflow_on_the_way_back_is_harmless_and_the_maximum_is_a_distance() {
    for cost in [THREE, u32::MAX] {
        let edges = both_ways(&[(0, 1, cost)]);
        assert_eq!(Narrow(0).search_in(&edges).distances().unwrap().get(&Narrow(1)), Some(cost));
        assert_both_ways(|| Narrow(0).search_in(&edges), Narrow(2), Ok(None));
    }
    assert_eq!(Dear(0).search_in(&2).distances().unwrap().get(&Dear(1)), Some(THREE));
    assert_eq!(DearOrFree(0).search_in(&2).distances().unwrap().get(&DearOrFree(1)), Some(THREE));
    assert_eq!(Dearest(0).search_in(&2).distances().unwrap().get(&Dearest(1)), Some(u32::MAX));
    assert_cost(&format!("S=G {}", u64::MAX), Some(u64::MAX));
}

#[test]
fn ten_tenths_are_summed_from_left_to_right() {
    macro_rules! check {
        ($($moves:tt)+) => {{
            #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
            struct Ruler(#[within(0..=10)] i8);

            #[moves(cost_type = f64, reversible)]
            impl Ruler { $($moves)+ }

            let sum = Some(0.999_999_999_999_999_9);
            assert_both_ways(|| Ruler(0).search(), Ruler(10), Ok(sum));
            assert_eq!(Ruler(0).search().distances().unwrap().get(&Ruler(10)), sum);
        }};
    }
    macro_rules! check_beside {
        ($($other:expr),+) => {$(check! {
            #[step(cost = 0.1)]
            fn step(&self) -> [Self; 2] { [Self(self.0 - 1), Self(self.0 + 1)] }
            #[step(cost = $other)]
            fn stay(&self) -> Self { *self }
        })+};
    }
    check_beside!(0.1, 0.0, 0.3);
    check! {
        #[step(cost = ..)]
        fn step(&self) -> [(Self, f64); 2] { [(Self(self.0 - 1), 0.1), (Self(self.0 + 1), 0.1)] }
    }
}

#[test]
fn a_timetable_sees_the_cost_so_far() {
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    struct Stop(#[within(0..=3)] u8);

    #[moves]
    impl Stop {
        /// A bus leaves every 10 minutes and takes 3.
        #[step(cost = 3..=12)]
        fn ride(&self, #[elapsed] now: u64) -> (Self, u64) {
            (Self(self.0 + 1), now.next_multiple_of(10) - now + 3)
        }

        #[step(cost = 8)]
        fn walk(&self) -> Self {
            Self(self.0 + 1)
        }
    }

    assert_forward(|| Stop(0).search(), Stop(3), Ok(Some(19)));
    let path = Stop(0).search().to(Stop(3)).path().unwrap().unwrap();
    let legs: Vec<_> = path.steps().iter().map(|step| (step.via.name(), step.cost)).collect();
    assert_eq!(legs, [("ride", 3), ("walk", 8), ("walk", 8)]);
    assert_eq!(Stop(2).neighbors().next().unwrap().cost, 3);
}

#[test]
fn a_deadline_closes_a_move_of_constant_cost() {
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    struct Runner(u8);

    #[moves]
    impl Runner {
        #[step(cost = 2)]
        fn run(&self, #[elapsed] now: u64) -> Option<Self> {
            (now < 6).then_some(Self(self.0 + 1))
        }
    }

    assert_forward(|| Runner(0).search(), Runner(3), Ok(Some(6)));
    assert_forward(|| Runner(0).search(), Runner(4), Ok(None));
}
