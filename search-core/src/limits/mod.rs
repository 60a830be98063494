//! What a search may spend, and what it has spent.

mod budget;
mod clock;
mod shared;
mod vectors;

pub(crate) use budget::{Budget, Spent, too_many_states};
pub use clock::Progress;
#[cfg(any(feature = "rayon", feature = "__cluster"))]
pub(crate) use shared::Share;
pub(crate) use shared::{Shared, lock};
pub(crate) use vectors::bytes_of;
