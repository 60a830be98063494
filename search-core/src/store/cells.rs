//! One label for each numbered state, in cells of 1, 2, 4 or 8 bytes.
//!
//! A cell holds its key in reverse order. An unvisited state is then 0, which the allocator supplies
//! for free, and one comparison finds the states that are unvisited or dearer.

use super::{Relaxed, Store, ones};
use crate::cost::{Key, Keyed};
use crate::error::Outcome;
use crate::limits::Budget;
use crate::problem::Problem;

/// The bytes that are scanned at once.
pub(super) const BLOCK: usize = 64;

#[derive(Clone, Default)]
pub(crate) struct Cells {
    /// Whole blocks, and at least seven more than the cells take, so that a cell reads as a word.
    pub bytes: Vec<u8>,
    /// The bytes of a cell, or 0 if there are no cells.
    pub width: usize,
    /// The bits of a cell.
    mask: Key,
}

/// The key of a label in a cell with these bits. Only the widest cells hold negative labels.
#[inline(always)]
fn shifted<L: Keyed>(key: Key, mask: Key) -> Key {
    if mask == Key::MAX { key } else { key ^ L::ZERO_KEY }
}

#[inline(always)]
fn unpack<L: Keyed>(cell: Key, mask: Key) -> Option<L> {
    (cell != 0).then(|| L::from_key(shifted::<L>(mask - cell, mask)))
}

/// The bytes of the narrowest cell that holds a label, or of the widest.
#[inline]
pub(crate) fn width_for<L: Keyed>(label: L) -> usize {
    match label.to_key() ^ L::ZERO_KEY {
        0..0xFF => 1,
        0xFF..0xFFFF => 2,
        0xFFFF..0xFFFF_FFFF => 4,
        _ => 8,
    }
}

impl Cells {
    #[inline]
    pub fn new(count: usize, width: usize, budget: &mut Budget<'_>) -> Outcome<Self> {
        let bytes = budget.zeroed(0, (count * width + 7).next_multiple_of(BLOCK))?;
        Ok(Self { bytes, width, mask: Key::MAX >> (64 - 8 * width) })
    }

    #[inline(always)]
    pub fn get<L: Keyed>(&self, number: u64) -> Option<L> {
        let first = number as usize * self.width;
        let word = self.bytes.get(first..first.wrapping_add(8))?.first_chunk()?;
        unpack(Key::from_le_bytes(*word) & self.mask, self.mask)
    }

    /// Writes a label, and says whether the cell could hold it.
    #[inline(always)]
    pub fn set<L: Keyed>(&mut self, number: u64, label: L) -> bool {
        let cell = self.mask.saturating_sub(shifted::<L>(label.to_key(), self.mask));
        let (at, bytes) = (number as usize, &mut self.bytes);
        match self.width {
            _ if cell == 0 => return false,
            1 => bytes[at] = cell as u8,
            2 => bytes.as_chunks_mut().0[at] = (cell as u16).to_le_bytes(),
            4 => bytes.as_chunks_mut().0[at] = (cell as u32).to_le_bytes(),
            _ => bytes.as_chunks_mut().0[at] = cell.to_le_bytes(),
        }
        true
    }

    /// Fills the widest cells from a key for each, of which the greatest stands for no label.
    #[inline]
    pub fn fill_from_keys(&mut self, keys: &[Key]) {
        for (cell, key) in self.bytes.as_chunks_mut().0.iter_mut().zip(keys) {
            *cell = (!key).to_le_bytes();
        }
    }

    /// The number and label of each labelled state.
    #[inline]
    pub fn iter<L: Keyed>(&self) -> impl Iterator<Item = (u64, L)> + '_ {
        let numbers = filled_cells(&self.bytes, self.width).map(|number| number as u64);
        numbers.filter_map(|number| Some((number, self.get(number)?)))
    }
}

/// The places of the cells of this width in whole blocks that are not 0. It skips empty blocks whole, and takes no
/// branch on a single cell.
#[inline]
pub(crate) fn filled_cells(bytes: &[u8], width: usize) -> impl Iterator<Item = usize> + '_ {
    let shift = (width | 8).trailing_zeros();
    let first_bytes = u64::MAX / ((1 << (1 << shift)) - 1);
    bytes.as_chunks().0.iter().enumerate().flat_map(move |(block, bytes)| {
        let filled = (0..shift).fold(nonzero_mask(bytes), |mask, step| mask | mask >> (1 << step));
        ones(filled & first_bytes).map(move |byte| (BLOCK * block + byte) >> shift)
    })
}

/// A bit for each byte that is not 0.
#[inline]
fn nonzero_mask(bytes: &[u8; BLOCK]) -> u64 {
    if bytes.iter().fold(0, |any, byte| any | byte) == 0 {
        return 0;
    }
    let flags = bytes.map(|byte| u8::from(byte != 0));
    // The product gathers the low bits of eight bytes in its top byte.
    let gather = |word| u64::from_le_bytes(word).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rfold(0, |mask, &word| mask << 8 | gather(word))
}

/// The cells, where their width is known at compile time. They must hold every label offered.
impl<S, L: Keyed, const WIDTH: usize> Store<S, L> for [[u8; WIDTH]] {
    #[inline(always)]
    fn place(&self, problem: &impl Problem<State = S>, state: &S) -> Option<u64> {
        problem.number(state)
    }

    #[inline(always)]
    fn get(&self, problem: &impl Problem<State = S>, state: &S) -> Option<L> {
        unpack(read(self[problem.number(state)? as usize]), read([0xFF; WIDTH]))
    }

    #[inline(always)]
    fn relax(
        &mut self,
        problem: &impl Problem<State = S>,
        (state, number): (&S, u64),
        label: L,
        _: &mut Budget<'_>,
    ) -> Outcome<Relaxed> {
        let (cell, mask) = (&mut self[number as usize], read([0xFF; WIDTH]));
        let (known, offered) = (read(*cell), mask - shifted::<L>(label.to_key(), mask));
        if offered <= known || !problem.is_valid(state) {
            return Ok(if offered == known { Relaxed::Tied } else { Relaxed::Refused });
        }
        cell.copy_from_slice(&offered.to_le_bytes()[..WIDTH]);
        Ok(if known == 0 { Relaxed::New } else { Relaxed::Lowered })
    }
}

#[inline(always)]
fn read<const WIDTH: usize>(cell: [u8; WIDTH]) -> Key {
    let mut word = [0; 8];
    word[..WIDTH].copy_from_slice(&cell);
    Key::from_le_bytes(word)
}
