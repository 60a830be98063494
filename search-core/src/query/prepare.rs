//! Prepares a search's world as a network.

use super::{Call, Search};
use crate::adapter::Explored;
use crate::declare::Moves;
use crate::error::SearchError;
use crate::network::{Network, WORK_PER_ITEM};

impl<'w, S: Moves + 'w> Search<'w, '_, S> {
    /// Explores all that the starts reach, and prepares it so that a trip between any two of those
    /// states takes microseconds. The world must not change afterward.
    ///
    /// The limits and progress reports apply to preparing.
    ///
    /// # Errors
    /// [`SearchError::InvalidArgument`] for `max_cost`, `#[elapsed]`, starts with costs, and
    /// negative or custom costs. Also if it meets a limit or a fault in the declaration.
    pub fn prepare(self) -> Result<Network<S>, SearchError> {
        prepare_within(self, WORK_PER_ITEM)
    }
}

/// Like [`Search::prepare`], with another budget for contracting. Tests make it small.
#[allow(clippy::missing_errors_doc)]
pub fn prepare_within<'w, S: Moves + 'w>(
    search: Search<'w, '_, S>,
    work_per_item: u64,
) -> Result<Network<S>, SearchError> {
    Call::PREPARE.check::<S>()?;
    let starts = &search.starts;
    Call::PREPARE.refuse(starts.max_cost.is_some(), "`max_cost`; compare each trip's cost")?;
    Call::PREPARE.refuse(!starts.costs.is_empty(), "starts that have costs; use `Search::new`")?;

    let (problem, starts, mut budget) = search.begin()?;
    budget.note("exploring; no queue; a list of arcs")?;
    let explored = Explored::whole(&problem, starts, &mut budget)?;
    Ok(Network::new(problem.bounds, explored, work_per_item, &mut budget)?)
}
