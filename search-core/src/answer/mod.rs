//! What the questions give back.

mod distances;
mod path;
mod path_tree;
mod shortest_paths;

pub use distances::Distances;
pub use path::Path;
pub(crate) use path::inconsistent;
pub use path_tree::PathTree;
pub use shortest_paths::ShortestPaths;
