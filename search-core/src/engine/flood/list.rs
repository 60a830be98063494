//! The two ways to expand a listed state: by the user's moves, or by the kernel for shifts.

use std::hint::black_box;
use std::mem::needs_drop;

use super::board::Board;
use crate::cost::Key;
use crate::error::Outcome;
use crate::limits::Budget;
use crate::moves::{Moves, Problem};
use crate::space::Bounds;
use crate::table::{Cells, Keep, Table};

pub(super) trait List<S> {
    fn len(&self) -> usize;

    fn state(&self, index: usize) -> S;

    /// How far after `from` the first state is that `goal` accepts.
    fn position(&self, from: usize, goal: &mut impl FnMut(&S) -> bool) -> Option<usize>;

    /// Applies the moves that cost `step` to at least one state and at `most` so many, from
    /// `index` on, and says to how many. They cost `now`, and the new states `cost`.
    fn expand(&mut self, index: usize, most: usize, now_step_cost: [Key; 3]) -> Outcome<usize>;
}

/// A list of whole states, which the user's moves expand.
pub(super) struct Listed<'a, 'w, S: Moves, T> {
    pub problem: &'a Problem<'w, S>,
    pub states: &'a mut Vec<S>,
    pub table: T,
    /// Results with their numbers, between their moves and the table.
    pub results: &'a mut Vec<(S, u64)>,
    /// Whether every state will be expanded anyway, so that running ahead does no harm.
    pub eager: bool,
}

/// A table, for states within bounds and their numbers.
pub(super) trait Insert<S: Moves> {
    /// Reads what `insert` reads first.
    fn touch(&self, state: &S, number: u64) -> u8;

    /// Remembers a state, and says whether it is new and `valid`.
    fn insert(
        &mut self,
        state: &S,
        number: u64,
        cost: Key,
        valid: impl Fn(&S) -> bool,
    ) -> Outcome<bool>;
}

impl<S: Moves, K: Keep> Insert<S> for (&mut Table<S, K>, &mut Budget<'_>) {
    #[inline(always)]
    fn touch(&self, state: &S, _: u64) -> u8 {
        self.0.touch(state)
    }

    #[inline(always)]
    fn insert(
        &mut self,
        state: &S,
        _: u64,
        cost: Key,
        valid: impl Fn(&S) -> bool,
    ) -> Outcome<bool> {
        self.0.insert(state, cost, valid, self.1)
    }
}

impl<S: Moves, const WIDTH: usize> Insert<S> for Cells<'_, WIDTH> {
    #[inline(always)]
    fn touch(&self, _: &S, number: u64) -> u8 {
        self.tag(number)
    }

    #[inline(always)]
    fn insert(
        &mut self,
        state: &S,
        number: u64,
        cost: Key,
        valid: impl Fn(&S) -> bool,
    ) -> Outcome<bool> {
        Ok(self.fill(number, cost, || valid(state)))
    }
}

impl<S: Moves, T: Insert<S>> Listed<'_, '_, S, T> {
    /// Whether the neighbours of a state lie far apart in the table, as a puzzle's do. Their cells
    /// are then read together before any is used, so that the cache misses overlap. A state that
    /// owns memory would lose more by being hashed twice.
    const SCATTERED: bool = (size_of::<S>() > 8 || !Bounds::<S>::NUMBERED) && !needs_drop::<S>();

    #[inline(always)]
    fn admit(
        problem: &Problem<'_, S>,
        table: &mut T,
        states: &mut Vec<S>,
        (state, number): (S, u64),
        cost: Key,
    ) -> Outcome {
        if table.insert(&state, number, cost, |it| problem.valid(it))? {
            states.push(state);
        }
        Ok(())
    }

    #[inline(always)]
    fn admit_results(&mut self, cost: Key) -> Outcome {
        let Self { problem, states, table, results, .. } = self;
        black_box(results.iter().fold(0, |sum, (state, number)| sum | table.touch(state, *number)));
        for result in results.drain(..) {
            Self::admit(problem, table, states, result, cost)?;
        }
        Ok(())
    }
}

impl<S: Moves, T: Insert<S>> List<S> for Listed<'_, '_, S, T> {
    #[inline(always)]
    fn len(&self) -> usize {
        self.states.len()
    }

    #[inline(always)]
    fn state(&self, index: usize) -> S {
        self.states[index].clone()
    }

    #[inline(always)]
    fn position(&self, from: usize, goal: &mut impl FnMut(&S) -> bool) -> Option<usize> {
        self.states.get(from..)?.iter().position(goal)
    }

    #[inline(always)]
    fn expand(&mut self, index: usize, most: usize, [now, step, cost]: [Key; 3]) -> Outcome<usize> {
        let count =
            if Self::SCATTERED && self.eager { most.min(self.len() - index).min(16) } else { 1 };
        for index in index..index + count {
            let (from, Self { problem, states, table, results, .. }) =
                (self.state(index), &mut *self);
            problem.expand(
                &from,
                now,
                Some(step),
                #[inline(always)]
                |next, _, _| match problem.bounds.number(&next) {
                    Some(number) if Self::SCATTERED && results.len() < 256 => {
                        results.push((next, number));
                        Ok(())
                    }
                    Some(number) => Self::admit(problem, table, states, (next, number), cost),
                    None => Ok(()),
                },
            )?;
        }
        if Self::SCATTERED {
            self.admit_results(cost)?;
        }
        Ok(count)
    }
}

/// A list of cell numbers, which the kernel for shifts expands in batches.
pub(super) struct Shifts<'a, 'r, S: Moves, K> {
    pub board: &'a mut Board<S>,
    pub table: &'a mut Table<S, K>,
    pub budget: &'a mut Budget<'r>,
}

impl<S: Moves, K: Keep> List<S> for Shifts<'_, '_, S, K> {
    #[inline(always)]
    fn len(&self) -> usize {
        self.board.len()
    }

    #[inline(always)]
    fn state(&self, index: usize) -> S {
        self.board.state(index)
    }

    #[inline(always)]
    fn position(&self, from: usize, goal: &mut impl FnMut(&S) -> bool) -> Option<usize> {
        self.board.states(from).position(|state| goal(&state))
    }

    #[inline]
    fn expand(&mut self, index: usize, most: usize, [_, step, cost]: [Key; 3]) -> Outcome<usize> {
        let listed = self.board.len();
        let expanded = self.board.spread(index, most, step);
        if K::VALUES && self.board.len() > listed {
            self.table.set_numbered(self.board.numbers(listed), cost, self.budget)?;
        }
        Ok(expanded)
    }
}
