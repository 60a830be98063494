//! Pictures of a search: its states as DOT, and its grid as SVG or text.

mod escaped_text;
mod grid_picture;
mod grid_svg;
mod heat_scale;
mod indexed_png;
mod state_graph;

pub use grid_picture::GridPicture;
