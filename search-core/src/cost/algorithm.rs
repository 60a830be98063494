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
    /// Any other costs, none of which is negative.
    Dijkstra,
    /// Some move may have a negative cost.
    BellmanFord,
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Bfs => "BFS",
            Self::ZeroOneBfs => "0-1 BFS",
            Self::Dijkstra => "Dijkstra",
            Self::BellmanFord => "Bellman-Ford",
        })
    }
}

/// What the declared costs of all the moves of one state have in common.
#[allow(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
pub(crate) struct CostSet {
    pub least: Key,
    pub most: Key,
    pub algorithm: Algorithm,
    /// Whether some move declares more than one cost.
    pub ranged: bool,
    /// Whether all moves are shifts, and all of them may cut corners.
    pub shifts: bool,
    /// Whether all moves are shifts, and some of them may not.
    pub shifts_around_corners: bool,
    /// Whether some move takes `#[elapsed]`.
    pub timed: bool,
}

impl CostSet {
    pub const fn of<C: Cost>(moves: &[Declared]) -> Self {
        let zero = C::ZERO_KEY;
        let (mut least, mut most) = if moves.is_empty() { (zero, zero) } else { (Key::MAX, 0) };
        // The least cost that a move may have, other than 0.
        let mut least_paid = Key::MAX;
        let (mut ranged, mut shifts, mut timed) = (false, !moves.is_empty(), false);
        let (mut rest, mut cut) = (moves, true);
        while let [declared, later @ ..] = rest {
            least = min(least, declared.least);
            most = if declared.most > most { declared.most } else { most };
            if declared.least > zero {
                least_paid = min(least_paid, declared.least);
            } else if declared.most > zero {
                least_paid = min(least_paid, zero + C::WHOLE as Key);
            }
            ranged |= declared.least != declared.most;
            shifts &= declared.shift;
            cut &= declared.cuts_corners;
            timed |= declared.timed;
            rest = later;
        }
        let algorithm = if least < zero {
            Algorithm::BellmanFord
        } else if C::IS_CUSTOM_COST || (least != most && least_paid != most) {
            Algorithm::Dijkstra
        } else if least == most {
            Algorithm::Bfs
        } else {
            Algorithm::ZeroOneBfs
        };
        let (shifts, shifts_around_corners) = (shifts && cut, shifts && !cut);
        Self { least, most, algorithm, ranged, shifts, shifts_around_corners, timed }
    }

    /// Every cost that is not negative.
    pub const fn any<C: Cost>() -> Self {
        Self::of::<C>(&[Declared::between("", C::ZERO_KEY, C::MAX_KEY)])
    }
}

const fn min(a: Key, b: Key) -> Key {
    if a < b { a } else { b }
}
