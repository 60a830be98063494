//! The question that keeps the least.

use super::Search;
use super::refuse::has_negative_costs;
use crate::answer::Census;
use crate::declare::Moves;
use crate::error::SearchError;
use crate::scale::{tally, tally_ordinarily, tally_table};
use crate::solve::negative;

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
        if const { has_negative_costs::<S>() } {
            // No cost is final before all are.
            let (table, _) = negative::everywhere::<_, _, ()>(&problem, starts, &mut budget)?;
            return Ok(Census(tally_table(&problem, &table, &mut budget)?));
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
