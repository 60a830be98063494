//! One label for each numbered state, in cells that are as narrow as the labels allow.

use crate::budget::Budget;
use crate::cost::Key;
use crate::error::Outcome;
use crate::problem::Deadline;

/// The size of a label in bytes. That of a cell is 1, 2, 4 or 8.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Width(pub u8);

impl Width {
    pub const ALL: [Self; 4] = [Self(1), Self(2), Self(4), Self(8)];

    /// The greatest key that such a cell holds.
    #[inline]
    pub const fn most(self) -> Key {
        (Key::MAX >> (64 - 8 * self.0)) - 2
    }
}

/// A key with its order reversed. An unvisited state is then 0, which the allocator supplies for
/// free, and one comparison finds the states that are unvisited or dearer.
pub(crate) trait Cell: Copy + Ord + Default + Into<u64> {
    /// A state that is known to be invalid. No label improves on it.
    const INVALID: Self;

    fn pack(key: Key) -> Self;

    #[inline(always)]
    fn unpack(self) -> Option<Key> {
        (self != Self::default() && self != Self::INVALID)
            .then(|| Self::INVALID.into() - 1 - self.into())
    }
}

macro_rules! cells {
    ($($cell:ty)*) => {$(
        impl Cell for $cell {
            const INVALID: Self = Self::MAX;

            #[inline(always)]
            fn pack(key: Key) -> Self {
                Self::MAX - 1 - key as Self
            }
        }
    )*};
}
cells!(u8 u16 u32 u64);

#[derive(Clone)]
pub(crate) enum Cells {
    U8(Vec<u8>),
    U16(Vec<u16>),
    U32(Vec<u32>),
    U64(Vec<u64>),
}

/// Evaluates `$body` with the vector of any width.
macro_rules! with_cells {
    ($cells:expr, |$vector:ident| $body:expr) => {
        match $cells {
            Cells::U8($vector) => $body,
            Cells::U16($vector) => $body,
            Cells::U32($vector) => $body,
            Cells::U64($vector) => $body,
        }
    };
}

impl Cells {
    pub const NONE: Self = Self::U8(Vec::new());

    pub fn new(len: usize, width: Width, budget: &mut Budget<'_>) -> Outcome<Self> {
        Ok(match width.0 {
            1 => Self::U8(budget.zeroed(0, len)?),
            2 => Self::U16(budget.zeroed(0, len)?),
            4 => Self::U32(budget.zeroed(0, len)?),
            _ => Self::U64(budget.zeroed(0, len)?),
        })
    }

    #[inline]
    pub fn len(&self) -> usize {
        with_cells!(self, |cells| cells.len())
    }

    #[inline(always)]
    pub fn get(&self, number: u64) -> Option<Key> {
        with_cells!(self, |cells| cells.get(number as usize)?.unpack())
    }

    /// Gives each of these states the same key, which a cell must hold.
    #[inline(always)]
    pub fn set(&mut self, numbers: impl IntoIterator<Item = u64>, key: Key) {
        with_cells!(self, |cells| for number in numbers {
            cells[number as usize] = Cell::pack(key);
            debug_assert_eq!(cells[number as usize].unpack(), Some(key));
        });
    }

    /// Takes the labels of these states, or else of all.
    pub fn clear(&mut self, numbers: Option<&[u64]>) {
        with_cells!(self, |cells| match numbers.filter(|_| !cells.is_empty()) {
            Some(numbers) => numbers.iter().for_each(|&number| cells[number as usize] = 0),
            None => cells.fill(0),
        });
    }

    /// The number and key of each labelled state.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (u64, Key)> + '_ {
        // Three of the parts are empty. A chain looks at the width once, and not for each cell.
        macro_rules! part {
            ($width:ident) => {
                (0..)
                    .step_by(64)
                    .zip(if let Self::$width(cells) = self { &cells[..] } else { &[] }.chunks(64))
                    .filter(|(_, block)| block.iter().fold(0, |any, cell| any | cell) != 0)
                    .flat_map(|(first, block)| (first..).zip(block))
                    .filter_map(|(number, cell)| Some((number, cell.unpack()?)))
            };
        }
        part!(U8).chain(part!(U16)).chain(part!(U32)).chain(part!(U64))
    }

    /// Copies the labels into wider cells.
    pub fn copy_to(&self, wider: &mut Self, budget: &mut Budget<'_>) -> Outcome {
        fn copy<A: Cell, B: Cell>(from: &[A], to: &mut [B], budget: &mut Budget<'_>) -> Outcome {
            // Blocks without a label are skipped, so that their pages stay untouched.
            budget.for_each(from.chunks(256).zip(to.chunks_mut(256)), |(from, to), _| {
                if from.iter().fold(0, |any, &cell| any | cell.into()) > 0 {
                    for (from, to) in from.iter().zip(to) {
                        *to = from.unpack().map_or(B::default(), B::pack);
                    }
                }
                Ok(())
            })
        }
        with_cells!(self, |from| with_cells!(wider, |to| copy(from, to, budget)))
    }

    pub fn free(self, budget: &mut Budget<'_>) {
        with_cells!(self, |cells| budget.free(cells));
    }
}
