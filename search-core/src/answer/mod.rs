//! What the questions give back.

mod census;
mod distances;
mod flow_field;
mod path;
mod path_tree;
mod regions;
mod shortest_paths;

pub use census::Census;
pub use distances::Distances;
pub use flow_field::FlowField;
pub use path::Path;
pub use path_tree::PathTree;
pub use regions::Regions;
pub use shortest_paths::ShortestPaths;
