//! The questions that need more than one pass of an engine.

mod all_paths;
mod bidirectional;
mod counts;
pub(crate) mod jump_points;
pub(crate) mod negative;
mod ranked;
mod regions;
mod repair;

pub(crate) use all_paths::{Edge, PathGraph};
pub(crate) use bidirectional::{Meeting, bidirectional};
pub(crate) use counts::{Exact, Modulo, Tally, Wide, count_paths};
pub(crate) use ranked::{Ranked, Ranking, SidetrackWalks, SimplePaths, Toward, Walks};
pub(crate) use regions::regions;
pub(crate) use repair::{Terms, Ways};
