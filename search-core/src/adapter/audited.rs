//! Checks the promise of `reversible`, in debug builds.

use std::cell::Cell;

use crate::cost::{Arithmetic, CostSet};
use crate::declare::{Declaration, Moves};
use crate::error::{Outcome, SearchError};
use crate::problem::{Adapter, Deadline, Problem};

const AUDITED_STATES: usize = 256;
/// For each of those states.
const AUDITED_MOVES: usize = 256;

/// A declaration whose first states a debug build holds to the promise of `reversible`.
pub(crate) struct Audited<'a, 'w, S: Moves> {
    declaration: &'a Declaration<'w, S>,
    unchecked: Cell<usize>,
}

impl<'a, 'w, S: Moves> Audited<'a, 'w, S> {
    pub fn new(declaration: &'a Declaration<'w, S>) -> Self {
        Self { declaration, unchecked: Cell::new(AUDITED_STATES) }
    }

    fn check_undoing(&self, from: &S, deadline: &mut impl Deadline) -> Outcome {
        self.unchecked.set(self.unchecked.get() - 1);
        let (declaration, zero, mut moves) =
            (self.declaration, S::Cost::ZERO_COST, 0..AUDITED_MOVES);
        declaration.moves(from, zero, None, deadline, |next, cost, via, deadline| {
            if !declaration.admits(&next) || moves.next().is_none() {
                return Ok(());
            }
            let mut is_undone = false;
            declaration.successors(&next, zero, Some(cost), deadline, |back, _, _| {
                is_undone |= back == *from;
                Ok(())
            })?;
            if is_undone {
                Ok(())
            } else {
                Err(SearchError::NotReversible { name: S::__name(&via()) }.into())
            }
        })
    }
}

impl<'w, S: Moves> Adapter for Audited<'_, 'w, S> {
    type Inner = Declaration<'w, S>;
    type Cost = S::Cost;

    const COSTS: CostSet = Declaration::<S>::COSTS;

    #[inline(always)]
    fn inner(&self) -> &Self::Inner {
        self.declaration
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn adapted<D: Deadline>(
        &self,
        from: &S,
        now: S::Cost,
        only: Option<S::Cost>,
        deadline: &mut D,
        visit: impl FnMut(S, S::Cost, &mut D) -> Outcome,
    ) -> Outcome {
        if cfg!(debug_assertions) && self.unchecked.get() > 0 && self.is_valid(from) {
            self.check_undoing(from, deadline)?;
        }
        self.declaration.successors(from, now, only, deadline, visit)
    }
}
