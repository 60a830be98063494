//! Finds a state in a trail.

use super::{Hashed, Link};
use crate::budget::Budget;
use crate::error::Outcome;
use crate::problem::Deadline;
use crate::space::{Bounds, SearchSpace};

/// The link of each state of a trail that lists no state twice.
pub(crate) enum Index<S> {
    /// For each number, the link plus one, or 0.
    Flat(Vec<Link>),
    Hashed(Hashed<S, Link>),
}

impl<S: SearchSpace> Index<S> {
    /// `numbers` is the count of the bounds, if the index is to be flat.
    pub fn new(
        trail: &[(S, Link)],
        numbers: Option<u64>,
        bounds: &Bounds<S>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Self> {
        let states = trail.iter().map(|(state, _)| state).zip(0..);
        let Some(numbers) = numbers else {
            let mut links = Hashed::new();
            budget
                .for_each(states, |(it, link), budget| links.insert(it, link, budget).map(drop))?;
            return Ok(Self::Hashed(links));
        };
        let mut links = budget.zeroed(0, numbers as usize)?;
        budget.for_each(states, |(state, link), _| {
            links[bounds.number(state).unwrap_or_default() as usize] = link + 1;
            Ok(())
        })?;
        Ok(Self::Flat(links))
    }

    #[inline(always)]
    pub fn get(&self, bounds: &Bounds<S>, state: &S) -> Option<Link> {
        match self {
            Self::Flat(links) => links[bounds.number(state)? as usize].checked_sub(1),
            Self::Hashed(links) => links.get(state),
        }
    }
}
