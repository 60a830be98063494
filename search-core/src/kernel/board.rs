//! The grid as the kernel for shifts sees it.
//!
//! One byte a cell says whether it is open: valid and not yet visited. The grid is padded with
//! closed cells as far as any shift reaches, so a shift is an addition and needs no bounds test.

use super::stencil::WINDOW;
use crate::error::Outcome;
use crate::limits::Budget;
use crate::problem::Deadline;
use crate::store::{Visited, filled_cells, ones};
use crate::world::grid::Pos;

/// A cell's number is `row * stride + col`.
#[derive(Clone, Copy)]
pub(crate) struct Board {
    height: usize,
    width: usize,
    /// The width and one margin, which serves the row before and the row after it.
    stride: usize,
    /// The margin above cell 0.
    pub origin: usize,
    /// Divides a cell's number by `stride` with one multiplication.
    reciprocal: u64,
}

impl Board {
    /// `None` where the margins would outweigh the grid, or the numbers outgrow a `u32`.
    pub fn new(height: usize, width: usize, shifts: &[(Pos, bool)]) -> Option<Self> {
        let reach = |along: fn(Pos) -> i32| {
            shifts.iter().map(|&(by, _)| along(by).unsigned_abs() as usize).max().unwrap_or(0)
        };
        // A stride of 1 has no reciprocal in 64 bits.
        let (rows, cols) = (reach(|by| by.row), reach(|by| by.col).max(1));
        let stride = width + cols;
        let padded = (height as u64 + 2 * rows as u64 + 2).checked_mul(stride as u64)?;
        let worthwhile = padded <= 2 * height as u64 * width as u64 + 4096;
        (worthwhile && width > 0 && u32::try_from(padded).is_ok()).then(|| Self {
            height,
            width,
            stride,
            origin: rows * stride + cols,
            reciprocal: u64::MAX / stride as u64 + 1,
        })
    }

    pub fn size(self) -> usize {
        2 * self.origin + self.height * self.stride + WINDOW
    }

    /// Wraps around for an offset that leads up or left.
    pub fn cell(self, pos: Pos) -> usize {
        (pos.row as isize * self.stride as isize + pos.col as isize) as usize
    }

    #[inline(always)]
    fn row(self, cell: u32) -> u64 {
        ((u128::from(cell) * u128::from(self.reciprocal)) >> 64) as u64
    }

    /// The number that a table gives the cell.
    #[inline(always)]
    pub fn number(self, cell: u32) -> u64 {
        u64::from(cell) - self.row(cell) * (self.stride - self.width) as u64
    }

    #[inline(always)]
    pub fn pos(self, cell: u32) -> Pos {
        let row = self.row(cell);
        Pos::new(row as i32, (u64::from(cell) - row * self.stride as u64) as i32)
    }

    /// The bytes of the board: 1 for each cell that is `valid` and not `visited`.
    pub fn open_cells(
        self,
        valid: impl Fn(Pos) -> bool,
        visited: &Visited,
        budget: &mut Budget<'_>,
    ) -> Outcome<Vec<u8>> {
        let mut open = budget.zeroed(0, self.size())?;
        let rows = &mut open[self.origin..];
        let piece = if budget.is_timed() { BLOCK } else { self.width };
        for (row, cells) in (0..).zip(rows.chunks_mut(self.stride).take(self.height)) {
            for (cells, col) in cells[..self.width].chunks_mut(piece).zip((0..).step_by(piece)) {
                mark_valid(&valid, Pos::new(row, col), cells);
                budget.tick()?;
            }
        }
        for byte in filled_cells(&visited.bytes, 1) {
            let (first, marks) = (byte << (3 * u32::from(visited.is_packed)), visited.bytes[byte]);
            for number in ones(marks.into()).map(|bit| first + bit) {
                rows[number / self.width * self.stride + number % self.width] = 0;
            }
        }
        Ok(open)
    }
}

/// The cells whose tests of `#[valid]` can become a few vector instructions.
const BLOCK: usize = 16;

/// Asks `#[valid]` about the cells from `first` rightward.
#[inline(never)]
fn mark_valid(valid: &impl Fn(Pos) -> bool, first: Pos, cells: &mut [u8]) {
    let valid = |col: u32| u8::from(valid(Pos::new(first.row, col as i32)));
    let (blocks, rest) = cells.as_chunks_mut::<BLOCK>();
    let mut col = first.col as u32;
    for block in blocks {
        // The `min` changes nothing, but shows that no column wraps. The bounds checks of the last
        // cell then cover the others, so the block needs one.
        let start = col.min(i32::MAX as u32 - BLOCK as u32);
        let mut marks = [0; BLOCK];
        for at in (0..BLOCK).rev() {
            marks[at] = valid(start + at as u32);
        }
        *block = marks;
        col += BLOCK as u32;
    }
    for (cell, col) in rest.iter_mut().zip(col..) {
        *cell = valid(col);
    }
}
