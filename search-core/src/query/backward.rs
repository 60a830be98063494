//! The questions about the ways to the starts.

use super::search::Begun;
use super::{Call, Search};
use crate::adapter::{Audited, Reversed, Turned, Undone};
use crate::answer::{Distances, FlowField};
use crate::declare::{Declaration, Moves};
use crate::drive::{Everywhere, Starts, links_of, settle_all};
use crate::error::{Outcome, SearchError};
use crate::limits::Budget;
use crate::solve::{Terms, Ways};
use crate::store::{Link, Parent};

impl<'w, 'r, S: Moves + 'w> Search<'w, 'r, S> {
    /// Makes the starts destinations, and searches for the ways to them.
    ///
    /// Under `#[moves(two_way)]` or `#[moves(reversible)]`, its time and memory follow the states
    /// that it reaches. Otherwise it compiles only if every field is bounded. It then first runs the
    /// moves of every valid state once, under the limits, and turns them round.
    ///
    /// ```compile_fail,E0080
    /// # use search_core::prelude::*;
    /// #[derive(SearchSpace, Clone, PartialEq, Eq, Hash)]
    /// struct Unbounded(u64);
    /// # #[moves]
    /// # impl Unbounded {
    /// #     #[step(cost = 1)]
    /// #     fn halve(&self) -> Self { Self(self.0 / 2) }
    /// # }
    ///
    /// let _ = Unbounded(1).search().backward();
    /// ```
    pub fn backward(self) -> Backward<'w, 'r, S> {
        const {
            assert!(
                S::__TWO_WAY || S::BOUNDED,
                "`backward()` needs `#[moves(two_way)]`, `#[moves(reversible)]`, or `#[within]` on \
                 each unbounded field"
            );
        }
        Backward(self)
    }
}

/// A search for the ways to its starts. Negative costs and `#[elapsed]` are refused.
///
/// ```
#[doc = include_str!("../doc/walker.txt")]
/// let maze = Grid::parse("..#.\n....")?;
/// let (exit, unit) = (Walker(Pos::new(0, 0)), Walker(Pos::new(0, 3)));
/// assert_eq!(exit.search_in(&maze).backward().distances()?.get(&unit), Some(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "a search does nothing until it is asked a question"]
#[derive(Debug)]
pub struct Backward<'w, 'r, S: Moves + 'w>(Search<'w, 'r, S>);

impl<'w, 'r, S: Moves + 'w> Backward<'w, 'r, S> {
    /// From each valid state, the least cost of reaching a destination plus that destination's own
    /// cost. A destination that is not valid has its own cost, and no other state reaches it.
    ///
    /// # Errors
    /// If the search meets a limit or a fault in the declaration; see [`SearchError`].
    pub fn distances(self) -> Result<Distances<S>, SearchError> {
        let (problem, starts, mut budget) = self.begin()?;
        let (table, _) = settle_backward::<S, ()>(&problem, starts, &mut budget)?;
        Ok(Distances { bounds: problem.bounds, table, len: budget.states() as usize })
    }

    /// Those costs, and for each state the one to move to next.
    ///
    /// # Errors
    /// If the search meets a limit or a fault in the declaration; see [`SearchError`].
    pub fn flow_field(self) -> Result<FlowField<S>, SearchError> {
        let (problem, starts, mut budget) = self.begin()?;
        let terms = S::__TWO_WAY.then(|| Terms::new(starts.clone(), &budget));
        let (costs, trail) = settle_backward::<S, Link>(&problem, starts, &mut budget)?;
        let links = links_of(&problem, &trail, &mut budget)?;
        Ok(FlowField { bounds: problem.bounds, ways: Ways::new(costs, links, trail), terms })
    }

    fn begin(self) -> Outcome<Begun<'w, 'r, S>> {
        Call::BACKWARD.check::<S>()?;
        self.0.begin()
    }
}

fn settle_backward<S: Moves, P: Parent>(
    problem: &Declaration<'_, S>,
    starts: Starts<S, S::Cost>,
    budget: &mut Budget<'_>,
) -> Outcome<Everywhere<S, S::Cost, P>> {
    if const { S::__REVERSIBLE } {
        settle_all(&Undone(Audited::new(problem)), starts, budget)
    } else if const { S::__TWO_WAY } {
        settle_all(&Turned::new(problem, budget), starts, budget)
    } else {
        settle_all(&Reversed::new(problem, budget)?, starts, budget)
    }
}
