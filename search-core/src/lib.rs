//! Shortest-path search from a declaration. You declare a state and its moves; the library picks
//! BFS, 0-1 BFS, Dijkstra or Bellman-Ford at compile time from the declared costs.
//!
//! ```
//! use search_core::prelude::*;
//!
//! #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
//! struct Seeker {
//!     #[within(0..=100_000)]
//!     x: i32,
//! }
//!
//! #[moves]
//! impl Seeker {
//!     #[step(cost = 1)]
//!     fn walk(&self) -> [Self; 2] {
//!         [Self { x: self.x - 1 }, Self { x: self.x + 1 }]
//!     }
//!
//!     #[step(cost = 0)]
//!     fn teleport(&self) -> Self {
//!         Self { x: self.x * 2 }
//!     }
//! }
//!
//! const _: () = assert!(matches!(Seeker::ALGORITHM, Algorithm::ZeroOneBfs));
//!
//! fn main() -> Result<(), SearchError> {
//!     let seconds = Seeker { x: 5 }.search().to(Seeker { x: 17 }).cost()?;
//!     assert_eq!(seconds, Some(2));
//!     Ok(())
//! }
//! ```
//!
//! # Declaring
//!
//! - [`#[derive(SearchSpace)]`](derive@SearchSpace) makes a type a state. `#[within(...)]` bounds a
//!   field: a move that leaves the bounds is dropped, and a state whose fields are all bounded is
//!   kept in a flat table, without hashing.
//! - [`#[moves]`](macro@moves) declares the moves, their costs, and which states are valid.
//! - [`Grid`], [`Pos`], [`Offset`] and [`Direction`] describe the commonest world.
//! - A [`Graph`] holds a list of edges, and needs no declaration.
//! - Nor does an [`inline`] search, whose moves are a closure: see [`search_from`].
//!
//! # Asking
//!
//! `start.search()` or `start.search_in(&world)` gives a [`Search`], which takes limits and then
//! one question. `Ok(None)` means that there is no path; a [`SearchError`] says why there is no
//! answer.
//!
//! | to learn | call |
//! |---|---|
//! | the cost of reaching a goal | [`to`](Search::to) or [`until`](Search::until), then [`cost`](Query::cost) or [`nearest`](Query::nearest) |
//! | the moves | [`path`](Query::path) |
//! | the cost of every state | [`distances`](Search::distances), [`nearest_first`](Search::nearest_first) |
//! | paths to many states | [`path_tree`](Search::path_tree) |
//! | how many cheapest paths there are | [`count_paths`](Query::count_paths), [`count_paths_mod`](Query::count_paths_mod) |
//! | all cheapest paths | [`shortest_paths`](Query::shortest_paths) |
//! | the k cheapest paths | [`walks`](Query::walks), [`walk_costs`](Query::walk_costs), [`simple_paths`](Query::simple_paths) |
//! | a cycle of negative cost | [`negative_cycle`](Search::negative_cycle) |
//! | a cheapest path, sooner | [`heuristic`](Query::heuristic) (A*), [`iterative_deepening`](AStar::iterative_deepening) (IDA*), [`bidirectional`](Query::bidirectional) |
//! | whether there is a solution within a cost | [`max_total`](AStar::max_total) |
//! | the way to the starts from everywhere | [`backward`](Search::backward), then a [`FlowField`] |
//! | which states can reach each other | [`regions`](Search::regions) |
//! | a path in every frame of a game | [`Cache`], [`Job`], [`path_or_closest`](AStar::path_or_closest) |
//! | many trips in a world that does not change | [`prepare`](Search::prepare), then a [`Router`] |
//! | how many states there are at each cost | [`census`](Search::census) |
//! | what the search did, as a picture | [`draw_dot`](Query::draw_dot), [`GridPicture`] |
//!
//! # Features
//!
//! `macros` and `foldhash` are on by default. Without them the crate needs the standard library
//! alone. `rayon` adds `Search::parallel`, and `serde` makes [`Pos`], [`Offset`] and [`Direction`]
//! serialisable.

// Inlining is what fuses a user's moves with an engine's loop. Casts are between numbers whose
// ranges were checked when the table was sized. Trait items that only the macros implement
// start with `__`, so that they cannot collide with a user's. Bundles compile in edition 2021,
// where an `if let` cannot join another condition. Loops take small arguments by value and join
// conditions by `&`, so that those stay in registers and take no branch.
#![allow(
    clippy::collapsible_if,
    clippy::inline_always,
    clippy::cast_possible_truncation,
    clippy::cast_possible_wrap,
    clippy::cast_precision_loss,
    clippy::cast_sign_loss,
    clippy::needless_bitwise_bool,
    clippy::needless_pass_by_value,
    clippy::used_underscore_items
)]
#![cfg_attr(docsrs, feature(doc_cfg), doc(auto_cfg = false))]

mod adapter;
mod answer;
mod cost;
mod declare;
mod draw;
mod drive;
mod engine;
mod error;
pub mod inline;
mod kernel;
mod limits;
mod network;
pub mod prelude;
#[doc(hidden)]
pub mod private;
mod problem;
mod query;
mod queue;
mod scale;
mod solve;
mod space;
mod store;
mod strategy;
mod world;

pub use answer::{Census, Distances, FlowField, Path, PathTree, Regions, ShortestPaths};
pub use cost::{Algorithm, Bottleneck, Cost, CustomCost, Lex};
pub use declare::{Edge, Moves, Neighbors, Step, Weight};
pub use draw::GridPicture;
pub use error::SearchError;
pub use inline::start::{search_from, search_from_all, search_with_costs};
pub use limits::Progress;
pub use network::{Network, Router};
pub use query::Cache;
pub use query::{
    AStar, Attempt, Backward, Bidirectional, Goal, IdaStar, Job, NearestFirst, Query, Search,
    Searchable, To, Until,
};
#[cfg(feature = "rayon")]
#[cfg_attr(docsrs, doc(cfg(feature = "rayon")))]
pub use query::{Parallel, ParallelQuery};
#[cfg(feature = "macros")]
#[cfg_attr(docsrs, doc(cfg(feature = "macros")))]
pub use search_macros::{SearchSpace, moves, step};
pub use space::{Distinct, Permutations, SearchSpace};
pub use world::graph::{Graph, GraphError, Node};
pub use world::grid::{Direction, Grid, GridError, Offset, Pos};
