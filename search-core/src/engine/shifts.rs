//! The kernel for shift moves: 0-1 BFS on the numbers of cells, which runs none of the user's
//! moves.
//!
//! BFS is the same without the free shifts.

use std::ops::Range;

use super::{Engine, Layers, Visitor};
use crate::cost::{Arithmetic, Keyed};
use crate::declare::{Declaration, Moves, OnGrid};
use crate::error::Outcome;
use crate::kernel::{Board, Stencil};
use crate::limits::Budget;
use crate::problem::Problem;
use crate::store::{Label, Table};
use crate::strategy::{suits_shifts, work_until_review};
use crate::world::grid::Pos;

/// The most entries that a batch reserves in the list.
const BATCH_ENTRIES: usize = 1 << 12;

pub(crate) struct Shifts<S: Moves> {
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
    max_cost: Option<S::Cost>,
}

impl<S: Moves> Shifts<S> {
    /// Whether a paused search is large enough, and has no starts to come and no cache to keep.
    #[inline]
    pub fn pays<L: Label<S::Cost>>(
        problem: &Declaration<'_, S>,
        layers: &Layers<S, S::Cost, L, ()>,
    ) -> bool {
        let (cursor, listed) = (&layers.frontier.cursor, layers.frontier.lists.states.len());
        let waiting = cursor.layer.len() + listed - cursor.filling;
        let is_alone = cursor.complete_below == 0 && cursor.settled == listed;
        let cells = problem.bounds.combinations();
        layers.is_flat() && is_alone && suits_shifts(cells, layers.progress().0, waiting)
    }

    /// Goes on from such a search, unless a sum may overflow, or the margins or the memory make
    /// that a poor trade.
    pub fn take_over<L: Label<S::Cost>>(
        problem: &Declaration<'_, S>,
        layers: &Layers<S, S::Cost, L, ()>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Option<Self>> {
        let (cursor, states) = (&layers.frontier.cursor, &layers.frontier.lists.states);
        let [height, width] = problem.bounds.axes()[0].sides.map(|side| side as usize);
        let [price, greatest] = [Declaration::<S>::COSTS.most, S::Cost::MAX_KEY]
            .map(|key| S::Cost::from_key(key).cost_to_f64());
        if cursor.arrival().cost_to_f64() + price * (height * width + 1) as f64 > greatest / 2.0 {
            return Ok(None);
        }

        // From the corner, the position that a shift leads to is its offset.
        let (mut shifts, zero) = (Vec::new(), S::Cost::ZERO_COST);
        problem.successors(
            &(OnGrid::<S>::OF.state)(Pos::new(0, 0)),
            zero,
            None,
            budget,
            |to, cost, _| {
                let by = (OnGrid::<S>::OF.pos)(&to);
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

        let valid = |pos| problem.is_valid(&(OnGrid::<S>::OF.state)(pos));
        let [free, paid] = [false, true].map(|is_paid| {
            let shifts = shifts.iter().filter(|shift| shift.1 == is_paid);
            let mut jumps: Vec<_> =
                shifts.map(|&(by, _)| board.origin.wrapping_add(board.cell(by))).collect();
            jumps.sort_unstable();
            Stencil::new(jumps)
        });
        let unexpanded = states[cursor.layer.clone()].iter().chain(&states[cursor.filling..]);
        let cells = unexpanded.map(|(state, ())| board.cell((OnGrid::<S>::OF.pos)(state)) as u32);
        let cells = budget.collected(cells)?;
        // Where no shift is paid, the current layer is not closed either.
        let closed = if price == 0.0 { 0 } else { cursor.layer.len() };
        Ok(Some(Self {
            board,
            open: board.open_cells(valid, &layers.visited, budget)?,
            free,
            paid,
            len: cells.len(),
            cells,
            layer: 0..closed,
            unclosed: closed,
            next_cost: cursor.arrival(),
            max_cost: cursor.max_cost,
        }))
    }

    /// The cost of the nearest goal. It adds the costs of the cells that it reaches to `table`.
    pub fn finish<L: Label<S::Cost>>(
        mut self,
        problem: &Declaration<'_, S>,
        table: &mut Table<S, L>,
        visitor: &mut impl Visitor<S, S::Cost>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Option<S::Cost>> {
        #[cfg(feature = "__trace")]
        crate::kernel::trace("shifts");
        budget.note("the kernel for shifts; layers; flat")?;
        let board = self.board;
        let state = |&cell: &u32| (OnGrid::<S>::OF.state)(board.pos(cell));
        loop {
            if self.layer.is_empty() && self.unclosed == self.len && !self.next_layer(problem) {
                return Ok(None);
            }
            let (listed, is_paid) = (self.len, !self.layer.is_empty());
            let waiting = if is_paid { self.layer.clone() } else { self.unclosed..usize::MAX };
            let fuel = budget.fuel().min(work_until_review(0, true)) as usize;
            let next =
                self.spread(is_paid, waiting.start..waiting.end.min(waiting.start + fuel), budget)?;
            *if is_paid { &mut self.layer.start } else { &mut self.unclosed } = next;

            let (new, cost) = (&self.cells[listed..self.len], self.next_cost);
            let goal = new.iter().position(|cell| visitor.is_goal(&state(cell), cost));
            budget.spend(goal.map_or(new.len(), |goal| goal + 1) as u64, cost.cost_to_f64())?;
            budget.check_time()?;
            if goal.is_some() {
                return Ok(Some(cost));
            } else if const { size_of::<L>() > 0 } {
                for cell in new {
                    table.record(board.number(*cell), || state(cell), L::of(cost), budget)?;
                }
            }
        }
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

    /// Makes the cells after the current layer the current one, unless that leads nowhere.
    fn next_layer<Q: Problem>(&mut self, _: &Q) -> bool {
        let cost = self.next_cost.add_cost(S::Cost::from_key(Q::COSTS.most));
        let is_allowed = |cost: &S::Cost| self.max_cost.is_none_or(|max| *cost <= max);
        let Some(cost) = cost.filter(is_allowed).filter(|_| self.layer.end < self.len) else {
            return false;
        };
        self.layer = self.layer.end..self.len;
        if self.layer.start >= self.layer.len() {
            self.cells.copy_within(self.layer.clone(), 0);
            self.layer = 0..self.layer.len();
        }
        (self.len, self.unclosed, self.next_cost) = (self.layer.end, self.layer.end, cost);
        true
    }
}
