use search_core::prelude::*;

#[derive(SearchSpace, Clone, PartialEq, Eq, Hash)]
struct Cell(#[within(0..10)] Pos);

fn main() {}
