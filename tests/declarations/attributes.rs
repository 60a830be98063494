//! The user's own attributes on a state and on its moves.

use search_core::prelude::*;

use super::cost;

#[test]
fn a_state_may_be_packed() {
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[repr(C, packed)]
    struct Robot(#[within(0..4)] u8, #[within(0..10)] u32, u64);

    #[moves]
    impl Robot {
        #[step(cost = 1)]
        fn roll(&self) -> Self {
            Self(self.0, self.1 + 1, self.2)
        }
    }

    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[search(world = Grid<u8>)]
    #[repr(C, packed(2))]
    struct Rook(#[within(world)] Pos);

    #[moves]
    impl Rook {
        #[step(cost = 1)]
        fn slide() -> Direction {
            Direction::Right
        }
    }

    assert_eq!(cost(Robot(1, 0, 7), Robot(1, 4, 7)), Some(4));
    let line = Grid::parse("....").unwrap();
    assert_eq!(Rook(Pos::new(0, 1)).search_in(&line).distances().unwrap().len(), 3);
}

#[test]
fn a_move_may_be_deprecated() {
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    struct Snail(#[within(0..9)] u8);

    #[moves]
    impl Snail {
        #[valid]
        #[deprecated]
        fn is_dry(&self) -> bool {
            self.0 != 5
        }

        #[step(cost = 1)]
        #[deprecated = "it is slow"]
        fn crawl(&self) -> Self {
            Self(self.0 + 1)
        }
    }

    assert_eq!([3, 6].map(|goal| cost(Snail(0), Snail(goal))), [Some(3), None]);
}
