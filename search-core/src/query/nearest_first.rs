//! A search that goes only as far as it is consumed.

use std::fmt::{self, Debug};
use std::iter::FusedIterator;

use super::Search;
use super::sweep::Sweep;
use crate::cost::Keyed;
use crate::engine::Context;
use crate::error::{Outcome, SearchError};
use crate::moves::Moves;
use crate::table::Marks;

/// The iterator of [`Search::nearest_first`], which has an example.
#[must_use = "iterators do nothing unless consumed"]
pub struct NearestFirst<'w, 'r, S: Moves + 'w> {
    /// `None` after the last state or an error.
    running: Option<Outcome<Running<'w, 'r, S>>>,
}

type Running<'w, 'r, S> = (Context<'w, 'r, S>, Sweep<S, Marks, false>);

impl<'w, 'r, S: Moves + 'w> NearestFirst<'w, 'r, S> {
    pub(super) fn new(search: Search<'w, 'r, S>) -> Self {
        let running = search.begin().and_then(|(mut cx, starts)| {
            let sweep = Sweep::<S, _, false>::new(&mut cx, starts)?;
            Ok((cx, sweep))
        });
        Self { running: Some(running) }
    }
}

impl<S: Moves> Iterator for NearestFirst<'_, '_, S> {
    type Item = Result<(S, S::Cost), SearchError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if let Some(Ok((cx, sweep))) = &mut self.running {
            match sweep.run(cx, |_| true) {
                Ok(Some(hit)) => return Some(Ok((hit.state, S::Cost::from_key(hit.cost)))),
                Ok(None) => {}
                Err(fault) => self.running = Some(Err(fault)),
            }
        }
        self.running.take()?.err().map(|fault| Err(fault.into()))
    }
}

impl<S: Moves> FusedIterator for NearestFirst<'_, '_, S> {}

impl<S: Moves> Debug for NearestFirst<'_, '_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NearestFirst").finish_non_exhaustive()
    }
}
