//! The innermost loops of the kernel for shifts.

use std::ops::Range;

use crate::cost::Key;

/// The cells that one load tests.
pub(super) const WINDOW: usize = 8;

/// The shifts of one cost, as distances from a cell's number to bytes of the board.
pub(super) struct Stencil {
    pub cost: Key,
    jumps: Vec<usize>,
    /// The same shifts in groups, as the first one and a mask of the bytes. Empty where they are
    /// too few or too scattered for that to pay.
    windows: Vec<(usize, u64)>,
}

impl Stencil {
    /// `jumps` must ascend.
    pub fn new(cost: Key, jumps: Vec<usize>) -> Self {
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
        Self { cost, jumps, windows }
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
        let reach = self.jumps[self.jumps.len() - 1] + WINDOW;
        let batch = Batch { open, cells, len, places, origin, reach };
        // The commonest sizes get unrolled loops.
        if let Ok(sides) = <[_; 4]>::try_from(&self.jumps[..]) {
            batch.jump([sides])
        } else if let Ok(square) = <[_; 5]>::try_from(&self.windows[..]) {
            batch.scan([square])
        } else if self.windows.is_empty() {
            batch.jump(self.jumps.iter().map(|&jump| [jump]))
        } else {
            batch.scan(self.windows.iter().map(|&window| [window]))
        }
    }
}

struct Batch<'a> {
    open: &'a mut [u8],
    cells: &'a mut [u32],
    len: usize,
    places: Range<usize>,
    origin: usize,
    /// How many bytes from a cell's number on its shifts can touch.
    reach: usize,
}

impl Batch<'_> {
    /// Always writes the neighbour, and lets its byte decide whether the list grows over it.
    #[inline(always)]
    fn jump<const N: usize>(
        self,
        groups: impl IntoIterator<Item = [usize; N]> + Clone,
    ) -> (usize, usize) {
        let Self { open, cells, mut len, places, origin, reach } = self;
        let mut next = places.start;
        while next < places.end && next < len {
            let cell = cells[next] as usize;
            let around = &mut open[cell..][..reach];
            for jumps in groups.clone() {
                // All loads come before the first store whose address depends on one.
                let mut found = [0; N];
                for at in 0..N {
                    found[at] = std::mem::take(&mut around[jumps[at]]) & 1;
                }
                let (spare, mut listed) = (&mut cells[len..][..N], 0);
                for at in 0..N {
                    spare[listed] = (cell + jumps[at]).wrapping_sub(origin) as u32;
                    listed += usize::from(found[at]);
                }
                len += listed;
            }
            next += 1;
        }
        (next, len)
    }

    /// Tests a window of neighbours with one load. Where shifts are many, most find nothing.
    #[inline(always)]
    fn scan<const N: usize>(
        self,
        groups: impl IntoIterator<Item = [(usize, u64); N]> + Clone,
    ) -> (usize, usize) {
        let Self { open, cells, mut len, places, origin, reach } = self;
        let mut next = places.start;
        while next < places.end && next < len {
            let cell = cells[next] as usize;
            let around = &mut open[cell..][..reach];
            for windows in groups.clone() {
                // Window `i` moves to bit `i` of each byte, so that one word holds all finds.
                let mut found = 0;
                for (bit, (at, mask)) in windows.into_iter().enumerate() {
                    let mut window = [0; WINDOW];
                    window.copy_from_slice(&around[at..][..WINDOW]);
                    found |= (u64::from_le_bytes(window) & mask) << bit;
                }
                while found != 0 {
                    let bit = found.trailing_zeros() as usize;
                    let jump = windows[bit % 8].0 + bit / 8;
                    around[jump] = 0;
                    cells[len] = (cell + jump - origin) as u32;
                    len += 1;
                    found &= found - 1;
                }
            }
            next += 1;
        }
        (next, len)
    }
}
