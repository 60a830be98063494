//! The kernel for shift moves: 0-1 BFS on the numbers of cells, which runs none of the user's
//! moves.
//!
//! BFS is the same without the free shifts.

use std::marker::PhantomData;
use std::ops::Range;

use super::board::Board;
use super::stencil::Stencil;
use crate::budget::Budget;
use crate::cost::{Arithmetic, Keyed};
use crate::declare::{Declaration, Moves, OnGrid};
use crate::engine::{Engine, Kind, Layers, Settled, Status, Stint, StopAlways, Visitor};
use crate::error::Outcome;
use crate::problem::Problem;
use crate::store::{Label, Store};
use crate::world::grid::Pos;

/// The most entries that a batch reserves in the list.
const BATCH_ENTRIES: usize = 1 << 12;

pub(crate) struct Shifts<S: Moves, L> {
    board: Board,
    open: Vec<u8>,
    free: Stencil,
    paid: Stencil,
    /// The list of cells, with spare entries after `len` so that a batch never has to grow it.
    cells: Vec<u32>,
    len: usize,
    /// The cells of the current layer whose paid shifts are yet to be applied.
    layer: Range<usize>,
    /// The first cell after that layer whose free shifts are yet to be applied.
    unclosed: usize,
    /// The cost of the cells after that layer.
    next_cost: S::Cost,
    discovered: u64,
    label: PhantomData<L>,
}

impl<S: Moves, L: Label<S::Cost>> Shifts<S, L> {
    const ON_GRID: OnGrid<S> = match S::__ON_GRID {
        Some(on_grid) => on_grid,
        None => OnGrid { state: |_| unreachable!(), pos: |_| unreachable!() },
    };

    /// Goes on from a paused search, unless a sum may overflow, or the margins or the memory make
    /// that a poor trade.
    pub fn take_over(
        problem: &Declaration<'_, S>,
        layers: &Layers<S, S::Cost, L, ()>,
        visited: &[u64],
        budget: &mut Budget<'_>,
    ) -> Outcome<Option<Self>> {
        let [height, width] = problem.bounds.axes()[0].sides.map(|side| side as usize);
        let [price, greatest] = [Declaration::<S>::COSTS.most, S::Cost::MAX_KEY]
            .map(|key| S::Cost::from_key(key).cost_to_f64());
        if layers.cost().cost_to_f64() + price * (height * width + 1) as f64 > greatest / 2.0 {
            return Ok(None);
        }

        // From the corner, the position that a shift leads to is its offset.
        let (mut shifts, zero) = (Vec::new(), S::Cost::ZERO_COST);
        problem.successors(
            &(Self::ON_GRID.state)(Pos::new(0, 0)),
            zero,
            None,
            budget,
            |to, cost, _| {
                let by = (Self::ON_GRID.pos)(&to);
                let (rows, cols) = (by.row.unsigned_abs() as usize, by.col.unsigned_abs() as usize);
                if rows < height && cols < width && rows + cols > 0 {
                    shifts.push((by, cost > zero));
                }
                Ok(())
            },
        )?;
        // Of two equal shifts, the paid one never finds anything.
        shifts.sort_unstable();
        shifts.dedup_by_key(|(by, _)| *by);
        let fits =
            |board: &Board| board.size() as u64 + 8 * BATCH_ENTRIES as u64 <= budget.room() / 2;
        let Some(board) = Board::new(height, width, &shifts).filter(fits) else { return Ok(None) };

        let valid = |pos| problem.is_valid(&(Self::ON_GRID.state)(pos));
        let [free, paid] = [false, true].map(|is_paid| {
            let shifts = shifts.iter().filter(|shift| shift.1 == is_paid);
            let mut jumps: Vec<_> =
                shifts.map(|&(by, _)| board.origin.wrapping_add(board.cell(by))).collect();
            jumps.sort_unstable();
            Stencil::new(jumps)
        });
        let mut kernel = Self {
            board,
            open: board.open_cells(valid, visited, budget)?,
            free,
            paid,
            cells: Vec::new(),
            len: 0,
            layer: 0..0,
            unclosed: 0,
            next_cost: zero,
            discovered: layers.discovered(),
            label: PhantomData,
        };
        for (states, cost) in layers.unexpanded() {
            for (state, ()) in states {
                kernel.seed(state.clone(), cost, &mut StopAlways::<false>, budget)?;
            }
        }
        Ok(Some(kernel))
    }

