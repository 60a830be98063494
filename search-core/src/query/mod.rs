//! The builders: starts, then limits, then one question.

mod a_star;
mod bidirectional;
mod goal;
mod nearest_first;
mod past_goal;
mod ranked;
pub(crate) mod refuse;
mod search;

pub use a_star::{AStar, IdaStar};
pub use bidirectional::Bidirectional;
pub use goal::{Goal, Query, To, Until};
pub use nearest_first::NearestFirst;
pub(crate) use past_goal::PastGoal;
pub use search::{Search, Searchable};
