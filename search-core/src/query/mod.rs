//! The builders: starts, then limits, then one question.

mod a_star;
mod backward;
mod bidirectional;
mod cache;
mod census;
mod closest;
mod counts;
mod goal;
mod job;
mod jumps;
mod nearest_first;
#[cfg(feature = "rayon")]
mod parallel;
#[cfg(feature = "__cluster")]
pub(crate) mod partitioned;
mod past_goal;
mod prepare;
mod ranked;
mod refuse;
mod regions;
mod search;

pub use a_star::{AStar, IdaStar};
pub use backward::Backward;
pub use bidirectional::Bidirectional;
pub use cache::Cache;
pub use closest::Attempt;
pub(crate) use goal::Test;
pub use goal::{Goal, Query, To, Until};
pub use job::Job;
pub use nearest_first::NearestFirst;
#[cfg(feature = "rayon")]
pub use parallel::{Parallel, ParallelQuery, split_every_layer};
pub(crate) use past_goal::PastGoal;
pub use prepare::prepare_within;
use refuse::Call;
pub use search::{Search, Searchable};
