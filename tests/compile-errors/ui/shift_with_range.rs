use search_core::prelude::*;

#[derive(SearchSpace, Clone, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Cell(#[within(world)] Pos);

#[moves]
impl Cell {
    #[step(cost = 1..=9)]
    fn up() -> Direction {
        Direction::Up
    }
}

fn main() {}
