//! Expands a layer without a branch on whether a result is new, or valid.
//!
//! Among scattered walls the processor guesses those branches wrong about once a state, which takes
//! longer than the moves do. So each result is written to the next slot regardless, and the cursor
//! passes only those that are kept. The states are listed in the same order as without it.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::{Layers, Visitor};
use crate::budget::Budget;
use crate::cost::{Algorithm, Cost};
use crate::error::Outcome;
use crate::problem::Problem;
use crate::space::{Bounds, SearchSpace};
use crate::store::{Label, Parent, Store};

/// How many results of each kind can wait at once.
const SLOTS: usize = 256;
/// How many states are expanded at once.
const BATCH: Range<usize> = 12..64;
/// A search that has discovered fewer states would not earn back the setting up.
const LEAST_STATES: u64 = 2000;
/// A field with more values is likely a node of a graph that does not fit the cache. A cursor that
/// waits for one node's arcs would keep the cache misses of the next ones from overlapping.
const LONGEST_SIDE: u64 = 1 << 14;
/// The credit that a trial begins with, and the most that can be saved.
const TRIAL: i32 = 3;
const SAVINGS: i32 = 64;
/// The stints from one trial to the next.
const PATIENCE: u32 = 8;

/// Results with their parents: those that are due, those that are paid, and the valid ones.
type Slots<S, P> = [(S, P); 3 * SLOTS];

pub(super) struct Sieve<S, P> {
    slots: Option<Box<Slots<S, P>>>,
    /// It is used while this is positive. Where the branches are easy to guess, as on an open
    /// board, they are the faster way, and it runs out of credit.
    credit: i32,
    stints: u32,
}

impl<S: SearchSpace, P> Sieve<S, P> {
    /// Every result is copied, so states must be small and plain.
    const FITS: bool =
        Bounds::<S>::NUMBERED && size_of::<S>() <= 32 && !std::mem::needs_drop::<S>();

    /// Gives it a trial now and then.
    #[inline]
    pub fn review(&mut self, bounds: &Bounds<S>, discovered: u64) {
        if Self::FITS && discovered >= LEAST_STATES && bounds.longest_side() <= LONGEST_SIDE {
            if self.stints.is_multiple_of(PATIENCE) {
                self.credit = self.credit.max(TRIAL);
            }
            self.stints += 1;
        }
    }
}

impl<S, P> Sieve<S, P> {
    pub const NEW: Self = Self { slots: None, credit: 0, stints: 0 };

    /// Takes over the memory of an earlier search.
    pub fn inherit(&mut self, earlier: Self) {
        self.slots = earlier.slots;
    }
}

impl<S: SearchSpace, C: Cost, L: Label<C>, P: Parent> Layers<S, C, L, P> {
    #[inline(always)]
    pub(super) fn suits_sieve(&self, visited: &impl Store<S, L>, states: &Range<usize>) -> bool {
        Sieve::<S, P>::FITS
            && visited.takes_claims()
            && self.sieve.credit > 0
            && states.len() >= BATCH.start
            && self.pause >= (self.list.len() + BATCH.start) as isize
    }

    /// Like `spread`, for one batch. Where a move tells its cost only by running, all moves run,
    /// and the results of the paid ones are set aside.
    #[inline(never)]
    pub(super) fn sift<Q: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &Q,
        visited: &mut impl Store<S, L>,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
        states: Range<usize>,
        [now, step]: [C; 2],
    ) -> Outcome<usize> {
        let has_free_moves = const { matches!(Q::COSTS.algorithm, Algorithm::ZeroOneBfs) };
        let only = (has_free_moves && !Q::COSTS.ranged).then_some(step);
        let mut slots = match self.sieve.slots.take() {
            Some(slots) => slots,
            None => new_slots((self.list[states.start].0.clone(), P::ROOT), budget)?,
        };
        let fuel = (self.pause as usize - self.list.len()).min(BATCH.end);
        let (label, end) = (L::of(self.next_cost), states.end.min(states.start + fuel));
        self.pause -= (end - states.start) as isize;

        let ([mut due, mut paid], mut last_yield, mut surprises) = ([0; 2], 0, 0);
        let mut expanded = Ok(());
        for parent in states.start..end {
            let before = due + paid;
            expanded = problem.successors(
                &self.list[parent].0.clone(),
                now,
                only,
                budget,
                #[cfg_attr(not(debug_assertions), inline(always))]
                |next, step, budget| {
                    let Some(place) = visited.place(problem, &next) else { return Ok(()) };
                    if due | paid >= SLOTS {
                        let counts = [&mut due, &mut paid].map(std::mem::take);
                        self.flush(problem, visited, visitor, budget, &mut slots, counts)?;
                    }
                    let waits = has_free_moves && only.is_none() && step > C::ZERO_COST;
                    slots[select_unpredictable(waits, SLOTS + paid, due)] = (next, P::at(parent));
                    let is_new = visited.claim(place, label, waits);
                    due += usize::from(is_new && !waits);
                    paid += usize::from(is_new && waits);
                    Ok(())
                },
            );
            if expanded.is_err() {
                break;
            }
            // States that all yield as much as the one before have branches that are easy to guess.
            let new = (due + paid).wrapping_sub(before);
            surprises += usize::from(std::mem::replace(&mut last_yield, new) != new);
        }
        // Claims are confirmed even after an error, so that a cache knows what to clear.
        let listed = self.flush(problem, visited, visitor, budget, &mut slots, [due, paid]);
        let earned = if 3 * surprises > end - states.start { 1 } else { -2 };
        self.sieve.credit = (self.sieve.credit + earned).min(SAVINGS);
        self.sieve.slots = Some(slots);
        expanded.and(listed).map(|()| end)
    }

    /// Lists the valid results among those that are `due`, and sets the `paid` ones aside.
    #[inline(never)]
    fn flush(
        &mut self,
        problem: &impl Problem<State = S>,
        visited: &mut impl Store<S, L>,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
        slots: &mut Slots<S, P>,
        [due, paid]: [usize; 2],
    ) -> Outcome {
        let (claimed, valid) = slots.split_at_mut(2 * SLOTS);
        let (due, paid) = (&claimed[..due], &claimed[SLOTS..][..paid]);
        let (label, mut kept) = (L::of(self.next_cost), 0);
        for result in due {
            let is_valid = problem.is_valid(&result.0);
            visited.confirm(problem, &result.0, label, Some(is_valid));
            valid[kept % SLOTS] = result.clone();
            kept += usize::from(is_valid);
        }
        for result in paid {
            visited.confirm(problem, &result.0, label, None);
        }
        paid.iter().try_for_each(|result| budget.push(&mut self.paid, result.clone()))?;
        valid[..kept].iter().try_for_each(|it| self.list(it.0.clone(), it.1, visitor, budget))
    }
}

#[cold]
fn new_slots<T: Clone>(filler: T, budget: &mut Budget<'_>) -> Outcome<Box<[T; 3 * SLOTS]>> {
    let slots = budget.zeroed(filler, 3 * SLOTS)?;
    Ok(slots.try_into().unwrap_or_else(|_| unreachable!("it has that length")))
}
