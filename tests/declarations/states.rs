//! The shapes of a state, and which of them are bounded.

use std::hash::{Hash, Hasher};

use search_core::prelude::*;

use super::cost;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Digit(#[within(0..10)] u8);

/// Whether a state with one field of this type is bounded.
macro_rules! bounded {
    ($($field:tt)*) => {{
        #[derive(SearchSpace, Clone, Debug, PartialEq, Eq, Hash)]
        struct State($($field)*);
        State::BOUNDED
    }};
}

#[test]
fn bounded_means_that_every_field_is() {
    let bounded = [
        bounded!(),
        bounded!(bool, Direction, Digit),
        bounded!(Option<[(Digit, bool); 2]>),
        bounded!(#[within('a'..='z')] [Option<char>; 3]),
        bounded!(
            #[within(..)]
            u128
        ),
        bounded!(
            #[within(Permutations)]
            [u8; 21]
        ),
    ];
    assert_eq!(bounded, [true; 6]);
    let bounded = [
        bounded!(u8),
        bounded!(bool, String),
        bounded!(Vec<Digit>),
        bounded!((Digit, u8)),
        bounded!(Option<Box<Self>>),
    ];
    assert_eq!(bounded, [false; 5]);
}

#[test]
fn a_unit_struct_is_one_state() {
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    struct Only;

    #[moves]
    impl Only {
        #[step(cost = 1)]
        fn stay(self) -> Self {
            self
        }
    }

    assert_eq!(Only.search().distances().unwrap().iter().collect::<Vec<_>>(), [(Only, 0)]);
}

#[test]
fn nested_bounds_hold_except_inside_an_unbounded_field() {
    #[derive(SearchSpace, Clone, Debug, PartialEq, Eq, Hash)]
    enum Held {
        Nothing,
        Bare { digit: Digit, label: String },
        Listed(Vec<Digit>),
    }

    #[moves]
    impl Held {
        #[step(cost = 1)]
        fn take(&self, #[each([Digit(9), Digit(10)])] digit: Digit) -> Vec<Self> {
            let held = [Self::Bare { digit, label: String::new() }, Self::Listed(vec![digit])];
            if *self == Self::Nothing { held.into() } else { Vec::new() }
        }
    }

    let bare = |digit| Held::Bare { digit: Digit(digit), label: String::new() };
    assert_eq!((cost(Held::Nothing, bare(9)), cost(Held::Nothing, bare(10))), (Some(1), None));
    assert_eq!(cost(Held::Nothing, Held::Listed(vec![Digit(10)])), Some(1));
}

#[test]
fn hashed_respects_a_hand_written_eq_even_when_nested() {
    #[derive(SearchSpace, Clone, Copy, Debug, Eq)]
    #[search(hashed)]
    struct Magnitude(#[within(-3..=3)] i8);

    impl PartialEq for Magnitude {
        fn eq(&self, other: &Self) -> bool {
            self.0.abs() == other.0.abs()
        }
    }

    impl Hash for Magnitude {
        fn hash<H: Hasher>(&self, hasher: &mut H) {
            self.0.abs().hash(hasher);
        }
    }

    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    struct Outer(Magnitude);

    #[moves]
    impl Outer {
        #[step(cost = 1)]
        fn walk(&self, #[each([-1, 1])] by: i8) -> Self {
            Self(Magnitude(self.0.0 + by))
        }
    }

    const { assert!(Magnitude::BOUNDED) };
    assert_eq!(Outer(Magnitude(0)).search().distances().unwrap().len(), 4);
}
