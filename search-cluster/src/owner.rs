//! The hash that decides which worker owns a state.
//!
//! It goes through the state's `Hash`, because equal states need not serialise alike. What `Hash`
//! writes can depend on the platform, the compiler and the program. So the processes compare some
//! hashes when they join, and a checksum with every parcel after that.

use std::hash::{Hash, Hasher};

use siphasher::sip::SipHasher13;

/// SipHash-1-3 with a key of zero. Its results are fixed by a specification.
pub(crate) fn hash<S: Hash>(state: &S) -> u64 {
    let mut hasher = SipHasher13::new();
    state.hash(&mut hasher);
    hasher.finish()
}

/// One number for the hashes of all these states.
pub(crate) fn checksum<S: Hash>(states: &[S]) -> u64 {
    states.iter().map(hash).fold(0, u64::wrapping_add)
}

/// Differs between builds that hash the standard types differently.
pub(crate) fn hash_of_standard_types() -> u64 {
    hash(&((1_u16, 2_u32, 3_u64, 4_u128, 5_usize), (true, 'a', "text"), Some([6_u32, 7])))
}
