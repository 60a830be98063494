//! The question that keeps the least.

use super::Search;
use super::refuse::has_negative_costs;
use crate::answer::Census;
use crate::declare::Moves;
use crate::error::SearchError;
#[cfg(not(omit = "negative_costs"))]
use crate::run::negative;
use crate::run::{tally, tally_ordinarily};

impl<'w, S: Moves + 'w> Search<'w, '_, S> {
    /// Explores everything, and counts the states at each cost.
    ///
    /// Where every field is bounded and all moves cost the same, it keeps two bits for each state
    /// within the bounds, and no queue. Otherwise it keeps what [`Query::cost`](crate::Query::cost)
    /// would.
    ///
    /// # Errors
    /// If the search meets a limit or a fault in the declaration; see [`SearchError`].
    pub fn census(self) -> Result<Census<S>, SearchError> {
        let (problem, starts, mut budget) = self.begin()?;
        #[cfg(not(omit = "negative_costs"))]
        if const { has_negative_costs::<S>() } {
            return Ok(Census(negative::tally(&problem, starts, &mut budget)?));
        }
        Ok(Census(tally(
            &problem,
            (starts, S::__DECLARED),
            &mut budget,
            1,
            |starts, budget| tally_ordinarily(&problem, starts, budget),
            |layer, regions, shared| layer.expand(&problem, regions, shared),
        )?))
    }
}
