//! A set of vertices that are taken out in rising order.

/// A bit for each vertex, and one for each word of those, so that gaps are skipped quickly.
#[derive(Clone)]
pub(super) struct Pending {
    words: Vec<u64>,
    filled: Vec<u64>,
}

impl Pending {
    pub fn new(vertices: usize) -> Self {
        Self { words: vec![0; vertices.div_ceil(64)], filled: vec![0; vertices.div_ceil(64 * 64)] }
    }

    #[inline(always)]
    pub fn insert(&mut self, vertex: u32) {
        let word = vertex as usize / 64;
        self.words[word] |= 1 << (vertex % 64);
        self.filled[word / 64] |= 1 << (word % 64);
    }

    /// Takes the least vertex, which must not be below `floor`.
    #[inline(always)]
    pub fn pop(&mut self, floor: u32) -> Option<u32> {
        let first = floor as usize / (64 * 64);
        let group = first + self.filled[first..].iter().position(|&bits| bits != 0)?;
        let word = 64 * group + self.filled[group].trailing_zeros() as usize;
        let bits = self.words[word];
        self.words[word] = bits & (bits - 1);
        self.filled[group] ^= u64::from(self.words[word] == 0) << (word % 64);
        Some(64 * word as u32 + bits.trailing_zeros())
    }
}
