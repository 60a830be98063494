//! The kernel for shift moves: a flood on cell numbers, which runs none of the user's code.
//!
//! One byte a cell says whether it is open: valid and not yet reached. The grid is padded with
//! closed cells as far as any shift reaches, so a shift is an addition and needs no bounds test.

use std::marker::PhantomData;

use super::stencil::{Stencil, WINDOW};
use crate::cost::Key;
use crate::engine::Context;
use crate::error::Outcome;
use crate::grid::Pos;
use crate::limits::bytes;
use crate::moves::{Cell, Moves, Problem};
use crate::table::{Keep, Table};

/// The most entries that a batch reserves in the list.
const BATCH_ENTRIES: usize = 1 << 14;

pub(super) struct Board<S> {
    layout: Layout,
    /// 1 for an open cell and 0 for any other, from `layout.origin` on.
    open: Vec<u8>,
    stencils: Vec<Stencil>,
    /// The flood's list, with spare entries after `len` so that a batch never has to grow it.
    cells: Vec<u32>,
    len: usize,
    state: PhantomData<fn() -> S>,
}

/// A cell's number is `row * stride + col`.
#[derive(Clone, Copy)]
struct Layout {
    height: usize,
    width: usize,
    /// The width and one margin, which serves the row before and the row after it.
    stride: usize,
    /// The margin above cell 0.
    origin: usize,
    /// Divides a cell's number by `stride` with one multiplication.
    reciprocal: u64,
}

impl<S: Moves> Board<S> {
    const CELL: Cell<S> = match S::__CELL {
        Some(cell) => cell,
        None => Cell { state: |_| unreachable!(), pos: |_| unreachable!() },
    };

    /// Goes on from a general flood, unless the margins or the memory make that a poor trade.
    #[inline(never)]
    pub fn take_over<K: Keep>(
        cx: &mut Context<'_, '_, S>,
        table: &mut Table<S, K>,
        list: &[S],
        cost: Key,
    ) -> Outcome<Option<Self>> {
        let grid = &cx.problem.bounds.axes()[0];
        let (height, width) = (grid.height as usize, grid.width as usize);

        // From the corner, the position that a shift leads to is its offset.
        let mut shifts = Vec::new();
        cx.problem.expand(&(Self::CELL.state)(Pos::new(0, 0)), 0, None, |to, cost, _| {
            shifts.push((*(Self::CELL.pos)(&to), cost));
            Ok(())
        })?;
        shifts.retain(|(by, _)| {
            let (rows, cols) = (by.row.unsigned_abs() as usize, by.col.unsigned_abs() as usize);
            rows < height && cols < width && rows + cols > 0
        });
        // Of two equal shifts, the dearer never finds anything.
        shifts.sort_unstable();
        shifts.dedup_by_key(|(by, _)| *by);

        let Some(layout) = Layout::new(height, width, &shifts) else { return Ok(None) };
        let size = layout.size() as u64;
        if size > cx.budget.room() / 2 {
            return Ok(None);
        }
        let cell = |state: &S| layout.cell(*(Self::CELL.pos)(state));
        let reached: Vec<_> = table.iter().map(|(state, _)| cell(&state)).collect();
        if !K::VALUES {
            table.clear(&mut cx.budget);
        } else if !table.flatten_leaving(size, &mut cx.budget) {
            return Ok(None);
        }
        cx.budget.claim(size)?;
        let mut board = Self {
            layout,
            open: vec![0; layout.size()],
            stencils: stencils(layout, shifts),
            cells: list.iter().map(|state| cell(state) as u32).collect(),
            len: list.len(),
            state: PhantomData,
        };
        board.open_valid_cells(cx, cost)?;
        for cell in reached {
            board.open[layout.origin + cell] = 0;
        }
        cx.budget.report(|report| report.table = "flat, with the kernel for shifts");
        Ok(Some(board))
    }

