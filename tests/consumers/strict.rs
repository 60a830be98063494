//! A library with strict lints and a renamed dependency, built in each edition.
//! Generated code must add no warning to it.

#![forbid(unsafe_code, missing_docs)]
#![deny(warnings, clippy::pedantic, rust_2018_idioms, missing_debug_implementations)]
#![deny(trivial_casts, trivial_numeric_casts, unreachable_pub, unused_qualifications)]
#![deny(unused_lifetimes, unused_results)]

use renamed::prelude::*;

/// A state with shift moves.
#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(crate = renamed, world = Grid<u8>)]
pub struct Wizard(#[within(world)] pub Pos);

#[moves(crate = renamed, reversible, derive(Copy, Eq))]
impl Wizard {
    #[valid]
    fn on_road(self, maze: &Grid<u8>) -> bool {
        maze[self.0] == b'.'
    }

    /// A documented move.
    #[step(cost = 0)]
    fn walk(#[each(Direction::ALL)] toward: Direction) -> Direction {
        toward
    }

    #[step(cost = 1)]
    fn teleport(#[each(-2..=2)] rows: i32, #[each(-2..=2)] cols: i32) -> Offset {
        Offset::new(rows, cols)
    }
}

/// A generic enum with an unsized world and float costs.
#[derive(SearchSpace, Clone, Debug, PartialEq, Eq, Hash)]
#[search(crate = ::renamed, world = [T])]
pub enum Trip<T> {
    /// Not yet on the way.
    Home,
    /// At a stop, after so many rides.
    Away(T, #[within(1..=world.len())] usize),
}

#[moves(crate = ::renamed, cost_type = f64)]
impl<T: Clone + std::fmt::Debug + PartialEq> Trip<T> {
    #[step(cost = 0.5..)]
    fn ride(
        &self,
        stops: &[T],
        #[elapsed] now: f64,
        #[each(stops.iter().cloned())] to: T,
    ) -> (Self, f64) {
        let rides = if let Self::Away(_, rides) = self { *rides } else { 0 };
        (Self::Away(to, rides + 1), now + 0.5)
    }
}

/// A state without a world, and with narrow costs.
#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(crate = renamed)]
pub struct Counter(#[within(0..10)] pub u8);

#[moves(crate = renamed, cost_type = u32)]
impl Counter {
    #[step(cost = 2)]
    fn add(self, #[each(1..3)] amount: u8) -> Self {
        Self(self.0 + amount)
    }

    #[step(cost = 1)]
    fn double(self) -> Self {
        Self(self.0 * 2)
    }
}

#[test]
fn the_answers_are_right() -> Result<(), SearchError> {
    let maze = Grid::parse("..#..").unwrap();
    let wizard = |col| Wizard(Pos::new(0, col));
    assert_eq!(wizard(0).search_in(&maze).to(wizard(4)).cost()?, Some(1));
    assert_eq!(Trip::Home.search_in(&['a', 'b']).to(Trip::Away('b', 2)).cost()?, Some(1.5));
    assert_eq!(Counter(0).search().to(Counter(9)).cost()?, Some(6));
    Ok(())
}
