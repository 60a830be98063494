use search_core::prelude::*;

#[derive(SearchSpace, Clone, PartialEq, Eq, Hash)]
struct Word(#[within(0..10)] String);

fn main() {}
