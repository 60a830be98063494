//! The questions about the ways to the starts.

use super::{Call, Search};
use crate::adapter::{Audited, Reversed, Undone};
use crate::answer::{Distances, FlowField};
use crate::declare::{Declaration, Moves};
use crate::drive::{Everywhere, links_of, settle_all};
use crate::error::{Outcome, SearchError};
use crate::limits::Budget;
use crate::store::{Link, Parent};

impl<'w, 'r, S: Moves + 'w> Search<'w, 'r, S> {
    /// Makes the starts destinations, and searches for the ways to them.
    ///
    /// It compiles for `#[moves(reversible)]`, and for states whose fields are all bounded. For
    /// those it first runs the moves of every valid state once, under the limits, and turns them
    /// round.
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
                S::__REVERSIBLE || S::BOUNDED,
                "`backward()` needs `#[moves(reversible)]`, or `#[within]` on each unbounded field"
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

type Searched<'w, 'r, S, P> =
    (Declaration<'w, S>, Everywhere<S, <S as Moves>::Cost, P>, Budget<'r>);

impl<'w, 'r, S: Moves + 'w> Backward<'w, 'r, S> {
    /// From each valid state, the least cost of reaching a destination plus that destination's own
    /// cost. A destination that is not valid has its own cost, and no other state reaches it.
    ///
    /// # Errors
    /// If the search meets a limit or a fault in the declaration; see [`SearchError`].
    pub fn distances(self) -> Result<Distances<S>, SearchError> {
        let (problem, (table, _), budget) = self.run::<()>()?;
        Ok(Distances { bounds: problem.bounds, table, len: budget.states() as usize })
    }

    /// Those costs, and for each state the one to move to next.
    ///
    /// # Errors
    /// If the search meets a limit or a fault in the declaration; see [`SearchError`].
    pub fn flow_field(self) -> Result<FlowField<S>, SearchError> {
        let (problem, (costs, trail), mut budget) = self.run::<Link>()?;
        let links = links_of(&problem, &trail, &mut budget)?;
        Ok(FlowField { bounds: problem.bounds, costs, links, trail })
    }

    fn run<P: Parent>(self) -> Outcome<Searched<'w, 'r, S, P>> {
        Call::BACKWARD.check::<S>()?;
        let (problem, starts, mut budget) = self.0.begin()?;
        let everywhere = if const { S::__REVERSIBLE } {
            settle_all(&Undone(Audited::new(&problem)), starts, &mut budget)?
        } else {
            settle_all(&Reversed::new(&problem, &mut budget)?, starts, &mut budget)?
        };
        Ok((problem, everywhere, budget))
    }
}
