//! Turns `two_way` moves round as a search meets them, so that nothing is listed beforehand.

use std::cell::{Cell, RefCell};

use crate::cost::{Arithmetic, CostSet};
use crate::declare::{Declaration, Moves};
use crate::error::{Fault, Outcome, SearchError, inconsistent};
use crate::limits::Budget;
use crate::problem::{Adapter, Deadline, Problem};
use crate::store::Hashed;
use crate::strategy::{HUB_MOVES, HUB_SCANS, RECENT_PAIRS};

/// Finds the move that leads back from a neighbour.
pub(crate) struct WaysBack<'a, 'w, S: Moves> {
    pub declaration: &'a Declaration<'w, S>,
    hubs: RefCell<Hubs<S>>,
}

/// The states that have many moves. Running those again for each neighbour would be quadratic.
struct Hubs<S: Moves> {
    /// How many more times each hub's moves run before they are kept.
    scans_left: Hashed<S, u32>,
    steps: Hashed<(S, S), S::Cost>,
    /// The steps only save time, so none is added once this is used up.
    budget: Option<Budget<'static>>,
}

impl<'a, 'w, S: Moves> WaysBack<'a, 'w, S> {
    pub fn new(declaration: &'a Declaration<'w, S>, budget: &Budget<'_>) -> Self {
        let mut share = Budget::DEFAULT;
        share.max_memory = budget.room() / 4;
        let hubs = Hubs { scans_left: Hashed::new(), steps: Hashed::new(), budget: Some(share) };
        Self { declaration, hubs: RefCell::new(hubs) }
    }

    /// The least cost of going back from `to` to `from`. Both are valid, and a move leads forth.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn step_back(&self, from: &S, to: &S, deadline: &mut impl Deadline) -> Outcome<S::Cost> {
        if self.hubs.borrow().steps.len() > 0 {
            if let Some(step) = self.kept_step(to, from) {
                return Ok(step);
            }
        }
        let (mut least, mut moves) = (None, 0);
        self.declaration.successors(
            to,
            S::Cost::ZERO_COST,
            None,
            deadline,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |back, step, _| {
                moves += 1;
                if back == *from && least.is_none_or(|least| step < least) {
                    least = Some(step);
                }
                Ok(())
            },
        )?;
        if moves > HUB_MOVES {
            self.note_hub(to, deadline)?;
        }
        least.ok_or_else(|| self.one_way(from, to))
    }

    /// The error for a move from one state to another, from which none leads back.
    #[cold]
    pub fn one_way(&self, from: &S, to: &S) -> Fault {
        match self.declaration.step_between(from, S::Cost::ZERO_COST, to) {
            Ok(Some(step)) => SearchError::NotReversible { name: S::__name(&step.via) }.into(),
            Ok(None) => inconsistent("no move makes the step a second time".into()),
            Err(fault) => fault,
        }
    }

    #[inline(never)]
    fn kept_step(&self, from: &S, to: &S) -> Option<S::Cost> {
        let hubs = self.hubs.borrow();
        hubs.scans_left.get(from).filter(|&left| left == 0)?;
        hubs.steps.get(&(from.clone(), to.clone()))
    }

    #[cold]
    fn note_hub(&self, hub: &S, deadline: &mut impl Deadline) -> Outcome {
        let Hubs { scans_left, steps, budget } = &mut *self.hubs.borrow_mut();
        let Some(share) = budget else { return Ok(()) };
        let (left, mut fits) = (scans_left.get(hub).unwrap_or(HUB_SCANS).saturating_sub(1), true);
        if left == 0 {
            self.declaration.successors(
                hub,
                S::Cost::ZERO_COST,
                None,
                deadline,
                |to, step, _| {
                    fits = fits && steps.insert(&(hub.clone(), to), step, share).is_ok();
                    Ok(())
                },
            )?;
        }
        if !fits || scans_left.insert(hub, left, share).is_err() {
            *budget = None;
        }
        Ok(())
    }
}

/// The moves into each state, which come from the states that its own moves lead to. It serves one
/// search, and leaves out some moves from the states that this has expanded.
pub(crate) struct Turned<'a, 'w, S: Moves> {
    moves: WaysBack<'a, 'w, S>,
    /// The numbers of an expanded state and a neighbour, each pair in the place of its hash.
    recent: [Cell<u64>; RECENT_PAIRS],
    /// Whether two numbers fit a word.
    has_pairs: bool,
}

impl<'a, 'w, S: Moves> Turned<'a, 'w, S> {
    #[inline]
    pub fn new(declaration: &'a Declaration<'w, S>, budget: &Budget<'_>) -> Self {
        Self {
            moves: WaysBack::new(declaration, budget),
            recent: [const { Cell::new(0) }; RECENT_PAIRS],
            has_pairs: declaration.bounds.count().is_some_and(|count| count < 1 << 32),
        }
    }

    /// Whether the neighbour is known to have met this state in its own expansion. Its cost is then
    /// final, and the promise holds between them. Otherwise it notes that this state has met it.
    #[inline(always)]
    fn has_met(&self, state: u64, neighbor: u64) -> bool {
        let hash =
            (state.min(neighbor) << 32 | state.max(neighbor)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let place = (hash >> (64 - RECENT_PAIRS.ilog2())) as usize;
        self.has_pairs
            && self.recent[place].replace(!(state << 32 | neighbor)) == !(neighbor << 32 | state)
    }
}

impl<'w, S: Moves> Adapter for Turned<'_, 'w, S> {
    type Inner = Declaration<'w, S>;
    type Cost = S::Cost;

    const COSTS: CostSet = Declaration::<S>::COSTS;

    #[inline(always)]
    fn inner(&self) -> &Self::Inner {
        self.moves.declaration
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn adapted<D: Deadline>(
        &self,
        to: &S,
        _: S::Cost,
        only: Option<S::Cost>,
        deadline: &mut D,
        mut visit: impl FnMut(S, S::Cost, &mut D) -> Outcome,
    ) -> Outcome {
        // A peek would miss the ways back, and no move enters an invalid start.
        let Some(here) = self.number(to).filter(|_| !D::PEEKS && self.is_valid(to)) else {
            return Ok(());
        };
        self.moves.declaration.successors(
            to,
            S::Cost::ZERO_COST,
            None,
            deadline,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |from, _, deadline| {
                let Some(there) = self.number(&from) else { return Ok(()) };
                if !self.is_valid(&from) || self.has_met(here, there) {
                    return Ok(());
                }
                match self.moves.step_back(to, &from, deadline)? {
                    step if only.is_none_or(|only| only == step) => visit(from, step, deadline),
                    _ => Ok(()),
                }
            },
        )
    }
}
