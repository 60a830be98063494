//! Random grids, each also as the plain array that a textbook loop reads.

use search_core::prelude::*;

pub const SIDES: [(i32, i32); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

pub struct Cells {
    pub grid: Grid<u8>,
    pub plain: Vec<u8>,
    pub side: i32,
}

impl Cells {
    pub fn new(side: u16, mut cell: impl FnMut(Pos, &mut fastrand::Rng) -> u8) -> Self {
        let mut rng = fastrand::Rng::with_seed(1);
        let grid = Grid::from_fn(side.into(), side.into(), |pos| cell(pos, &mut rng));
        Self { plain: grid.rows().flatten().copied().collect(), grid, side: side.into() }
    }

    /// Random walls, with a clearing at the top left so that a search gets going.
    pub fn with_walls(side: u16, percent: u8) -> Self {
        Self::new(
            side,
            |pos, rng| {
                if rng.u8(0..100) < percent && pos.row + pos.col > 8 { b'#' } else { b'.' }
            },
        )
    }

    #[inline]
    #[allow(clippy::cast_sign_loss)]
    pub fn index(&self, (row, col): (i32, i32)) -> Option<usize> {
        let inside = (0..self.side).contains(&row) && (0..self.side).contains(&col);
        inside.then(|| (row * self.side + col) as usize)
    }

    /// The index of a cell that is no wall.
    #[inline]
    pub fn road(&self, cell: (i32, i32)) -> Option<usize> {
        self.index(cell).filter(|&index| self.plain[index] == b'.')
    }
}
