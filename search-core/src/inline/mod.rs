//! Searches over plain values, whose moves are a closure.
//!
//! They suit a search that is written once, and run on the same engines as a declaration. Begin one
//! with [`search_from`](crate::search_from), [`search_from_all`](crate::search_from_all) or
//! [`search_with_costs`](crate::search_with_costs).
//!
//! ```
//! use search_core::*;
//!
//! let map = Grid::parse("..#.\n....")?;
//! let steps = search_from(Pos::new(0, 0))
//!     .within(&map)
//!     .valid(|&at| map[at] == b'.')
//!     .moves(|at, go| go.all(at.sides()))
//!     .to(Pos::new(0, 3))
//!     .cost()?;
//! assert_eq!(steps, Some(5));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The type that the moves pay picks the algorithm at compile time.
//!
//! | paid | algorithm | cost type |
//! |---|---|---|
//! | `()`, by [`Go::to`] and [`Go::all`] | BFS | `u64` |
//! | `bool` | 0-1 BFS | `u64` |
//! | An unsigned integer, or the `i32` of a bare literal | Dijkstra | `u64` |
//! | `f64`, a [`CustomCost`](crate::CustomCost) | Dijkstra | The same |
//! | `i64` | Bellman-Ford | `i64` |
//!
//! The closures must be pure, since they may run more than once for a state. The parameters of the
//! types here may change between releases, except those of [`Go`] and [`Path`], so leave them to
//! the compiler.

mod answer;
mod bounds;
mod go;
mod paid;
mod query;
mod rules;
mod search;
pub(crate) mod start;

pub use answer::{Distances, Path, PathTree};
pub use go::Go;
pub use query::Query;
pub use search::Search;
pub use start::Start;
