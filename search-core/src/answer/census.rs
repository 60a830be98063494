//! How many states there are at each cost.

use crate::declare::Moves;
use crate::scale::Tally;

/// How many states there are at each cost, and some of the farthest.
///
/// ```
#[doc = include_str!("../doc/walker.txt")]
/// let maze = Grid::parse("..\n..")?;
/// let census = Walker(Pos::new(0, 0)).search_in(&maze).census()?;
/// assert_eq!(census.layers(), [(0, 1), (1, 2), (2, 1)]);
/// assert_eq!(census.total(), 4);
/// assert_eq!(census.farthest(), [Walker(Pos::new(1, 1))]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Census<S: Moves>(pub(crate) Tally<S, S::Cost>);

impl<S: Moves> Census<S> {
    /// Each cost that some state has, cheapest first, with the number of those states.
    #[must_use]
    pub fn layers(&self) -> &[(S::Cost, u64)] {
        &self.0.layers
    }

    /// How many states were reached, the starts included.
    #[must_use]
    pub fn total(&self) -> u64 {
        self.0.layers.iter().map(|layer| layer.1).sum()
    }

    /// The whole last layer, or 16 of its states if it is larger.
    #[must_use]
    pub fn farthest(&self) -> &[S] {
        &self.0.farthest
    }
}

/// Two are equal if their layers are, and they hold the same farthest states in any order. Of a last
/// layer with more than 16 states, two searches may keep different ones.
impl<S: Moves> PartialEq for Census<S> {
    fn eq(&self, other: &Self) -> bool {
        self.layers() == other.layers()
            && self.farthest().iter().all(|state| other.farthest().contains(state))
    }
}
