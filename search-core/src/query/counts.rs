//! The number of cheapest paths.

use super::{Call, Goal, Query};
use crate::cost::WholeCost;
use crate::declare::Moves;
use crate::error::{SearchError, invalid};
use crate::solve::{Exact, Modulo, Tally, Wide, count_paths};

impl<'w, S: Moves + 'w, G: Goal<S>> Query<'w, '_, S, G> {
    /// The least cost of reaching a goal, and how many paths have it. For integer costs only.
    ///
    /// It counts the paths of [`shortest_paths`](Self::shortest_paths), but keeps only a count for
    /// each state and the free moves, so it takes less time and memory.
    ///
    /// ```
    #[doc = include_str!("../doc/walker.txt")]
    /// let maze = Grid::parse("...\n...\n...")?;
    /// let query = || Walker(Pos::new(0, 0)).search_in(&maze).to(Walker(Pos::new(2, 2)));
    /// assert_eq!(query().count_paths()?, Some((4, 6)));
    /// assert_eq!(query().count_paths_mod(5)?, Some((4, 1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`SearchError::CountOverflow`] if a `u128` cannot hold the number,
    /// [`SearchError::ZeroCostCycle`] if free moves make the paths endless, and as for any
    /// question.
    pub fn count_paths(self) -> Result<Option<(S::Cost, u128)>, SearchError>
    where
        S::Cost: WholeCost,
    {
        Call::COUNT_PATHS.check::<S>()?;
        match self.count_by(Exact)? {
            Some((_, Wide(0))) => Err(SearchError::CountOverflow {}),
            found => Ok(found.map(|(cost, Wide(count))| (cost, count))),
        }
    }

    /// Like [`count_paths`](Self::count_paths), with the number of paths modulo `modulus`.
    ///
    /// # Errors
    /// [`SearchError::InvalidArgument`] if there is a path and `modulus` is 0,
    /// [`SearchError::ZeroCostCycle`] if free moves make the paths endless, and as for any
    /// question.
    pub fn count_paths_mod(self, modulus: u64) -> Result<Option<(S::Cost, u64)>, SearchError>
    where
        S::Cost: WholeCost,
    {
        Call::COUNT_PATHS_MOD.check::<S>()?;
        let found = self.count_by(Modulo(modulus.max(1)))?;
        if found.is_some() && modulus == 0 {
            let reason = "`count_paths_mod(0)` has no answer; pass a modulus of 1 or more";
            return Err(invalid(reason).into());
        }
        Ok(found)
    }

    fn count_by<N>(
        self,
        tally: impl Tally<Count = N>,
    ) -> Result<Option<(S::Cost, N)>, SearchError> {
        self.ask(|problem, starts, mut goal, budget| {
            count_paths(problem, starts, |state| goal.accepts(state), tally, budget)
        })
    }
}
