//! Worlds that are unsized or borrow.

use search_core::prelude::*;

#[test]
fn a_world_may_be_a_slice_that_only_each_uses() {
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[search(world = [Vec<usize>])]
    struct Node(#[within(0..world.len())] usize);

    #[moves]
    impl Node {
        #[step(cost = 1)]
        fn follow(&self, edges: &[Vec<usize>], #[each(edges[self.0].clone())] to: usize) -> Self {
            Self(to)
        }
    }

    let edges = vec![vec![1, 7], vec![2], vec![]];
    assert_eq!(Node(0).search_in(&edges).distances().unwrap().get(&Node(2)), Some(2));
}

#[test]
fn a_world_may_borrow_and_distances_outlive_it() {
    struct Maze<'a> {
        cells: &'a Grid<u8>,
        open: &'a str,
    }

    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[search(world = Maze<'_>)]
    struct Mouse(#[within(world.cells)] Pos, #[within(world.cells)] Option<Pos>);

    #[moves]
    impl Mouse {
        #[valid]
        fn fits(&self, Maze { cells, open }: &Maze<'_>) -> bool {
            open.as_bytes().contains(&cells[self.0])
        }

        #[step(cost = 1)]
        fn walk(&self, #[each(Direction::ALL)] toward: Direction) -> Self {
            Self(self.0 + toward, Some(self.0))
        }
    }

    let distances = {
        let (cells, open) = (Grid::parse(".#\n.,").unwrap(), String::from(".,"));
        let maze = Maze { cells: &cells, open: &open };
        Mouse(Pos::new(0, 0), None).search_in(&maze).distances().unwrap()
    };
    assert_eq!(distances.len(), 5);
    assert_eq!(distances.get(&Mouse(Pos::new(1, 1), Some(Pos::new(1, 0)))), Some(2));
}

#[test]
fn a_world_may_be_a_trait_object() {
    trait Rule {
        fn next(&self, number: u32) -> u32;
    }

    impl Rule for &u32 {
        fn next(&self, number: u32) -> u32 {
            number * **self
        }
    }

    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[search(world = dyn Rule + '_)]
    struct Power(#[within(..100)] u32);

    #[moves]
    impl Power {
        #[step(cost = 1)]
        fn apply(&self, rule: &dyn Rule) -> Self {
            Self(rule.next(self.0))
        }
    }

    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[search(world = dyn Fn(&u32) -> u32)]
    struct Orbit(#[within(..100)] u32);

    #[moves]
    impl Orbit {
        #[step(cost = 1)]
        fn apply(&self, rule: &dyn Fn(&u32) -> u32) -> Self {
            Self(rule(&self.0))
        }
    }

    let base = 3;
    assert_eq!(Power(1).search_in(&&base).distances().unwrap().len(), 5);
    assert_eq!(Orbit(1).search_in(&|number| number * 2).distances().unwrap().len(), 7);
}

#[test]
fn a_world_that_is_invariant_in_its_lifetime_passes_as_a_trait_object() {
    struct Log<'a>(std::cell::RefCell<Vec<&'a str>>);

    trait Notes {
        fn note(&self, word: &'static str);
    }

    impl Notes for Log<'_> {
        fn note(&self, word: &'static str) {
            self.0.borrow_mut().push(word);
        }
    }

    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[search(world = dyn Notes + '_)]
    struct Floor(#[within(0..9)] u8);

    #[moves]
    impl Floor {
        #[step(cost = 1)]
        fn up(&self, log: &dyn Notes) -> Self {
            log.note("up");
            Self(self.0 + 1)
        }
    }

    fn plan(log: &Log<'_>) -> Option<u64> {
        Floor(0).search_in(log).to(Floor(3)).cost().unwrap()
    }
    assert_eq!(plan(&Log(std::cell::RefCell::default())), Some(3));
}
