//! The kernel for shift moves: a flood on cell numbers, which runs none of the user's code.
//!
//! One byte a cell says whether it is open: valid and not yet reached. The grid is padded with
//! closed cells as far as any shift reaches, so a shift is an addition and needs no bounds test.

use std::marker::PhantomData;

use super::Context;
use crate::cost::Key;
use crate::error::Outcome;
use crate::grid::Pos;
use crate::limits::bytes;
use crate::moves::{Cell, Moves};
use crate::table::{Keep, Table};

/// The cells that one load tests.
const WINDOW: usize = 8;
/// The most entries that a batch reserves in the list.
const BATCH_ENTRIES: usize = 1 << 14;

pub(super) struct Board<S> {
    layout: Layout,
    /// 1 for an open cell and 0 for any other, from `layout.origin` on.
    open: Vec<u8>,
    stencils: Vec<Stencil>,
    /// The flood's list, with spare entries after `len` so that pushing needs no branch.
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

/// The shifts of one cost, as distances in `open` from a cell's number.
struct Stencil {
    cost: Key,
    jumps: Vec<usize>,
    /// The same shifts in groups, as the first one and a mask of the bytes. Empty where they are
    /// too few or too scattered for that to pay.
    windows: Vec<(usize, u64)>,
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
                for (open, col) in cells[col..col + batch].iter_mut().zip(col..) {
                    let state = (Self::CELL.state)(Pos::new(row as i32, col as i32));
                    *open = u8::from(cx.problem.valid(&state));
                }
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
    pub fn states(&self, index: usize) -> impl Iterator<Item = S> {
        self.cells[index..self.len].iter().map(|&cell| (Self::CELL.state)(self.layout.pos(cell)))
    }

    /// The same states, as a table numbers them.
    #[inline(always)]
    pub fn numbers(&self, index: usize) -> impl Iterator<Item = u64> {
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
        let jumps = &stencil.jumps[..];
        let most = most.min(BATCH_ENTRIES.div_ceil(jumps.len()));
        if self.cells.len() < self.len + most * jumps.len() {
            self.cells.resize(self.len + most * jumps.len(), 0);
        }
        let batch = Batch {
            open: &mut self.open,
            cells: &mut self.cells,
            len: self.len,
            places: index..index + most,
            origin: self.layout.origin,
        };
        // The common sizes get unrolled loops with their distances in registers.
        let next;
        (next, self.len) = match (jumps, &stencil.windows[..]) {
            (four @ [_, _, _, _], _) => batch.jump(&[0, 1, 2, 3].map(|at| four[at])),
            (_, []) => batch.jump(jumps),
            (_, five @ [_, _, _, _, _]) => batch.scan(&[0, 1, 2, 3, 4].map(|at| five[at])),
            (_, windows) => batch.scan(windows),
        };
        next - index
    }
}

/// The kernel's loops. Each returns the next place to expand and the list's new length.
struct Batch<'a> {
    open: &'a mut [u8],
    cells: &'a mut [u32],
    len: usize,
    places: std::ops::Range<usize>,
    origin: usize,
}

impl Batch<'_> {
    /// Always writes the neighbour, and lets its byte decide whether the list grows over it.
    #[inline(always)]
    fn jump(self, jumps: &[usize]) -> (usize, usize) {
        let Self { open, cells, mut len, places, origin } = self;
        let mut next = places.start;
        while next < places.end.min(len) {
            let cell = cells[next] as usize;
            for jump in jumps {
                cells[len] = (cell + jump).wrapping_sub(origin) as u32;
                len += usize::from(std::mem::take(&mut open[cell + jump]));
            }
            next += 1;
        }
        (next, len)
    }

    /// Tests a window of neighbours with one load. Where shifts are many, most find nothing.
    #[inline(always)]
    fn scan(self, windows: &[(usize, u64)]) -> (usize, usize) {
        let Self { open, cells, mut len, places, origin } = self;
        let load = |open: &[u8], at: usize| {
            u64::from_le_bytes(std::array::from_fn(|byte| open[at..at + WINDOW][byte]))
        };
        let mut next = places.start;
        while next < places.end.min(len) {
            let cell = cells[next] as usize;
            next += 1;
            if windows.iter().fold(0, |any, (at, mask)| any | load(open, cell + at) & mask) == 0 {
                continue;
            }
            for (at, mask) in windows {
                let mut found = load(open, cell + at) & mask;
                while found != 0 {
                    let at = cell + at + found.trailing_zeros() as usize / 8;
                    open[at] = 0;
                    cells[len] = (at - origin) as u32;
                    len += 1;
                    found &= found - 1;
                }
            }
        }
        (next, len)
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
        (worthwhile && u32::try_from(padded).is_ok()).then(|| Self {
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
    let stencil = |shifts: &[(Pos, Key)]| {
        let jumps: Vec<_> =
            shifts.iter().map(|&(by, _)| layout.origin.wrapping_add(layout.cell(by))).collect();
        let mut windows: Vec<(usize, u64)> = Vec::new();
        for &jump in &jumps {
            match windows.last_mut() {
                Some((at, mask)) if jump < *at + WINDOW => *mask |= 1 << (8 * (jump - *at)),
                _ => windows.push((jump, 1)),
            }
        }
        if jumps.len() <= WINDOW || jumps.len() < 2 * windows.len() {
            windows.clear();
        }
        Stencil { cost: shifts[0].1, jumps, windows }
    };
    shifts.chunk_by(|a, b| a.1 == b.1).map(stencil).collect()
}
