//! Ready-made worlds for a state to move in.

pub(crate) mod graph;
pub(crate) mod grid;
