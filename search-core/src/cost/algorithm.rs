//! The choice of algorithm, made in a constant.

use std::fmt;

use super::{Cost, Declared, Key};

/// The algorithm that a declaration's costs call for, as [`Moves::ALGORITHM`] reports it.
///
/// ```
#[doc = include_str!("../doc/seeker.txt")]
/// assert_eq!(Seeker::ALGORITHM, Algorithm::ZeroOneBfs);
/// assert_eq!(Seeker::ALGORITHM.to_string(), "0-1 BFS");
/// ```
///
/// [`Moves::ALGORITHM`]: crate::Moves::ALGORITHM
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Every move costs the same.
    Bfs,
    /// Moves are free, or cost one other value.
    ZeroOneBfs,
    /// Any other costs.
    Dijkstra,
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Bfs => "BFS",
            Self::ZeroOneBfs => "0-1 BFS",
            Self::Dijkstra => "Dijkstra",
        })
    }
}

/// What the declared costs of all the moves of one state have in common.
pub(crate) struct CostSet {
    pub least: Key,
    pub most: Key,
    pub algorithm: Algorithm,
    /// Whether some move declares more than one cost.
    pub ranged: bool,
    /// Whether all moves are shifts.
    pub shifts: bool,
}

impl CostSet {
    pub const fn of<C: Cost>(moves: &[Declared]) -> Self {
        let (mut least, mut most) = (if moves.is_empty() { 0 } else { Key::MAX }, 0);
        // The least cost that a move may have, other than 0.
        let mut least_paid = Key::MAX;
        let (mut ranged, mut shifts, mut rest) = (false, !moves.is_empty(), moves);
        while let [declared, later @ ..] = rest {
            least = min(least, declared.least);
            most = if declared.most > most { declared.most } else { most };
            if declared.least > 0 {
                least_paid = min(least_paid, declared.least);
            } else if declared.most > 0 {
                least_paid = min(least_paid, C::WHOLE as Key);
            }
            ranged |= declared.least != declared.most;
            shifts &= declared.shift;
            rest = later;
        }
        let algorithm = if least == most {
            Algorithm::Bfs
        } else if least_paid == most {
            Algorithm::ZeroOneBfs
        } else {
            Algorithm::Dijkstra
        };
        Self { least, most, algorithm, ranged, shifts }
    }
}

const fn min(a: Key, b: Key) -> Key {
    if a < b { a } else { b }
}
