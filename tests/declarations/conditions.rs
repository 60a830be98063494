//! `#[cfg]`, which reaches `#[moves]` unevaluated. `test` holds here and `not(test)` does not.

use search_core::prelude::*;

use super::cost;

#[test]
fn only_enabled_moves_count() {
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    struct Line(#[within(0..10)] u8);

    #[moves]
    impl Line {
        #[cfg(not(test))]
        #[step(cost = MISSING)]
        fn walk(&self, #[each(missing())] by: Missing) -> Missing {}

        #[step(cost = 2)]
        #[cfg(test)]
        fn walk(&self) -> Self {
            Self(self.0 + 1)
        }

        #[cfg_attr(test, cfg(not(test)))]
        #[step(cost = 0)]
        fn fly(&self) -> Self {
            Self(9)
        }

        #[cfg_attr(not(test), cfg(not(test)))]
        #[step(cost = 2)]
        fn hop(&self) -> Self {
            Self(self.0 + 2)
        }

        #[cfg(not(test))]
        #[valid]
        fn allowed(&self) -> bool {
            false
        }

        #[cfg(test)]
        #[valid]
        fn allowed(&self) -> bool {
            self.0 != 5
        }
    }

    assert_eq!(Line::ALGORITHM, Algorithm::Bfs);
    assert_eq!((cost(Line(0), Line(9)), cost(Line(0), Line(5))), (Some(10), None));
    let moves: Vec<_> = Line(0).neighbors().map(|step| step.via).collect();
    assert_eq!(moves, [LineMove::Walk, LineMove::Hop]);
}

#[test]
fn every_move_may_be_disabled() {
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    struct Stuck(bool);

    #[moves]
    impl Stuck {
        #[cfg(not(test))]
        #[step(cost = 1)]
        fn flip(&self) -> Self {
            Self(!self.0)
        }
    }

    assert_eq!(cost(Stuck(false), Stuck(true)), None);
}

#[test]
fn a_disabled_move_may_be_a_shift_or_the_only_user_of_a_parameter() {
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    struct Tagged<T: Copy>(T, bool);

    #[moves]
    impl<T: Copy> Tagged<T> {
        #[cfg(not(test))]
        #[step(cost = 1)]
        fn retag(&self, #[each([self.0])] tag: T) -> Self {
            Self(tag, self.1)
        }

        #[cfg(not(test))]
        #[step(cost = 1)]
        fn slide() -> Direction {
            Direction::Up
        }

        #[step(cost = 1)]
        fn flip(&self) -> Self {
            Self(self.0, !self.1)
        }
    }

    assert_eq!(cost(Tagged('a', false), Tagged('a', true)), Some(1));
}

#[test]
fn fields_variants_and_bounds_may_be_conditional() {
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    enum Lamp {
        #[cfg(not(test))]
        Broken(String),
        Lit(#[cfg(not(test))] String, #[cfg_attr(test, within(0..3))] u8),
    }

    #[moves]
    impl Lamp {
        #[step(cost = 1)]
        fn brighten(self) -> Self {
            let Self::Lit(level) = self;
            Self::Lit(level + 1)
        }
    }

    assert_eq!(Lamp::Lit(0).search().distances().unwrap().len(), 3);
}
