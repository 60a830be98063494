//! Solves the 15-puzzle with additive pattern databases.
//!
//! A table holds how often five tiles must move to get home, if all others move for free. No move
//! counts in two tables, so the sum of three is never too high.

use search_core::Distinct;
use search_core::prelude::*;

use crate::common::{Result, progress};
use crate::frame::Frame;

pub const FRAME: Frame = Frame { height: 4, width: 4 };

/// The tiles of each table. Neighbours get in each other's way most, so they belong together.
const GROUPS: [[u8; 5]; 3] = [[1, 4, 5, 8, 12], [2, 3, 6, 7, 11], [9, 10, 13, 14, 15]];

/// The cell of the blank, and then those of the tiles that count. With all 16 it is the puzzle.
#[derive(SearchSpace, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cells<const K: usize>(#[within(Distinct(0..16))] pub [u8; K]);

#[moves]
impl<const K: usize> Cells<K> {
    #[step(cost = 0..=1)]
    fn slide(&self, #[each(Direction::ALL)] toward: Direction) -> Option<(Self, bool)> {
        let (from, to) = (self.0[0], FRAME.beside(self.0[0], toward)?);
        let mut cells = self.0;
        for cell in &mut cells {
            *cell = if *cell == to { from } else { *cell };
        }
        let counts = cells != self.0;
        cells[0] = to;
        Some((Self(cells), counts))
    }
}

/// For each group, its least cost from each placement, wherever the blank is.
pub struct Tables([Vec<u8>; 3]);

impl Tables {
    pub fn build() -> Result<Self> {
        let mut tables = GROUPS.map(|_| vec![u8::MAX; 1 << 20]);
        for ([a, b, c, d, e], table) in GROUPS.into_iter().zip(&mut tables) {
            // Each move can be undone, so the distances from the goal are also those to it.
            let bar = progress::counting((11..=16).product());
            let distances = Cells([0, a, b, c, d, e]).search().on_progress(bar).distances()?;
            // Without the blank a table is 1 MiB, which stays in the processor's cache.
            for (Cells([_, placement @ ..]), cost) in distances.iter() {
                let least = &mut table[index(placement)];
                *least = u8::try_from(cost)?.min(*least);
            }
        }
        Ok(Self(tables))
    }

    /// The fewest moves that take each tile to the cell of its own number. There must be a way.
    pub fn solve(&self, start: Cells<16>) -> Result<u64> {
        let mut goal = [0; 16];
        (0..16).for_each(|tile| goal[usize::from(tile)] = tile);
        let query = start.search().to(Cells(goal)).heuristic(|cells| self.estimate(cells));
        Ok(query.iterative_deepening().cost()?.expect("the parity was checked"))
    }

    /// The goal is its own mirror image, so a board is as far from it as the board's image is.
    fn estimate(&self, Cells(cells): &Cells<16>) -> u64 {
        let cell = |tile: u8| cells[usize::from(tile)];
        self.sum(cell).max(self.sum(|tile| mirror(cell(mirror(tile)))))
    }

    fn sum(&self, cell: impl Fn(u8) -> u8) -> u64 {
        let cost = |at: usize| u64::from(self.0[at][index(GROUPS[at].into_iter().map(&cell))]);
        cost(0) + cost(1) + cost(2)
    }
}

fn index(placement: impl IntoIterator<Item = u8>) -> usize {
    placement.into_iter().fold(0, |index, cell| 16 * index + usize::from(cell))
}

/// Swaps a cell's row and column.
fn mirror(cell: u8) -> u8 {
    cell % 4 * 4 + cell / 4
}
