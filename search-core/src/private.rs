//! What generated code needs. Nothing here is covered by the compatibility promise.

pub use crate::cost::{Declared, cost};
pub use crate::declare::{
    AnyButResult, AnyWorld, NthMove, OffGrid, OnGrid, OnlyField, Returned, Reversible, Sink, World,
    each, elapsed, last_each, shift, verdict,
};
pub use crate::error::Outcome;
pub use crate::space::{
    Axis, Blame, Digits, Extent, Fresh, Number, Probe, Unknown, Worldless, in_variant, within,
};

/// Where this crate's source is, for the build of `search-bundle`.
#[cfg(feature = "__source")]
pub const MANIFEST_DIR: &str = env!("CARGO_MANIFEST_DIR");
