//! The stores that a flat table lends.

use std::hint::select_unpredictable;

use super::{Cell, Cells, Recorded, Store, Touched, cell_key};
use crate::budget::Budget;
use crate::cost::{Key, Keyed};
use crate::error::Outcome;
use crate::problem::Problem;

/// One bit a state, for the engines whose first visit to a state is the cheapest.
///
/// Invalid states are marked too, so `#[valid]` is asked once about each. Labels are only written.
pub(crate) struct Marks<'a> {
    pub visited: &'a mut [u64],
    pub cells: &'a mut Cells,
    pub touched: &'a mut Touched,
    pub base: Key,
}

impl<S, L: Keyed> Store<S, L> for Marks<'_> {
    #[inline(always)]
    fn place(&self, problem: &impl Problem<State = S>, state: &S) -> Option<u64> {
        problem.number(state)
    }

    #[inline(always)]
    fn relax_at(
        &mut self,
        problem: &impl Problem<State = S>,
        (state, number): (&S, u64),
        label: L,
        _: Key,
        _: &mut Budget<'_>,
    ) -> Outcome<Recorded> {
        let word = &mut self.visited[(number / 64) as usize];
        if *word >> (number % 64) & 1 == 1 {
            return Ok(Recorded::Refused);
        }
        // Asked before any write, `#[valid]` shares its bounds tests with the numbering.
        let is_valid = problem.is_valid(state);
        *word |= 1 << (number % 64);
        self.touched.note(number);
        if !is_valid {
            return Ok(Recorded::Refused);
        }
        if size_of::<L>() > 0 {
            self.cells.set([number], cell_key(label, self.base));
        }
        Ok(Recorded::New)
    }

    #[inline(always)]
    fn takes_claims(&self) -> bool {
        true
    }

    #[inline(always)]
    fn claim(&mut self, number: u64, _: L, paid: bool) -> bool {
        let word = &mut self.visited[(number / 64) as usize];
        let is_new = *word >> (number % 64) & 1 == 0;
        *word |= u64::from(!paid) << (number % 64);
        is_new
    }

    #[inline(always)]
    fn confirm(
        &mut self,
        problem: &impl Problem<State = S>,
        state: &S,
        label: L,
        is_valid: Option<bool>,
    ) {
        if size_of::<L>() == 0 && !self.touched.has_room() {
            return;
        }
        let Some(number) = problem.number(state) else { return };
        self.touched.note(number);
        if size_of::<L>() > 0 && is_valid == Some(true) {
            self.cells.set([number], cell_key(label, self.base));
        }
    }

    /// A state that is an array of bytes is a puzzle's board, and one move changes its number
    /// altogether. Wider fields are coordinates and counters, which change by little.
    #[inline(always)]
    fn is_scattered(&self) -> bool {
        size_of::<S>() >= 8 && align_of::<S>() == 1
    }

    #[inline]
    fn prefetch(&self, numbers: impl Iterator<Item = u64>) {
        std::hint::black_box(numbers.fold(0, |any, at| any | self.visited[(at / 64) as usize]));
    }

    #[cfg(not(omit = "shift_kernel"))]
    #[inline]
    fn record_numbered(
        &mut self,
        _: &impl Problem<State = S>,
        numbers: impl Iterator<Item = u64>,
        label: L,
        _: &mut Budget<'_>,
    ) -> Outcome {
        self.cells.set(numbers, cell_key(label, self.base));
        Ok(())
    }

    #[inline(always)]
    fn is_closed(&self, problem: &impl Problem<State = S>, state: &S, _: L) -> bool {
        problem.number(state).is_none_or(|at| is_marked(self.visited, at))
    }

    fn is_stale(&self, _: &impl Problem<State = S>, _: &S, _: L) -> bool {
        false
    }
}

/// One cell a state, for the engines that may find a cheaper way to a state later.
pub(crate) struct Labels<'a, T> {
    pub cells: &'a mut [T],
    pub touched: &'a mut Touched,
    pub base: Key,
}

