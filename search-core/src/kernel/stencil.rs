//! The innermost loops of the kernel for shifts.

use std::ops::Range;

use crate::store::ones;

/// The finds that one word can note, without a branch for each.
const BITS: usize = u64::BITS as usize;
/// The cells that one load tests.
pub(super) const WINDOW: usize = 8;

/// The shifts of one cost, as distances from a cell's number to bytes of the board.
pub(crate) struct Stencil {
    jumps: Vec<usize>,
    /// The same shifts in groups, as the first one and a mask of the bytes. Empty where they are
    /// too few or too scattered for that to pay.
    windows: Vec<(usize, u64)>,
}

impl Stencil {
    /// `jumps` must ascend.
    pub fn new(jumps: Vec<usize>) -> Self {
        let mut windows: Vec<(usize, u64)> = Vec::new();
        for &jump in &jumps {
            match windows.last_mut() {
                Some((at, mask)) if jump < *at + WINDOW => *mask |= 1 << (8 * (jump - *at)),
                _ => windows.push((jump, 1)),
            }
        }
        if jumps.len() <= WINDOW || jumps.len() < 2 * windows.len() {
            windows.clear();
        }
        Self { jumps, windows }
    }

    pub fn len(&self) -> usize {
        self.jumps.len()
    }

    /// Closes the open neighbours of the `cells` at `places`, and lists them from `len` on.
    /// Returns the next place to expand and the list's new length.
    pub fn apply(
        &self,
        open: &mut [u8],
        cells: &mut [u32],
        len: usize,
        places: Range<usize>,
        origin: usize,
    ) -> (usize, usize) {
        let batch = Batch { open, cells, len, places, origin };
        // The commonest sizes get unrolled loops.
        match (self.jumps.as_chunks(), self.windows.as_chunks()) {
            ((&[sides], []), _) => batch.jump::<4>(&[sides]),
            (_, (&[square], [])) => batch.scan::<5>(&[square]),
            (_, ([], [])) => batch.jump::<1>(self.jumps.as_chunks().0),
            _ => batch.scan::<1>(self.windows.as_chunks().0),
        }
    }
}

struct Batch<'a> {
    open: &'a mut [u8],
    cells: &'a mut [u32],
    len: usize,
    places: Range<usize>,
    origin: usize,
}

impl Batch<'_> {
    /// Tests each neighbour alone, without branching, for a block of cells before listing any.
    #[inline(always)]
    fn jump<const N: usize>(self, groups: &[[usize; N]]) -> (usize, usize) {
        let Self { open, cells, mut len, places, origin } = self;
        let mut next = places.start;
        while next < places.end.min(len) {
            let block = next..places.end.min(len).min(next + BITS / N);
            for jumps in groups {
                let reach = jumps.iter().fold(0, |reach, jump| reach.max(jump + 1));
                let mut found = 0;
                for &cell in cells[block.clone()].iter().rev() {
                    let around = &mut open[cell as usize..][..reach];
                    for &jump in jumps.iter().rev() {
                        found = 2 * found + u64::from(std::mem::take(&mut around[jump]));
                    }
                }
                for bit in ones(found) {
                    cells[len] = (cells[next + bit / N] as usize + jumps[bit % N] - origin) as u32;
                    len += 1;
                }
            }
            next = block.end;
        }
        (next, len)
    }

    /// Tests a window of neighbours with one load. Where shifts are many, most cells find nothing,
    /// so a pass without branches or stores to the board first sifts those out.
    #[inline(always)]
    fn scan<const N: usize>(self, groups: &[[(usize, u64); N]]) -> (usize, usize) {
        let Self { open, cells, mut len, places, origin } = self;
        let end = places.end.min(len);
        for next in (places.start..end).step_by(BITS) {
            for windows in groups {
                // Rows of one length need one bounds check between them.
                let span = open.len() - windows[N - 1].0;
                let mut rows = [(&open[..span], 0); N];
                for (row, &(at, mask)) in rows.iter_mut().zip(windows) {
                    *row = (&open[at..][..span], mask);
                }
                let mut hopeful = 0;
                for &cell in cells[next..end.min(next + BITS)].iter().rev() {
                    let any = rows
                        .iter()
                        .fold(0, |any, (row, mask)| any | load(row, cell as usize) & mask);
                    hopeful = 2 * hopeful + u64::from(any != 0);
                }

                for place in ones(hopeful) {
                    let cell = cells[next + place] as usize;
                    // Window `i` moves to bit `i` of each byte, so that one word holds all finds.
                    let mut found = 0;
                    for (bit, (at, mask)) in windows.iter().enumerate() {
                        found |= (load(open, cell + at) & mask) << bit;
                    }
                    for bit in ones(found) {
                        let at = cell + windows[bit % 8].0 + bit / 8;
                        open[at] = 0;
                        cells[len] = (at - origin) as u32;
                        len += 1;
                    }
                }
            }
        }
        (end, len)
    }
}

#[inline(always)]
fn load(bytes: &[u8], at: usize) -> u64 {
    let mut window = [0; WINDOW];
    window.copy_from_slice(&bytes[at..at + WINDOW]);
    u64::from_le_bytes(window)
}
