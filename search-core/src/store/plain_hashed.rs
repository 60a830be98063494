//! What stands in for `hashed/` under a plain table, in a bundle that has no room for it.

use std::collections::HashMap;
use std::hash::Hash;

use super::Recorded;
use crate::budget::Budget;
use crate::cost::Keyed;
use crate::error::Outcome;

/// Each state's label, and how many states came before it.
#[derive(Clone)]
pub(super) struct Hashed<S, L>(HashMap<S, (L, usize)>);

impl<S: Clone + Eq + Hash, L: Keyed> Hashed<S, L> {
    pub fn new() -> Self {
        Self(HashMap::new())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// In the order of insertion, because the map's own order differs between runs.
    pub fn iter(&self) -> impl Iterator<Item = (&S, L)> {
        let mut entries = Vec::from_iter(&self.0);
        entries.sort_unstable_by_key(|(_, value)| value.1);
        entries.into_iter().map(|(state, value)| (state, value.0))
    }

    pub fn get(&self, state: &S) -> Option<L> {
        Some(self.0.get(state)?.0)
    }

    pub fn insert(&mut self, state: &S, label: L, budget: &mut Budget<'_>) -> Outcome<Recorded> {
        match self.0.get_mut(state) {
            Some((known, _)) if *known <= label => Ok(Recorded::Refused),
            Some((known, _)) => {
                *known = label;
                Ok(Recorded::Lowered)
            }
            None => {
                // A map that has just grown is half empty.
                budget.claim(2 * size_of::<(S, L, usize)>() as u64)?;
                self.0.insert(state.clone(), (label, self.len()));
                Ok(Recorded::New)
            }
        }
    }
}
