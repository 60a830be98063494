//! The user's names never collide with generated ones.

use search_core::prelude::*;

use super::cost;

/// A declaration that reaches most kinds of generated code, and needs no name in scope.
macro_rules! problem {
    () => {
        #[derive(::search_core::SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[search(world = ::search_core::Grid<u8>)]
        pub struct Rook(#[within(world)] pub ::search_core::Pos);

        #[::search_core::moves(reversible)]
        impl Rook {
            #[valid]
            fn off_diagonal(&self) -> ::core::primitive::bool {
                self.0.row != self.0.col
            }

            #[step(cost = 1)]
            fn slide(#[each([-1, 1])] cols: i32) -> ::search_core::Offset {
                ::search_core::Offset::new(0, cols)
            }

            #[step(cost = 1..=2)]
            fn transpose(self) -> (Self, u8) {
                (Self(::search_core::Pos::new(self.0.col, self.0.row)), 2)
            }
        }
    };
}

#[allow(dead_code, non_camel_case_types, non_upper_case_globals, unused_macros)]
mod shadowed {
    macro_rules! shadow {
        ($($name:ident)*) => { $(struct $name;)* };
    }
    shadow!(Option Some None Result Ok Err Vec Box Clone Iterator IntoIterator Sized Default);
    shadow!(bool str usize u64 Moves SearchSpace Step Sink Probe S T B);
    shadow!(state sink now via cost number axes digits valid ends item);
    mod core {}
    mod std {}
    mod search_core {}
    macro_rules! unreachable {
        () => {};
    }

    problem!();
}

mod without_prelude {
    #![no_implicit_prelude]

    problem!();
}

#[test]
fn the_standard_names_may_be_shadowed_or_absent() {
    let board = Grid::from_fn(3, 3, |_| 0);
    let (start, goal) = (Pos::new(0, 1), Pos::new(2, 0));
    let query = shadowed::Rook(start).search_in(&board).to(shadowed::Rook(goal));
    assert_eq!(query.cost().unwrap(), Some(3));
    let query = without_prelude::Rook(start).search_in(&board).to(without_prelude::Rook(goal));
    assert_eq!(query.cost().unwrap(), Some(3));
}

#[test]
fn fields_and_parameters_may_be_named_like_anything() {
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[search(world = u8)]
    struct Odd {
        #[within(0..*world)]
        world: u8,
        r#type: bool,
    }

    #[moves]
    impl Odd {
        #[step(cost = 1)]
        fn r#move(&self, sink: &u8, #[each([*sink])] r#in: u8, #[each([r#in])] via: u8) -> Self {
            Self { world: via - 1, ..*self }
        }

        #[step(cost = 1)]
        fn error(&self, #[each([1])] world: u8, #[each([world])] name: u8) -> Self {
            Self { world: self.world + name, ..*self }
        }

        #[step(cost = 1)]
        fn cost(&self) -> Self {
            Self { r#type: true, ..*self }
        }

        #[step(cost = 1)]
        fn world(&self) -> Self {
            *self
        }

        #[step(cost = 1)]
        fn r#name(&self, _: &u8) -> Self {
            *self
        }
    }

    let steps: Vec<_> = Odd { world: 0, r#type: false }.neighbors_in(&5).collect();
    let names: Vec<_> = steps.iter().map(|step| step.via.name()).collect();
    assert_eq!(names, ["move", "error", "cost", "world", "name"]);
    assert_eq!((&steps[0].via, steps[0].state.world), (&OddMove::Move { r#in: 5, via: 5 }, 4));
}

#[test]
fn variants_may_be_named_like_associated_types() {
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    enum Phase {
        World,
        Move,
        Cost,
    }

    #[moves]
    impl Phase {
        #[step(cost = 1)]
        fn next(self) -> Self {
            if self == Phase::World { Phase::Move } else { Phase::Cost }
        }
    }

    assert_eq!(cost(Phase::World, Phase::Cost), Some(2));
}

#[test]
fn the_users_own_search_and_neighbors_win() {
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    struct Own(#[within(0..5)] u8);

    #[moves]
    impl Own {
        #[step(cost = 1)]
        fn neighbors(&self) -> [Self; 1] {
            [Self(self.search())]
        }

        fn search(&self) -> u8 {
            self.0 + 1
        }
    }

    assert_eq!(Own(0).neighbors(), [Own(1)]);
    assert_eq!(cost(Own(0), Own(4)), Some(4));
}

/// It has a member for every word that generated code puts after a `.`, or would after a `::`.
#[allow(dead_code)]
mod beside_a_blanket_trait {
    macro_rules! handy {
        ($($method:ident)*) => {
            trait Handy: Sized {
                const BARE: () = ();
                const WITHIN: () = ();
                const ON_GRID: () = ();
                $(fn $method(self) {})*
            }
        };
    }
    handy!(accept axis clone declare ends extent name of pass pop push send shift timed wants);

    impl<T> Handy for T {}

    problem!();

    #[derive(::search_core::SearchSpace, Clone, PartialEq, Eq, Hash)]
    #[search(world = u8)]
    pub struct Log(pub String, pub bool);

    #[::search_core::moves]
    impl Log {
        #[step(cost = 1..)]
        fn write(&self, pace: &u8, #[elapsed] now: u64) -> (Self, u8) {
            (Self(format!("{}{now}", self.0), !self.1), *pace)
        }
    }
}

#[test]
fn a_blanket_trait_captures_no_generated_call() {
    use beside_a_blanket_trait::{Log, Rook};

    let board = Grid::from_fn(3, 3, |_| 0);
    let steps = Rook(Pos::new(0, 1)).neighbors_in(&board).map(|it| (it.state.0, it.cost));
    assert_eq!(steps.collect::<Vec<_>>(), [(Pos::new(0, 2), 1), (Pos::new(1, 0), 2)]);
    let step = Log("at ".into(), false).neighbors_in(&7).next().unwrap();
    assert_eq!((&*step.state.0, step.cost, step.via.name()), ("at 0", 7, "write"));
}

#[test]
fn a_cost_may_use_the_word_of_a_parameter_for_something_else() {
    macro_rules! price {
        ($($word:tt)*) => {
            3
        };
    }

    struct Tariff {
        by: u64,
    }

    const TARIFF: Tariff = Tariff { by: 6 };

    const fn by(tariff: &Tariff) -> u64 {
        tariff.by
    }

    #[derive(SearchSpace, Clone, PartialEq, Eq, Hash)]
    struct Dial(i32);

    macro_rules! turns {
        ($by:ident; $($name:ident costs [$($cost:tt)+])+) => {
            #[moves]
            impl Dial {$(
                #[step(cost = $($cost)+)]
                fn $name(&self, #[each([1])] $by: i32) -> Self {
                    Self(self.0 + $by)
                }
            )+}
        };
    }
    turns! { by;
        in_a_macro costs [price!(by, self, world.toll)]
        as_a_label costs [Tariff { by: 4 }.by]
        as_a_local costs [{ let by = 5; by * by }]
        as_a_function costs [by(&TARIFF)]
        in_a_pattern costs [match TARIFF.by { 0 => 9, by => by + 1 }]
    }

    assert_eq!(Dial(0).neighbors().map(|step| step.cost).collect::<Vec<_>>(), [3, 4, 25, 6, 7]);
}
