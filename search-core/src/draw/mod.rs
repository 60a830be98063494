//! Pictures of a search: its states as DOT, and its grid as SVG or text.
//!
//! A bundle keeps every item and module whose name a solution mentions. So the names here are
//! unusual ones, and helpers and constants belong to types.

mod escaped_text;
mod grid_picture;
mod grid_svg;
mod heat_scale;
mod indexed_png;
mod state_graph;

pub use grid_picture::GridPicture;
