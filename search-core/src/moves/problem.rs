//! A declaration in its world: what every engine expands states through.

use std::fmt::Debug;

use super::{Moves, Step};
use crate::cost::{Declared, Key, Keyed};
use crate::error::{Outcome, SearchError};
use crate::space::Bounds;

/// Builds the name of a move, for the few callers that need it.
pub type Via<'a, S> = &'a dyn Fn() -> <S as Moves>::Move;

/// Where generated code pushes the results of moves.
pub trait Sink<S: Moves> {
    /// Whether to run this move at all.
    fn wants(&self, declared: &Declared) -> bool;

    /// Takes a result, which may yet prove invalid or out of bounds.
    #[allow(clippy::missing_errors_doc)]
    fn offer(&mut self, state: S, cost: Key, via: Via<'_, S>) -> Outcome;

    /// Takes a result whose cost is not among those declared.
    #[allow(clippy::missing_errors_doc)]
    fn refuse(&self, state: S, cost: impl Debug, declared: &Declared) -> Outcome;
}

pub(crate) struct Problem<'w, S: Moves + 'w> {
    world: &'w S::World<'w>,
    pub bounds: Bounds<S>,
}

impl<'w, S: Moves + 'w> Problem<'w, S> {
    pub fn new(world: &'w S::World<'w>) -> Self {
        Self { world, bounds: Bounds::new(world) }
    }

    /// Asks `#[valid]`. The state must be within bounds.
    #[inline(always)]
    pub fn valid(&self, state: &S) -> bool {
        state.__valid(self.world)
    }

    /// Whether a move may enter the state.
    #[inline(always)]
    pub fn admits(&self, state: &S) -> bool {
        self.bounds.number(state).is_some() && self.valid(state)
    }

    /// Shows `visit` the result and cost of each move from a state reached at cost `now`, or of
    /// those alone that cost `only`. Bounds and validity are left to `visit`, whose table may
    /// know them already.
    #[inline(always)]
    pub fn expand(
        &self,
        from: &S,
        now: Key,
        only: Option<Key>,
        visit: impl FnMut(S, Key, Via<'_, S>) -> Outcome,
    ) -> Outcome {
        let mut sink = Expansion { problem: self, only, visit };
        from.__expand(self.world, S::Cost::from_key(now), &mut sink)
    }

    /// The steps from a state into the admitted states that `wanted` picks, each with its move.
    pub fn steps(
        &self,
        from: &S,
        now: Key,
        mut wanted: impl FnMut(&S) -> bool,
    ) -> Outcome<Vec<Step<S>>> {
        let mut steps = Vec::new();
        self.expand(from, now, None, |state, cost, via| {
            if wanted(&state) && self.admits(&state) {
                steps.push(Step { via: via(), state, cost: S::Cost::from_key(cost) });
            }
            Ok(())
        })?;
        Ok(steps)
    }

    #[cold]
    fn refuse(&self, state: &S, cost: &dyn Debug, declared: &Declared) -> Outcome {
        if !self.admits(state) {
            return Ok(());
        }
        let (range, cost_type) = (declared.range::<S::Cost>(), std::any::type_name::<S::Cost>());
        let reason = format!("returned the cost {cost:?}, which is no `{cost_type}` in {range}");
        Err(SearchError::InvalidCost { name: declared.name, reason }.into())
    }
}

struct Expansion<'a, 'w, S: Moves + 'w, F> {
    problem: &'a Problem<'w, S>,
    only: Option<Key>,
    visit: F,
}

impl<S: Moves, F: FnMut(S, Key, Via<'_, S>) -> Outcome> Sink<S> for Expansion<'_, '_, S, F> {
    #[inline(always)]
    fn wants(&self, declared: &Declared) -> bool {
        self.only.is_none_or(|only| declared.allows(only))
    }

    #[inline(always)]
    fn offer(&mut self, state: S, cost: Key, via: Via<'_, S>) -> Outcome {
        if self.only.is_some_and(|only| only != cost) {
            return Ok(());
        }
        (self.visit)(state, cost, via)
    }

    #[inline(always)]
    fn refuse(&self, state: S, cost: impl Debug, declared: &Declared) -> Outcome {
        self.problem.refuse(&state, &cost, declared)
    }
}
