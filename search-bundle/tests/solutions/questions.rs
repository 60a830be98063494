#![forbid(unused_must_use)]

#[macro_use]
extern crate search_core;

use search_core::prelude::*;

#[derive(SearchSpace, Clone, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Walker {
    #[within(world)]
    at: Pos,
    #[within(Permutations)]
    order: [u8; 3],
    marks: (bool, Option<Direction>),
}

#[moves(reversible)]
impl Walker {
    #[step(cost = 1..=500)]
    fn walk(&self, #[each(Direction::ALL)] toward: Direction) -> (Self, u8) {
        (Self { at: self.at + toward, ..self.clone() }, 2)
    }
}

mod renamed {
    use search_core::{self, SearchSpace as State, moves as actions, step};

    #[derive(State, Clone, PartialEq, Eq, Hash)]
    pub struct Floor(#[within(0..10)] pub i32);

    #[actions]
    impl Floor {
        #[step(cost = 2)]
        fn up(&self) -> Self {
            Self(self.0 + 1)
        }

        #[cfg(judge)]
        #[step(cost = 1..=9)]
        fn lift(&self) -> (Self, u8) {
            (Self(3), 5)
        }
    }
}

#[cfg(judge)]
fn solve() -> Result<Option<f64>, ::search_core::SearchError> {
    use search_core as sc;

    #[derive(::search_core::SearchSpace, Clone, PartialEq, Eq, Hash)]
    struct Stair(u8);

    #[sc::moves(cost_type = f64)]
    impl Stair {
        #[step(cost = 0.5)]
        fn up(&self) -> Self {
            Self(self.0 + 1)
        }
    }

    sc::Search::new([Stair(0)]).timeout(std::time::Duration::MAX).to(Stair(3)).cost()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let line = Grid::parse("....")?;
    let at = |col| Walker { at: Pos::new(0, col), order: [2, 0, 1], marks: (true, None) };
    let search = || at(0).search_in(&line);
    let query = || search().to(at(3));
    print!(
        "{:?} {} {} {} {:?} {:?} {:?} {:?} {:?}",
        search().distances()?.get(&at(3)),
        search().nearest_first().last().ok_or("empty")??.1,
        search().path_tree()?.path_to(&at(3))?.ok_or("no path")?.cost(),
        query().shortest_paths()?.ok_or("no path")?.count()?,
        query().heuristic(|_| 0).cost()?,
        query().heuristic(|_| 0).iterative_deepening().cost()?,
        query().bidirectional().cost()?,
        query().path()?.ok_or("no path")?.start().at,
        search().max_states(1).distances().unwrap_err(),
    );
    #[cfg(judge)]
    print!(" {:?} {:?}", renamed::Floor(0).search().to(renamed::Floor(3)).cost(), solve());
    Ok(())
}

// A template's own macros must not reach the library, which follows them.
macro_rules! assert { (never) => {} }
macro_rules! format { (never) => {} }
macro_rules! matches { (never) => {} }
macro_rules! panic { (never) => {} }
macro_rules! unreachable { (never) => {} }
macro_rules! vec { (never) => {} }
macro_rules! write { (never) => {} }
