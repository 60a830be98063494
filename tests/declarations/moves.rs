//! The costs, parameters and return types of moves, and the options of `#[moves]`.

use std::collections::{BTreeSet, HashSet};

use search_core::prelude::*;

use super::cost;

#[test]
fn every_shape_of_result_comes_in_declaration_order() {
    const TURN: u64 = 4;

    #[derive(SearchSpace, Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
    struct At(#[within(0..10)] u8);

    #[moves]
    impl At {
        #[step(cost = 0)]
        const fn one(&self) -> At {
            At(self.0 + 1)
        }

        #[step(cost = TURN)]
        fn maybe(mut self) -> Option<Self> {
            self.0 = self.0.checked_add(2)?;
            Some(self)
        }

        #[step(cost = 2 * 500)]
        fn set(&self) -> BTreeSet<Self> {
            [3, 4, 10].map(|by| Self(self.0 + by)).into()
        }

        #[step(cost = 0..=1)]
        fn pair(&self) -> (Self, bool) {
            (Self(self.0 + 5), true)
        }

        #[step(cost = 1..10)]
        fn array(&self) -> [(Self, i8); 1] {
            [(Self(self.0 + 6), 9)]
        }

        #[step(cost = 1..)]
        fn boxed(&self) -> Box<dyn Iterator<Item = (Self, u128)> + '_> {
            Box::new((7..8).map(|by| (Self(self.0 + by), 70)))
        }

        #[step(cost = ..)]
        fn opaque(&self) -> impl IntoIterator<Item = (Self, usize)> {
            vec![(Self(self.0 + 8), 0)]
        }
    }

    let steps: Vec<_> = At(0).neighbors().map(|step| (step.state.0, step.cost)).collect();
    assert_eq!(steps, [(1, 0), (2, 4), (3, 1000), (4, 1000), (5, 1), (6, 9), (7, 70), (8, 0)]);
}

#[test]
fn each_sees_self_and_every_earlier_parameter() {
    #[derive(SearchSpace, Clone, Debug, PartialEq, Eq, Hash)]
    #[search(world = str)]
    struct Word(String);

    #[moves(cost_type = u32, name = Edit, derive(Eq, Hash, Clone))]
    impl Word {
        /// Puts in one letter; later edits have fewer to choose from.
        #[step(cost = 1)]
        fn insert_letter(
            &self,
            letters: &str,
            #[elapsed] now: u32,
            #[each(letters.chars().skip(now as usize).map(String::from))] letter: String,
            #[each((0..=self.0.len()).filter(|&at| !self.0[at..].starts_with(&letter)))] at: usize,
        ) -> Self {
            Self([self.0[..at].to_owned(), letter, self.0[at..].to_owned()].concat())
        }
    }

    let edits: HashSet<_> = Word("a".into()).neighbors_in("ab").map(|step| step.via).collect();
    let edit = |letter: &str, at| Edit::InsertLetter { letter: letter.into(), at };
    assert_eq!(edits, [edit("a", 1), edit("b", 0), edit("b", 1)].into());
    assert_eq!(edit("a", 0).name(), "insert_letter");
    // "", "a", "b", "ab", "ba" and "bb".
    assert_eq!(Word(String::new()).search_in("ab").distances().unwrap().len(), 6);
}

#[test]
fn float_costs_take_integers_and_the_time() {
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    struct Stop(#[within(0..=3)] u8);

    #[moves(cost_type = f64)]
    impl Stop {
        #[step(cost = 1)]
        fn walk(&self) -> Self {
            Self(self.0 + 1)
        }

        #[step(cost = 0.25..)]
        fn ride(&self, #[elapsed] now: f64) -> Option<(Self, f64)> {
            (self.0 == 1).then(|| (Self(3), now.max(1.5) - now + 0.25))
        }
    }

    assert_eq!(cost(Stop(0), Stop(3)), Some(1.75));
}

#[test]
fn shifts_stand_beside_ordinary_moves() {
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[search(world = Grid<u8>)]
    struct Piece {
        #[within(world)]
        at: Pos,
    }

    #[moves(reversible, derive(Copy))]
    impl Piece {
        #[valid]
        fn on_floor(self, board: &Grid<u8>) -> bool {
            board[self.at] == b'.'
        }

        #[step(cost = 1)]
        fn walk() -> [Direction; 4] {
            Direction::ALL
        }

        #[step(cost = 3)]
        fn hop(#[each(-1..=1)] sign: i32, #[each([2 * sign])] cols: i32) -> Option<Offset> {
            (sign != 0).then_some(Offset::new(0, cols))
        }

        #[step(cost = 5)]
        fn mirror(&self) -> Self {
            Self { at: Pos::new(self.at.row, 7 - self.at.col) }
        }
    }

    let board = Grid::parse("..#.##..").unwrap();
    let at = |col| Piece { at: Pos::new(0, col) };
    let to = |col| at(0).search_in(&board).to(at(col)).bidirectional().cost().unwrap();
    assert_eq!([1, 2, 3, 6, 7].map(to), [Some(1), None, Some(4), Some(6), Some(5)]);
}

#[test]
fn a_move_whose_each_mentions_self_is_no_shift() {
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[search(world = Grid<u8>)]
    struct Hare(#[within(world)] Pos);

    #[moves]
    impl Hare {
        #[step(cost = 1)]
        fn jump(#[each(1..=self.0.col + 1)] by: i32) -> Offset {
            Offset::new(0, by)
        }
    }

    // On 100 rows, the kernel for shifts would take over.
    let field = Grid::from_fn(100, 100, |_| 0);
    let hares = (0..100).map(|row| Hare(Pos::new(row, 0)));
    let goal = Hare(Pos::new(99, 99));
    assert_eq!(Search::new_in(hares.clone(), &field).to(goal).cost(), Ok(Some(7)));
    assert_eq!(Search::new_in(hares, &field).distances().unwrap().get(&goal), Some(7));
}
