//! The builders: starts, then limits, then one question.

mod a_star;
mod backward;
mod bidirectional;
#[cfg(not(omit = "cache"))]
mod cache;
mod closest;
mod goal;
mod job;
mod nearest_first;
mod past_goal;
mod ranked;
pub(crate) mod refuse;
mod search;

pub use a_star::{AStar, IdaStar};
pub use backward::Backward;
pub use bidirectional::Bidirectional;
#[cfg(not(omit = "cache"))]
pub use cache::Cache;
pub use closest::Attempt;
pub use goal::{Goal, Query, To, Until};
pub use job::Job;
pub use nearest_first::NearestFirst;
pub(crate) use past_goal::PastGoal;
pub use search::{Search, Searchable};
