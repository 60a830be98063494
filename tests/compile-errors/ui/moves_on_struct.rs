use search_core::prelude::*;

#[moves]
#[derive(SearchSpace, Clone, PartialEq, Eq, Hash)]
struct Floor(#[within(0..10)] i32);

fn main() {
    let _ = Floor(0);
}
