//! The question of which states can reach each other.

use super::{Call, Search};
use crate::answer::Regions;
use crate::declare::{Moves, TwoWay};
use crate::error::SearchError;
use crate::solve::regions;

impl<'w, S: Moves + 'w> Search<'w, '_, S> {
    /// Numbers the groups of states that can reach each other, from 0 in the order of the starts.
    /// For `#[moves(two_way)]` and `#[moves(reversible)]` only.
    ///
    /// It skips the starts that fail `#[valid]`, so all cells of a map may be given. Costs play no
    /// part.
    ///
    /// ```
    #[doc = include_str!("../doc/walker.txt")]
    /// let maze = Grid::parse("..#.\n..#.")?;
    /// let regions = Search::new_in(maze.positions().map(Walker), &maze).regions()?;
    /// assert_ne!(regions.of(&Walker(Pos::new(0, 0))), regions.of(&Walker(Pos::new(0, 3))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`SearchError::InvalidArgument`] under `max_cost`, [`SearchError::NotReversible`] if a move
    /// leads from one region into another, and as for any question.
    #[doc(alias = "components", alias = "flood_fill")]
    pub fn regions(self) -> Result<Regions<S>, SearchError>
    where
        S: TwoWay,
    {
        Call::REGIONS
            .refuse(self.starts.max_cost.is_some(), "`max_cost`, since it ignores costs")?;
        let (problem, starts, mut budget) = self.begin()?;
        let (table, sizes) = regions(&problem, &starts.states, &mut budget)?;
        Ok(Regions { bounds: problem.bounds, table, sizes })
    }
}
