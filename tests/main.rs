//! The integration tests with fixed cases. They are one program, so that each helper compiles once.
//!
//! `cargo test --test all limits::` runs one module. The engines are generic over goals and
//! heuristics, and each new closure type compiles them again, so tests pass theirs as `&dyn Fn`.

mod graphs;
#[allow(dead_code, reason = "each program uses a part of it")]
mod support;

mod answers;
mod bidirectional;
mod costs;
mod counts;
mod crowds;
mod declarations;
mod determinism;
mod grids;
mod heuristics;
mod inline;
mod limits;
mod member_bounds;
mod numbering;
mod paths;
mod pictures;
mod programs;
mod published_tables;
mod released;
mod shortest_paths;
mod start_costs;
mod starts_and_goals;
mod stopping;
mod stress;
