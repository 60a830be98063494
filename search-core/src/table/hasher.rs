//! The hasher of states. It has a fixed seed, so that every run is the same.

#[cfg(feature = "foldhash")]
pub(crate) type FastHash = foldhash::fast::FixedState;

#[cfg(not(feature = "foldhash"))]
pub(crate) type FastHash = std::hash::BuildHasherDefault<fallback::Folded>;

/// For builds with the standard library alone, whose own hasher is several times slower.
#[cfg(not(feature = "foldhash"))]
mod fallback {
    /// Multiplies each word into 128 bits and folds the halves together.
    #[derive(Clone, Default)]
    pub(crate) struct Folded(u64);

    impl std::hash::Hasher for Folded {
        #[inline]
        fn write_u64(&mut self, word: u64) {
            // The fractional bits of π and of the golden ratio.
            let product = u128::from(self.0 ^ word ^ 0x243F_6A88_85A3_08D3) * 0x9E37_79B9_7F4A_7C15;
            self.0 = product as u64 ^ (product >> 64) as u64;
        }

        #[inline]
        fn write(&mut self, bytes: &[u8]) {
            let (words, rest) = bytes.as_chunks();
            for &word in words {
                self.write_u64(u64::from_le_bytes(word));
            }
            if !rest.is_empty() {
                self.write_u64(rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)));
            }
        }

        #[inline]
        fn finish(&self) -> u64 {
            let mut last = self.clone();
            last.write_u64(0);
            last.0
        }
    }
}
