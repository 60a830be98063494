//! What generated code, our other crates and our tests need. Nothing here is covered by the
//! compatibility promise.

pub use crate::cost::{Declared, cost};
pub use crate::declare::{
    AnyButResult, AnyWorld, NthMove, OffGrid, OnGrid, OnlyField, Returned, Reversible, Sink,
    TwoWay, World, each, elapsed, last_each, shift, verdict,
};
pub use crate::error::Outcome;
#[cfg(feature = "__trace")]
pub use crate::kernel::kernels_run;
#[cfg(feature = "__cluster")]
pub use crate::query::partitioned::{Encoded, Partitioned, Work, decode, encode};
pub use crate::query::prepare_within;
#[cfg(feature = "rayon")]
pub use crate::query::split_every_layer;
#[cfg(feature = "__cluster")]
pub use crate::scale::{Gathered, Mesh, Parcel};
pub use crate::space::{
    Axis, Blame, Digits, Extent, Fresh, Number, Probe, Unknown, Worldless, in_variant, within,
};

/// Where this crate's source is, for the builds of `search-bundle` and `search-cluster`.
#[cfg(feature = "__source")]
pub const MANIFEST_DIR: &str = env!("CARGO_MANIFEST_DIR");
