//! The questions that need more than one pass of an engine.

mod all_paths;
mod bidirectional;
pub(crate) mod negative;
mod ranked;

pub(crate) use all_paths::{Edge, PathGraph};
pub(crate) use bidirectional::{Meeting, bidirectional};
pub(crate) use ranked::{Ranked, Ranking, SimplePaths, Toward, Walks};
