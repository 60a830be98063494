//! Declarations that must compile without a warning and give right answers, one module a hazard.

#![deny(warnings)]

mod attributes;
mod conditions;
mod generics;
mod macro_rules;
mod moves;
mod names;
mod states;
mod visibility;
mod worlds;

use search_core::Moves;

/// The cost of a cheapest path in a problem without a world.
fn cost<S: Moves + search_core::private::Worldless>(start: S, goal: S) -> Option<S::Cost> {
    search_core::Search::new([start]).to(goal).cost().unwrap()
}
