//! The choice of algorithm, made in a constant.

use std::fmt;

use super::{Cost, Declared, Key};

/// The algorithm that a declaration's costs call for, as [`Moves::ALGORITHM`] reports it.
///
/// [`Moves`] has an example.
///
/// [`Moves`]: crate::Moves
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

/// The most distinct costs that are worth handling one at a time.
const FEW: usize = 8;

/// Every cost that the moves of one state may have.
pub(crate) struct CostSet {
    pub least: Key,
    pub most: Key,
    /// Whether some move declares more than one cost.
    pub ranged: bool,
    /// Whether all moves are shifts.
    pub shifts: bool,
    listed: [Key; FEW],
    /// How many costs there are, or more than `FEW` where they are too many to list.
    len: usize,
}

impl CostSet {
    pub const fn of<C: Cost>(mut moves: &[Declared]) -> Self {
        let mut set = Self {
            least: if moves.is_empty() { 0 } else { Key::MAX },
            most: 0,
            ranged: false,
            shifts: !moves.is_empty(),
            listed: [0; FEW],
            len: 0,
        };
        while let [declared, rest @ ..] = moves {
            set.insert(declared.least);
            set.insert(declared.most);
            if declared.most - declared.least > C::WHOLE as Key {
                set.len = FEW + 1;
            }
            set.ranged |= declared.least != declared.most;
            set.shifts &= declared.shift;
            moves = rest;
        }
        set
    }

    const fn insert(&mut self, cost: Key) {
        if cost < self.least {
            self.least = cost;
        }
        if cost > self.most {
            self.most = cost;
        }
        let mut at = 0;
        while at < self.len && at < FEW {
            if self.listed[at] == cost {
                return;
            }
            at += 1;
        }
        if at < FEW {
            self.listed[at] = cost;
        }
        self.len = at + 1;
    }

    /// The distinct costs, where they are a few constants.
    pub const fn constants(&self) -> Option<&[Key]> {
        if self.ranged || self.len > FEW { None } else { Some(self.listed.split_at(self.len).0) }
    }

    pub const fn algorithm(&self) -> Algorithm {
        match self.len {
            0 | 1 => Algorithm::Bfs,
            2 if self.least == 0 => Algorithm::ZeroOneBfs,
            _ => Algorithm::Dijkstra,
        }
    }
}