    fn open_valid_cells(&mut self, cx: &mut Context<'_, '_, S>, cost: Key) -> Outcome {
        let Layout { height, width, stride, origin, .. } = self.layout;
        for (row, cells) in self.open[origin..].chunks_mut(stride).take(height).enumerate() {
            let mut col = 0;
            while col < width {
                let batch = cx.budget.fuel().min(width - col);
                mark_valid(
                    &cx.problem,
                    Pos::new(row as i32, col as i32),
                    &mut cells[col..][..batch],
                );
                col += batch;
                cx.budget.spend::<S::Cost>(batch, cost, || 0)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn list_bytes(&self) -> usize {
        bytes(&self.cells)
    }

    #[inline(always)]
    pub fn state(&self, index: usize) -> S {
        (Self::CELL.state)(self.layout.pos(self.cells[index]))
    }

    /// The listed states from `index` on.
    #[inline(always)]
    pub fn states(&self, index: usize) -> impl Iterator<Item = S> + '_ {
        self.cells[index..self.len].iter().map(|&cell| (Self::CELL.state)(self.layout.pos(cell)))
    }

    /// The same states, as a table numbers them.
    #[inline(always)]
    pub fn numbers(&self, index: usize) -> impl Iterator<Item = u64> + '_ {
        let layout = self.layout;
        let margin = (layout.stride - layout.width) as u64;
        self.cells[index..self.len].iter().map(move |&it| u64::from(it) - layout.row(it) * margin)
    }

    pub fn is_open(&self, state: &S) -> bool {
        let (layout, pos) = (self.layout, *(Self::CELL.pos)(state));
        (pos.row as usize) < layout.height
            && (pos.col as usize) < layout.width
            && self.open[layout.origin + layout.cell(pos)] == 1
    }

    pub fn release(&mut self, count: usize) {
        self.cells.copy_within(count..self.len, 0);
        self.len -= count;
    }

    /// Applies the shifts that cost `step` to at most `most` cells from `index` on, those that it
    /// lists among them, and says to how many.
    pub fn spread(&mut self, index: usize, most: usize, step: Key) -> usize {
        let Some(stencil) = self.stencils.iter().find(|stencil| stencil.cost == step) else {
            return most.min(self.len - index);
        };
        let most = most.min(BATCH_ENTRIES.div_ceil(stencil.len()));
        if self.cells.len() < self.len + most * stencil.len() {
            self.cells.resize(self.len + most * stencil.len(), 0);
        }
        let (places, origin) = (index..index + most, self.layout.origin);
        let next;
        (next, self.len) = stencil.apply(&mut self.open, &mut self.cells, self.len, places, origin);
        next - index
    }
}

/// Asks `#[valid]` about the cells from `first` rightward.
#[inline(never)]
fn mark_valid<S: Moves>(problem: &Problem<'_, S>, first: Pos, cells: &mut [u8]) {
    const BLOCK: usize = 16;
    let valid = |col: u32| {
        u8::from(problem.valid(&(Board::<S>::CELL.state)(Pos::new(first.row, col as i32))))
    };
    let (blocks, rest) = cells.as_chunks_mut::<BLOCK>();
    let mut col = first.col as u32;
    for block in blocks {
        // The `min` changes nothing, but shows that no column wraps. The bounds checks of the last
        // cell then cover the others, and the block becomes a few vector instructions.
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

impl Layout {
    /// `None` where the margins would outweigh the grid, or the numbers outgrow a `u32`.
    fn new(height: usize, width: usize, shifts: &[(Pos, Key)]) -> Option<Self> {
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

    fn size(self) -> usize {
        2 * self.origin + self.height * self.stride + WINDOW
    }

    /// Wraps around for an offset that leads up or left.
    fn cell(self, pos: Pos) -> usize {
        (pos.row as isize * self.stride as isize + pos.col as isize) as usize
    }

    #[inline(always)]
    fn row(self, cell: u32) -> u64 {
        ((u128::from(cell) * u128::from(self.reciprocal)) >> 64) as u64
    }

    #[inline(always)]
    fn pos(self, cell: u32) -> Pos {
        let row = self.row(cell);
        Pos::new(row as i32, (u64::from(cell) - row * self.stride as u64) as i32)
    }
}

fn stencils(layout: Layout, mut shifts: Vec<(Pos, Key)>) -> Vec<Stencil> {
    shifts.sort_unstable_by_key(|&(by, cost)| (cost, layout.cell(by) as isize));
    let jump = |&(by, _): &(Pos, Key)| layout.origin.wrapping_add(layout.cell(by));
    let stencil =
        |shifts: &[(Pos, Key)]| Stencil::new(shifts[0].1, shifts.iter().map(jump).collect());
    shifts.chunk_by(|a, b| a.1 == b.1).map(stencil).collect()
}
