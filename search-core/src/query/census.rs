//! The question that keeps the least.

use super::Search;
use super::refuse::has_negative_costs;
use crate::answer::Census;
use crate::budget::Budget;
use crate::cost::Keyed;
use crate::declare::Moves;
use crate::error::SearchError;
use crate::run::{Tally, tally, tally_ordinarily};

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
        if const { has_negative_costs::<S>() } {
            // No cost is final before all are.
            let (mut states, mut tally) =
                (self.distances()?.iter().collect::<Vec<_>>(), Tally::NONE);
            states.sort_by_key(|(_, cost)| cost.to_key());
            for (state, cost) in states {
                tally.add(cost, 1, [state], &mut { Budget::DEFAULT })?;
            }
            return Ok(Census(tally));
        }
        let (problem, starts, mut budget) = self.begin()?;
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