impl<S, L: Keyed, T: Cell> Store<S, L> for Labels<'_, T> {
    #[inline(always)]
    fn place(&self, problem: &impl Problem<State = S>, state: &S) -> Option<u64> {
        problem.number(state)
    }

    #[inline(always)]
    fn relax_at(
        &mut self,
        problem: &impl Problem<State = S>,
        (state, number): (&S, u64),
        label: L,
        margin: Key,
        _: &mut Budget<'_>,
    ) -> Outcome<Recorded> {
        let (cell, offered) =
            (&mut self.cells[number as usize], T::pack(cell_key(label, self.base)));
        debug_assert_eq!(offered.unpack(), Some(cell_key(label, self.base)));
        let (known, is_new) = (*cell, *cell == T::default() || size_of::<L>() == 0);
        if offered <= known || (margin > 0 && !is_new && offered.into() - known.into() <= margin) {
            return Ok(if offered == known { Recorded::Tied } else { Recorded::Refused });
        }
        let is_valid = problem.is_valid(state);
        self.touched.note(number);
        if !is_valid {
            // An invalid state with a label is a start, and keeps it.
            *cell = if is_new { T::INVALID } else { known };
            return Ok(Recorded::Refused);
        }
        *cell = offered;
        Ok(if is_new { Recorded::New } else { Recorded::Lowered })
    }

    /// Where no costs are kept, the cell of key 1 is free to say that a paid move has arrived.
    #[inline(always)]
    fn wants(&mut self, problem: &impl Problem<State = S>, state: &S, now: L, paid: bool) -> bool {
        if size_of::<L>() > 0 {
            return !self.is_closed(problem, state, now);
        }
        let Some(number) = problem.number(state) else { return false };
        let cell = &mut self.cells[number as usize];
        let is_wanted = *cell < T::pack(paid.into());
        if is_wanted {
            *cell = T::pack(1);
            self.touched.note(number);
        }
        is_wanted
    }

    #[inline(always)]
    fn takes_claims(&self) -> bool {
        true
    }

    #[inline(always)]
    fn claim(&mut self, number: u64, label: L, paid: bool) -> bool {
        let (cell, has_costs) = (&mut self.cells[number as usize], size_of::<L>() > 0);
        let key = if has_costs { cell_key(label, self.base) } else { paid.into() };
        let (known, offered) = (*cell, T::pack(key));
        *cell = select_unpredictable(has_costs && paid, known, known.max(offered));
        known < offered
    }

    #[inline(always)]
    fn confirm(
        &mut self,
        problem: &impl Problem<State = S>,
        state: &S,
        _: L,
        is_valid: Option<bool>,
    ) {
        if size_of::<L>() == 0 && !self.touched.has_room() {
            return;
        }
        let Some(number) = problem.number(state) else { return };
        let cell = &mut self.cells[number as usize];
        *cell = select_unpredictable(is_valid == Some(false), T::INVALID, *cell);
        self.touched.note(number);
    }

    #[inline(always)]
    fn is_closed(&self, problem: &impl Problem<State = S>, state: &S, label: L) -> bool {
        problem
            .number(state)
            .is_none_or(|at| self.cells[at as usize] >= T::pack(cell_key(label, self.base)))
    }

    #[inline(always)]
    fn is_stale(&self, problem: &impl Problem<State = S>, state: &S, label: L) -> bool {
        // A label from the time when the table was hashed may be too wide for a cell.
        let known = |at: u64| {
            T::INVALID.into().wrapping_sub(1).wrapping_sub(self.cells[at as usize].into())
        };
        problem.number(state).is_none_or(|at| known(at) < cell_key(label, self.base))
    }
}

/// A bit and a label for each state, for the costs that have no keys.
pub(crate) struct Values<'a, L> {
    pub visited: &'a mut [u64],
    pub labels: &'a mut [L],
    pub touched: &'a mut Touched,
}

impl<L: Copy> Values<'_, L> {
    #[inline(always)]
    fn known(&self, at: u64) -> Option<L> {
        is_marked(self.visited, at).then(|| self.labels[at as usize])
    }
}

impl<S, L: Keyed> Store<S, L> for Values<'_, L> {
    #[inline(always)]
    fn place(&self, problem: &impl Problem<State = S>, state: &S) -> Option<u64> {
        problem.number(state)
    }

    #[inline(always)]
    fn relax_at(
        &mut self,
        problem: &impl Problem<State = S>,
        (state, number): (&S, u64),
        label: L,
        _: Key,
        _: &mut Budget<'_>,
    ) -> Outcome<Recorded> {
        let known = self.known(number);
        if known.is_some_and(|known| known <= label) || !problem.is_valid(state) {
            return Ok(Recorded::Refused);
        }
        self.visited[(number / 64) as usize] |= 1 << (number % 64);
        self.labels[number as usize] = label;
        self.touched.note(number);
        Ok(if known.is_none() { Recorded::New } else { Recorded::Lowered })
    }

    fn is_closed(&self, problem: &impl Problem<State = S>, state: &S, label: L) -> bool {
        problem.number(state).is_none_or(|at| self.known(at).is_some_and(|it| it <= label))
    }

    #[inline(always)]
    fn is_stale(&self, problem: &impl Problem<State = S>, state: &S, label: L) -> bool {
        problem.number(state).is_none_or(|at| self.labels[at as usize] < label)
    }
}

#[inline(always)]
pub(super) fn is_marked(visited: &[u64], number: u64) -> bool {
    visited[(number / 64) as usize] >> (number % 64) & 1 == 1
}
