//! The two stores that a flat table lends. A state's place in them is its number.

use super::{Cell, Cells, Recorded, Store};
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
}

impl Marks<'_> {
    /// Marks a state, and says whether it was unmarked.
    #[inline(always)]
    pub(super) fn mark(visited: &mut [u64], number: u64) -> bool {
        let (word, bit) = (&mut visited[(number / 64) as usize], 1 << (number % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    }
}

impl<S, L: Keyed> Store<S, L> for Marks<'_> {
    #[inline(always)]
    fn screen(
        &mut self,
        problem: &impl Problem<State = S>,
        state: &S,
        _: L,
        _: bool,
    ) -> Option<(u64, bool)> {
        let number = problem.number(state)?;
        Some((number, Self::mark(self.visited, number)))
    }

    #[inline(always)]
    fn record(
        &mut self,
        problem: &impl Problem<State = S>,
        (state, number): (&S, u64),
        label: L,
        _: Key,
        _: &mut Budget<'_>,
    ) -> Outcome<Recorded> {
        if !problem.is_valid(state) {
            return Ok(Recorded::Refused);
        }
        if size_of::<L>() > 0 {
            self.cells.set([number], label.to_key());
        }
        Ok(Recorded::New)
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
        self.cells.set(numbers, label.to_key());
        Ok(())
    }

    fn is_stale(&self, _: &impl Problem<State = S>, _: &S, _: L) -> bool {
        false
    }
}

/// One cell a state, for the engines that may find a cheaper way to a state later.
pub(crate) struct Labels<'a, T>(pub &'a mut [T]);

impl<S, L: Keyed, T: Cell> Store<S, L> for Labels<'_, T> {
    #[inline(always)]
    fn screen(
        &mut self,
        problem: &impl Problem<State = S>,
        state: &S,
        label: L,
        ties: bool,
    ) -> Option<(u64, bool)> {
        let number = problem.number(state)?;
        let (known, offered) = (self.0[number as usize], T::pack(label.to_key()));
        Some((number, if ties { offered >= known } else { offered > known }))
    }

    #[inline(always)]
    fn record(
        &mut self,
        problem: &impl Problem<State = S>,
        (state, number): (&S, u64),
        label: L,
        margin: Key,
        _: &mut Budget<'_>,
    ) -> Outcome<Recorded> {
        let (cell, offered) = (&mut self.0[number as usize], T::pack(label.to_key()));
        debug_assert_eq!(offered.unpack(), Some(label.to_key()));
        let (known, is_new) = (*cell, *cell == T::default());
        if offered <= known || (margin > 0 && !is_new && offered.into() - known.into() <= margin) {
            return Ok(if offered == known { Recorded::Tied } else { Recorded::Refused });
        }
        if !problem.is_valid(state) {
            // An invalid state with a label is a start, and keeps it.
            *cell = if is_new { T::INVALID } else { known };
            return Ok(Recorded::Refused);
        }
        *cell = offered;
        Ok(if is_new { Recorded::New } else { Recorded::Lowered })
    }

    #[inline(always)]
    fn is_stale(&self, problem: &impl Problem<State = S>, state: &S, label: L) -> bool {
        problem.number(state).is_none_or(|at| self.0[at as usize] > T::pack(label.to_key()))
    }
}
