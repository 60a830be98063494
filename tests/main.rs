//! The integration tests. They are one program, so that each declaration and helper compiles once.
//!
//! `cargo test --test all limits::` runs one module. The engines are generic over goals and
//! heuristics, and each new closure type compiles them again, so tests pass theirs as `&dyn Fn`.

mod graphs;
mod oracle;
mod support;

mod a_star_order;
mod backward;
mod bidirectional;
mod costs;
mod crowds;
mod custom_costs;
mod declarations;
mod determinism;
mod edge_lists;
mod frames;
mod grids;
mod heuristics;
mod limits;
mod member_bounds;
mod negative_costs;
mod networks;
mod numbering;
mod paths;
mod pictures;
mod programs;
mod published_tables;
mod random_graphs;
mod random_grids;
mod random_questions;
mod ranked_paths;
mod released;
mod scale;
mod shortest_paths;
mod starts_and_goals;
mod stress;
