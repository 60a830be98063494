//! The tests that compare the library with an oracle on random problems.
//!
//! They are a program of their own, so that they compile beside the other tests on a second core.

mod oracle;
#[allow(dead_code, unused_imports, unused_macros, reason = "each program uses a part of it")]
#[path = "../support/mod.rs"]
mod support;

mod a_star_order;
mod backward;
mod custom_costs;
mod edge_lists;
mod frames;
mod inline_twins;
mod jump_points;
mod mirrors;
mod negative_costs;
mod networks;
mod random_graphs;
mod random_grids;
mod random_questions;
mod ranked_paths;
mod regions;
mod repair;
mod rounding;
mod scale;
mod totals;
mod walk_costs;
mod wide_layers;
