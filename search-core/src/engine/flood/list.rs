//! The three ways to expand a listed state, from the most general to the fastest.

use super::board::Board;
use crate::cost::Key;
use crate::error::Outcome;
use crate::limits::Budget;
use crate::moves::{Moves, Problem};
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

/// A list of whole states, which a user's moves expand one at a time.
pub(super) struct Listed<'a, 'w, S: Moves, T> {
    pub problem: &'a Problem<'w, S>,
    pub states: &'a mut Vec<S>,
    pub table: T,
}

/// Remembers a state, and says whether it is new and a move may enter it.
pub(super) trait Insert<S: Moves> {
    fn insert(&mut self, problem: &Problem<'_, S>, state: &S, cost: Key) -> Outcome<bool>;
}

impl<S: Moves, K: Keep> Insert<S> for (&mut Table<S, K>, &mut Budget<'_>) {
    #[inline(always)]
    fn insert(&mut self, problem: &Problem<'_, S>, state: &S, cost: Key) -> Outcome<bool> {
        self.0.insert(state, cost, |it| problem.valid(it), self.1)
    }
}

impl<S: Moves, const WIDTH: usize> Insert<S> for Cells<'_, WIDTH> {
    #[inline(always)]
    fn insert(&mut self, problem: &Problem<'_, S>, state: &S, cost: Key) -> Outcome<bool> {
        let Some(number) = problem.bounds.number(state) else { return Ok(false) };
        Ok(self.fill(number, cost, || problem.valid(state)))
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
    fn expand(&mut self, index: usize, _: usize, [now, step, cost]: [Key; 3]) -> Outcome<usize> {
        let (from, Self { problem, states, table }) = (self.state(index), self);
        problem.expand(
            &from,
            now,
            Some(step),
            #[inline(always)]
            |next, _, _| {
                if table.insert(problem, &next, cost)? {
                    states.push(next);
                }
                Ok(())
            },
        )?;
        Ok(1)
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
        if K::VALUES {
            self.table.set_numbered(self.board.numbers(listed), cost, self.budget)?;
        }
        Ok(expanded)
    }
}
