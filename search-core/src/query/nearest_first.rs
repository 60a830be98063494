//! A search that goes only as far as it is consumed.

use std::fmt::{self, Debug};
use std::iter::FusedIterator;

use super::{Call, Search};
use crate::declare::{Declaration, Moves};
use crate::drive::Chosen;
use crate::engine::StopAlways;
use crate::error::{Outcome, SearchError};
use crate::limits::Budget;

/// The iterator of [`Search::nearest_first`].
///
/// ```
#[doc = include_str!("../doc/seeker.txt")]
/// let nearest = Seeker { x: 5 }.search().nearest_first().take(3).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(nearest.last(), Some(&(Seeker { x: 20 }, 0)));
/// # Ok::<(), SearchError>(())
/// ```
#[must_use = "iterators do nothing unless consumed"]
pub struct NearestFirst<'w, 'r, S: Moves + 'w> {
    /// `None` after the last state or an error.
    running: Option<Outcome<Running<'w, 'r, S>>>,
}

type Running<'w, 'r, S> = (Declaration<'w, S>, Chosen<S, <S as Moves>::Cost, (), ()>, Budget<'r>);

impl<'w, 'r, S: Moves + 'w> NearestFirst<'w, 'r, S> {
    pub(super) fn new(search: Search<'w, 'r, S>) -> Self {
        let begun = Call::NEAREST_FIRST.check::<S>().and_then(|()| search.begin());
        let running = begun.and_then(|(problem, starts, mut budget)| {
            let mut search = Chosen::new(&problem);
            search.start(&problem, starts, &mut budget)?;
            Ok((problem, search, budget))
        });
        Self { running: Some(running) }
    }
}

impl<S: Moves> Iterator for NearestFirst<'_, '_, S> {
    type Item = Result<(S, S::Cost), SearchError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if let Some(Ok((problem, search, budget))) = &mut self.running {
            match search.next_goal(problem, &mut StopAlways::<true>, budget) {
                Ok(Some(next)) => return Some(Ok((next.state, next.cost))),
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
