//! The hasher of states. Its seed is random, so that nobody can prepare states that collide.

use std::hash::{Hash, Hasher, RandomState};
use std::sync::LazyLock;

#[cfg(feature = "foldhash")]
use foldhash::{SharedSeed, fast::FoldHasher};

#[cfg(not(feature = "foldhash"))]
use fallback::{FoldHasher, SharedSeed};

/// One seed serves the process, because drawing one takes as long as a small search.
static SEED: LazyLock<(u64, SharedSeed)> = LazyLock::new(|| {
    let random = || std::hash::BuildHasher::hash_one(&RandomState::new(), 0);
    (random(), SharedSeed::from_u64(random()))
});

#[derive(Clone, Copy)]
pub(crate) struct StateHash(&'static (u64, SharedSeed));

impl StateHash {
    #[inline]
    pub fn new() -> Self {
        Self(&SEED)
    }

    /// For a table whose collisions show in the answer, which must be the same on every run.
    #[inline]
    pub fn fixed() -> Self {
        static FIXED: (u64, SharedSeed) =
            (0x243F_6A88_85A3_08D3, SharedSeed::from_u64(0x9E37_79B9_7F4A_7C15));
        Self(&FIXED)
    }

    #[inline(always)]
    pub fn hash(self, state: &impl Hash) -> u64 {
        let mut hasher = FoldHasher::with_seed(self.0.0, &self.0.1);
        state.hash(&mut hasher);
        hasher.finish()
    }
}

/// For builds with the standard library alone, whose own hasher is several times slower.
#[cfg(not(feature = "foldhash"))]
mod fallback {
    pub(super) struct SharedSeed(u64);

    impl SharedSeed {
        pub const fn from_u64(seed: u64) -> Self {
            Self(seed | 1)
        }
    }

    /// Multiplies each word into 128 bits and folds the halves together.
    #[derive(Clone)]
    pub(super) struct FoldHasher {
        sum: u64,
        factor: u64,
    }

    impl FoldHasher {
        #[inline]
        pub fn with_seed(sum: u64, shared: &SharedSeed) -> Self {
            Self { sum, factor: shared.0 }
        }
    }

    impl std::hash::Hasher for FoldHasher {
        #[inline]
        fn write_u64(&mut self, word: u64) {
            let product = u128::from(self.sum ^ word) * u128::from(self.factor);
            self.sum = product as u64 ^ (product >> 64) as u64;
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
            last.sum
        }
    }
}
