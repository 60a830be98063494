//! One cell for each number, as narrow as the values allow.

use std::marker::PhantomData;

use super::{Keep, Offered};

/// A cell's first byte tells all that a search asks most often, however wide the cell is.
pub(super) const UNSEEN: u8 = 0;
pub(super) const INVALID: u8 = 2;

/// Cells of 1, 2, 4, 8 or 16 little-endian bytes. A reached state's cell is `2 * value + 1`.
#[derive(Clone)]
pub(super) struct Flat<K> {
    bytes: Vec<u8>,
    width: usize,
    /// The greatest value that a cell holds.
    pub most: u64,
    keep: PhantomData<K>,
}

/// The width of the narrowest cell that holds `value`.
pub(super) fn width_for(value: u64) -> usize {
    (value.checked_ilog2().map_or(1, |log| log as usize + 2)).div_ceil(8).next_power_of_two()
}

impl<K: Keep> Flat<K> {
    pub fn new(count: usize, width: usize) -> Self {
        let most = u64::MAX >> 65_usize.saturating_sub(8 * width);
        Self { bytes: vec![UNSEEN; count * width], width, most, keep: PhantomData }
    }

    pub fn bytes(&self) -> u64 {
        self.bytes.len() as u64
    }

    pub fn cells(&mut self) -> (&mut [u8], usize) {
        let width = if self.bytes.is_empty() { 0 } else { self.width };
        (&mut self.bytes, width)
    }

    #[inline(always)]
    fn width(&self) -> usize {
        if K::VALUES { self.width } else { 1 }
    }

    #[inline(always)]
    pub fn holds(&self, value: u64) -> bool {
        !K::VALUES || value <= self.most
    }

    /// The first byte of a cell, or `None` if the table has no cells.
    #[inline(always)]
    pub fn tag(&self, number: u64) -> Option<u8> {
        self.bytes.get((number as usize).wrapping_mul(self.width())).copied()
    }

    #[inline(always)]
    pub fn reject(&mut self, number: u64) {
        let at = number as usize * self.width();
        self.bytes[at] = INVALID;
    }

    /// The value of a reached state.
    #[inline(always)]
    pub fn value(&self, number: u64) -> u64 {
        match self.width() {
            4 => self.read::<4>(number),
            8 => self.read::<8>(number),
            2 => self.read::<2>(number),
            1 => self.read::<1>(number),
            _ => self.read::<16>(number),
        }
    }

    #[inline(always)]
    fn read<const WIDTH: usize>(&self, number: u64) -> u64 {
        let mut cell = [0; 16];
        cell[..WIDTH].copy_from_slice(&self.bytes.as_chunks::<WIDTH>().0[number as usize]);
        (u128::from_le_bytes(cell) >> 1) as u64
    }

    /// Gives each of these states the same value, which a cell must hold.
    #[inline(always)]
    pub fn set(&mut self, numbers: impl IntoIterator<Item = u64>, value: u64) {
        let value = if K::VALUES { value } else { 0 };
        match self.width() {
            1 => self.write::<1>(numbers, value),
            2 => self.write::<2>(numbers, value),
            4 => self.write::<4>(numbers, value),
            8 => self.write::<8>(numbers, value),
            _ => self.write::<16>(numbers, value),
        }
    }

    #[inline(always)]
    fn write<const WIDTH: usize>(&mut self, numbers: impl IntoIterator<Item = u64>, value: u64) {
        let cells = self.bytes.as_chunks_mut::<WIDTH>().0;
        for number in numbers {
            cells[number as usize] = encode(value);
        }
    }

    /// The number and value of each reached state.
    pub fn reached(&self) -> impl Iterator<Item = (u64, u64)> + '_ {
        let tags = (0..).zip(self.bytes.iter().step_by(self.width()));
        tags.filter(|(_, tag)| *tag & 1 == 1).map(|(number, _)| (number, self.value(number)))
    }

    /// Widens the cells in place, so that the old table and the new never exist side by side.
    pub fn widen(&mut self, width: usize) {
        let mut bytes = std::mem::take(&mut self.bytes);
        bytes.reserve_exact(bytes.len() / self.width * width - bytes.len());
        while self.width < width {
            match self.width {
                1 => double::<1, 2>(&mut bytes),
                2 => double::<2, 4>(&mut bytes),
                4 => double::<4, 8>(&mut bytes),
                _ => double::<8, 16>(&mut bytes),
            }
            self.width *= 2;
        }
        *self = Self { bytes, ..Self::new(0, width) };
    }
}

/// Drops the high bits of a value that the cell does not hold.
#[inline(always)]
fn encode<const WIDTH: usize>(value: u64) -> [u8; WIDTH] {
    let mut cell = [0; WIDTH];
    cell.copy_from_slice(&(u128::from(value) << 1 | 1).to_le_bytes()[..WIDTH]);
    cell
}

/// A flat table whose width is known to the compiler, for the hottest loops.
pub(crate) struct Cells<'a, const WIDTH: usize>(&'a mut [[u8; WIDTH]]);

impl<'a, const WIDTH: usize> Cells<'a, WIDTH> {
    #[inline(always)]
    pub fn new(bytes: &'a mut [u8]) -> Self {
        Self(bytes.as_chunks_mut().0)
    }

    #[inline(always)]
    pub fn tag(&self, number: u64) -> u8 {
        self.0[number as usize][0]
    }

    /// Gives a value to a state that is unseen and `valid`, and says whether it was.
    #[inline(always)]
    pub fn fill(&mut self, number: u64, value: u64, valid: impl FnOnce() -> bool) -> bool {
        let cell = &mut self.0[number as usize];
        if cell[0] != UNSEEN {
            return false;
        }
        let valid = valid();
        if valid {
            *cell = encode(value);
        } else {
            cell[0] = INVALID;
        }
        valid
    }

    /// Whether a state is unseen, or its value is above `value`. For cells of at most 8 bytes.
    #[inline(always)]
    pub fn is_above(&self, number: u64, value: u64) -> bool {
        let mut word = [0; 8];
        word[..WIDTH].copy_from_slice(&self.0[number as usize]);
        // One comparison serves all cases: unseen wraps to the greatest value, and invalid is 0.
        value < u64::from_le_bytes(word).wrapping_sub(1) >> 1
    }

    /// Gives a value to a state that is unseen and `valid`, or whose own is more than `margin`
    /// above it.
    #[inline(always)]
    pub fn lower(
        &mut self,
        number: u64,
        value: u64,
        margin: u64,
        valid: impl FnOnce() -> bool,
    ) -> Offered {
        if !self.is_above(number, value + margin) {
            return Offered::Refused;
        }
        let cell = &mut self.0[number as usize];
        if cell[0] != UNSEEN {
            *cell = encode(value);
            return Offered::Replaced;
        }
        if self.fill(number, value, valid) { Offered::New } else { Offered::Refused }
    }
}

fn double<const FROM: usize, const TO: usize>(bytes: &mut Vec<u8>) {
    let mut cells = bytes.len() / FROM;
    bytes.resize(cells * TO, 0);
    // The upper half of the cells moves to bytes that no unmoved cell occupies.
    while cells > 1 {
        let half = cells.div_ceil(2);
        let (old, new) = bytes.split_at_mut(half * TO);
        let old = &old.as_chunks::<FROM>().0[half..cells];
        for (new, old) in new.as_chunks_mut::<TO>().0.iter_mut().zip(old) {
            let mut cell = [0; TO];
            cell[..FROM].copy_from_slice(old);
            *new = cell;
        }
        cells = half;
    }
    bytes[FROM..TO].fill(0);
}