    /// Applies the free or the paid shifts to a batch from the head of `cells`, and gives the first
    /// cell after it. The batch may take in the cells that it lists.
    #[inline]
    fn spread(
        &mut self,
        is_paid: bool,
        cells: Range<usize>,
        budget: &mut Budget<'_>,
    ) -> Outcome<usize> {
        let stencil = if is_paid { &self.paid } else { &self.free };
        if stencil.len() == 0 {
            return Ok(cells.end.min(self.len));
        }
        let most = cells.len().min(BATCH_ENTRIES.div_ceil(stencil.len()));
        let needed = self.len + most * stencil.len();
        if self.cells.len() < needed {
            budget.reserve(&mut self.cells, needed.next_power_of_two())?;
            self.cells.resize(needed, 0);
        }
        let batch = cells.start..cells.start + most;
        let next;
        (next, self.len) =
            stencil.apply(&mut self.open, &mut self.cells, self.len, batch, self.board.origin);
        Ok(next)
    }

    /// Makes the cells after the current layer the current one, and drops those before them.
    fn next_layer(&mut self, next_cost: S::Cost) {
        self.layer = self.layer.end..self.len;
        if self.layer.start >= self.layer.len() {
            self.cells.copy_within(self.layer.clone(), 0);
            self.layer = 0..self.layer.len();
        }
        (self.len, self.unclosed, self.next_cost) = (self.layer.end, self.layer.end, next_cost);
    }
}

impl<S: Moves, L: Label<S::Cost>> Engine for Shifts<S, L> {
    type State = S;
    type Cost = S::Cost;
    type Label = L;
    type Parent = ();

    const KIND: Kind = Kind::Shifts;

    /// Takes the closed cells of one layer, and then those of the next.
    fn seed(
        &mut self,
        start: S,
        cost: S::Cost,
        _: &mut impl Visitor<S, S::Cost>,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        if cost != self.next_cost {
            self.next_layer(cost);
        }
        self.len += 1;
        budget.push(&mut self.cells, self.board.cell((Self::ON_GRID.pos)(&start)) as u32)
    }

    fn advance<Q: Problem<State = S, Cost = S::Cost>, V: Visitor<S, S::Cost>>(
        &mut self,
        problem: &Q,
        store: &mut impl Store<S, L>,
        visitor: &mut V,
        budget: &mut Budget<'_>,
        stint: Stint<S::Cost>,
    ) -> Outcome<Status<S, S::Cost, ()>> {
        let (board, mut fuel) = (self.board, stint.fuel);
        while fuel > 0 {
            if self.layer.is_empty() && self.unclosed == self.len {
                let cost = self.next_cost.add_cost(S::Cost::from_key(Q::COSTS.most));
                match cost.filter(|_| self.layer.end < self.len) {
                    Some(cost) if stint.allows(cost) => self.next_layer(cost),
                    Some(cost) => return Ok(Status::Above(cost)),
                    None => return Ok(Status::Exhausted),
                }
            }
            let (listed, is_paid) = (self.len, !self.layer.is_empty());
            let (first, end) = if is_paid {
                (self.layer.start, self.layer.end)
            } else {
                (self.unclosed, usize::MAX)
            };
            let next = self.spread(is_paid, first..end.min(first + fuel), budget)?;
            *if is_paid { &mut self.layer.start } else { &mut self.unclosed } = next;

            let (new, cost) = (&self.cells[listed..self.len], self.next_cost);
            let state = |&cell: &u32| (Self::ON_GRID.state)(board.pos(cell));
            if let Some(at) = new.iter().position(|cell| visitor.is_goal(&state(cell), cost)) {
                self.discovered += at as u64 + 1;
                return Ok(Status::Found(Settled { state: state(&new[at]), cost, link: () }));
            }
            if size_of::<L>() > 0 {
                let numbers = new.iter().map(|&cell| board.number(cell));
                store.record_numbered(problem, numbers, L::of(cost), budget)?;
            }
            self.discovered += new.len() as u64;
            fuel = fuel.saturating_sub(next - first + new.len());
        }
        Ok(Status::Paused)
    }

    fn discovered(&self) -> u64 {
        self.discovered
    }

    fn cost(&self) -> S::Cost {
        self.next_cost
    }
}
