//! Finds a state in a list.

use super::{Hashed, Link, Relaxed};
use crate::error::Outcome;
use crate::limits::Budget;
use crate::problem::{Deadline, Problem};
use crate::space::{Bounds, SearchSpace};
use crate::strategy::flat_pays;

/// The place of each state in a list that has no state twice.
#[derive(Clone)]
pub(crate) enum Index<S> {
    /// For each number, the place plus one, or 0.
    Flat(Vec<Link>),
    Hashed(Hashed<S, Link>),
}

impl<S: SearchSpace> Index<S> {
    pub fn new<'s>(
        states: impl ExactSizeIterator<Item = &'s S>,
        bounds: &Bounds<S>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Self>
    where
        S: 's,
    {
        let Some(numbers) = Self::flat_len(bounds, states.len(), budget) else {
            let mut links = Hashed::new();
            budget.for_each(states.zip(0..), |(state, link), budget| {
                links.insert(state, link, budget).map(drop)
            })?;
            return Ok(Self::Hashed(links));
        };
        let mut links = budget.zeroed(0, numbers as usize)?;
        budget.for_each(states.zip(0..), |(state, link), _| {
            links[bounds.number(state).unwrap_or_default() as usize] = link + 1;
            Ok(())
        })?;
        Ok(Self::Flat(links))
    }

    /// Notes the place of a state with this number, which is new or had a later place.
    #[inline(always)]
    pub fn add(
        &mut self,
        bounds: &Bounds<S>,
        (state, number): (&S, Option<u64>),
        place: Link,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        let Self::Flat(links) = self else { return self.hash(bounds, state, place, budget) };
        links[number.unwrap_or_default() as usize] = place + 1;
        Ok(())
    }

    /// The same for a hashed index, which may turn flat.
    fn hash(
        &mut self,
        bounds: &Bounds<S>,
        state: &S,
        place: Link,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        let Self::Hashed(links) = self else { return Ok(()) };
        if links.insert(state, place, budget)? != Relaxed::New || !links.len().is_power_of_two() {
            return Ok(());
        }
        let Some(numbers) = Self::flat_len(bounds, links.len(), budget) else { return Ok(()) };
        let mut flat = budget.zeroed(0, numbers as usize)?;
        budget.for_each(links.iter(), |(state, place), _| {
            flat[bounds.number(state).unwrap_or_default() as usize] = place + 1;
            Ok(())
        })?;
        std::mem::replace(self, Self::Flat(flat)).free(budget);
        Ok(())
    }

    pub fn free(self, budget: &mut Budget<'_>) {
        match self {
            Self::Flat(links) => budget.free(links),
            Self::Hashed(links) => links.free(budget),
        }
    }

    #[inline(always)]
    pub fn get(&self, bounds: &Bounds<S>, state: &S) -> Option<Link> {
        match self {
            Self::Flat(links) => links[bounds.number(state)? as usize].checked_sub(1),
            Self::Hashed(links) => links.get(state),
        }
    }

    /// Like `get`, with the problem's own, faster numbering.
    #[inline(always)]
    pub fn get_in(&self, problem: &impl Problem<State = S>, state: &S) -> Option<Link> {
        let number = problem.number(state)?;
        match self {
            Self::Flat(links) => links[number as usize].checked_sub(1),
            Self::Hashed(links) => links.get(state),
        }
    }

    /// The count of the bounds, if an index of so many states should be flat.
    fn flat_len(bounds: &Bounds<S>, states: usize, budget: &Budget<'_>) -> Option<u64> {
        let hashed_bytes = Hashed::<S, Link>::bytes(states as u64);
        let pays =
            |count: u64| flat_pays(count.saturating_mul(4), states as u64, hashed_bytes, budget);
        bounds.count().filter(|&count| pays(count))
    }
}
