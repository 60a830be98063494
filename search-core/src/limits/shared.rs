//! One budget for several threads.

// A census on one thread uses a part of this, and the features use the rest.
#![cfg_attr(not(feature = "rayon"), allow(dead_code))]

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Budget;
use crate::error::{Outcome, SearchError};
use crate::problem::Deadline;

/// The most expansions or discoveries that a thread makes before it reports them.
const MOST_UNREPORTED: u64 = 1024;

/// A budget that threads draw on, each through a [`Share`]. The first error ends them all.
pub(crate) struct Shared<'b, 'r> {
    locked: Mutex<Locked<'b, 'r>>,
    threads: u64,
}

struct Locked<'b, 'r> {
    budget: &'b mut Budget<'r>,
    error: Option<SearchError>,
}

impl<'b, 'r> Shared<'b, 'r> {
    pub fn new(budget: &'b mut Budget<'r>, threads: usize) -> Self {
        Self { locked: Mutex::new(Locked { budget, error: None }), threads: threads as u64 }
    }

    /// For one thread, which works at the cost `cost`.
    pub fn share(&self, cost: f64) -> Share<'_, 'b, 'r> {
        Share { shared: self, cost, states: 0, fuel: 1 }
    }

    /// Lends the budget for a moment, unless it has given an error before.
    pub fn with<T>(&self, f: impl FnOnce(&mut Budget<'r>) -> Outcome<T>) -> Outcome<T> {
        let Locked { budget, error } = &mut *lock(&self.locked);
        if let Some(error) = error {
            return Err(error.clone().into());
        }
        f(budget).inspect_err(|fault| *error = Some((*fault.0).clone()))
    }

    /// Lets a table grow into one thread's part of the free memory, without holding up the others.
    pub fn grow<T>(&self, f: impl FnOnce(&mut Budget<'static>) -> Outcome<T>) -> Outcome<T> {
        let (max_memory, room) = self.with(|budget| Ok((budget.max_memory, budget.room())))?;
        let before = max_memory - room / self.threads;
        let mut part = Budget::DEFAULT;
        (part.max_memory, part.bytes) = (max_memory, before);
        let grown = f(&mut part);
        self.with(|budget| {
            budget.claim(part.bytes.saturating_sub(before))?;
            grown
        })
    }
}

/// One thread's counters, which it adds to the budget now and then.
pub(crate) struct Share<'s, 'b, 'r> {
    pub shared: &'s Shared<'b, 'r>,
    cost: f64,
    states: u64,
    fuel: u64,
}

impl Share<'_, '_, '_> {
    /// Counts discovered states.
    #[inline]
    pub fn count(&mut self, states: u64) -> Outcome {
        self.states += states;
        if self.states < MOST_UNREPORTED { Ok(()) } else { self.report() }
    }

    /// Hands in the count, and looks at the limits.
    pub fn report(&mut self) -> Outcome {
        self.fuel = self.shared.with(|budget| {
            budget.spend(std::mem::take(&mut self.states), self.cost)?;
            budget.check_time()?;
            Ok(budget.fuel().clamp(1, MOST_UNREPORTED))
        })?;
        Ok(())
    }
}

impl Deadline for Share<'_, '_, '_> {
    /// Another thread may fail at any time.
    #[inline(always)]
    fn is_timed(&self) -> bool {
        true
    }

    #[inline(always)]
    fn tick(&mut self) -> Outcome {
        self.fuel = self.fuel.saturating_sub(1);
        if self.fuel > 0 { Ok(()) } else { self.report() }
    }
}

/// Ignores poison. The panic that caused it reaches its caller, and must not be buried under a
/// second.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
