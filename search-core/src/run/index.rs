//! Finds a state in a list.

use crate::budget::Budget;
use crate::error::Outcome;
use crate::problem::Deadline;
use crate::space::{Bounds, SearchSpace};
use crate::store::{Hashed, Link};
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

    /// Notes the place of the last of `states`, which is new.
    #[inline]
    pub fn add_last(
        &mut self,
        states: &[S],
        bounds: &Bounds<S>,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        let (last, len) = (&states[states.len() - 1], states.len());
        match self {
            Self::Flat(links) => {
                links[bounds.number(last).unwrap_or_default() as usize] = len as Link;
            }
            Self::Hashed(_)
                if len.is_power_of_two() && Self::flat_len(bounds, len, budget).is_some() =>
            {
                let flat = Self::new(states.iter(), bounds, budget)?;
                if let Self::Hashed(links) = std::mem::replace(self, flat) {
                    links.free(budget);
                }
            }
            Self::Hashed(links) => _ = links.insert(last, len as Link - 1, budget)?,
        }
        Ok(())
    }

    #[inline(always)]
    pub fn get(&self, bounds: &Bounds<S>, state: &S) -> Option<Link> {
        match self {
            Self::Flat(links) => links[bounds.number(state)? as usize].checked_sub(1),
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
