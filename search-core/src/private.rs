//! What generated code needs. Nothing here is covered by the compatibility promise.

pub use crate::cost::{Declared, cost};
pub use crate::error::Outcome;
pub use crate::limits::Report;
pub use crate::moves::{
    AnyButResult, Cell, NoCell, OnlyField, Returned, Reversible, Sink, each, shift, verdict,
};
pub use crate::query::report_to;
pub use crate::space::{
    Axis, Blame, Digits, Extent, Number, Probe, Unknown, Worldless, in_variant, within,
};
