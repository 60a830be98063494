//! Searches of huge spaces: in two bits a state, on several threads, and across processes.

mod census;
#[cfg(feature = "rayon")]
mod parallel;
#[cfg(feature = "__cluster")]
mod partitioned;
mod schedule;

pub(crate) use census::{Tally, tally, tally_ordinarily, tally_table};
#[cfg(feature = "rayon")]
pub(crate) use parallel::Threads;
#[cfg(feature = "__cluster")]
pub use partitioned::{Gathered, Mesh, Parcel};
#[cfg(feature = "__cluster")]
pub(crate) use partitioned::{Process, SharedGoal};
use schedule::{Schedule, Turn};
