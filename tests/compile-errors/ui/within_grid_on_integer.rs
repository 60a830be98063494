use search_core::prelude::*;

#[derive(SearchSpace, Clone, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Cell(#[within(world)] usize);

fn main() {}
