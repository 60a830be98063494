//! One walker of mazes, declared with ordinary moves and with shifts.

use search_core::prelude::*;

/// A maze's walker with ordinary moves.
#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
pub struct Walker(#[within(world)] pub Pos);

#[moves(reversible)]
impl Walker {
    #[valid]
    fn on_road(&self, maze: &Grid<u8>) -> bool {
        maze[self.0] != b'#'
    }

    #[step(cost = 1)]
    fn walk(&self, #[each(Direction::ALL)] toward: Direction) -> Self {
        Self(self.0 + toward)
    }
}

/// The same with shift moves, which run on the kernel.
#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
pub struct Shifter(#[within(world)] pub Pos);

#[moves(reversible)]
impl Shifter {
    #[valid]
    fn on_road(&self, maze: &Grid<u8>) -> bool {
        maze[self.0] != b'#'
    }

    #[step(cost = 1)]
    fn walk(#[each(Direction::ALL)] toward: Direction) -> Direction {
        toward
    }
}

/// Runs the body for both walkers, with a function from row and column to the state.
macro_rules! for_each_walker {
    (|$at:ident| $body:block) => {{
        let $at = |row, col| $crate::support::Walker(Pos::new(row, col));
        $body
        let $at = |row, col| $crate::support::Shifter(Pos::new(row, col));
        $body
    }};
}
pub(crate) use for_each_walker;

pub fn open_grid(height: usize, width: usize) -> Grid<u8> {
    Grid::from_fn(height, width, |_| b'.')
}
