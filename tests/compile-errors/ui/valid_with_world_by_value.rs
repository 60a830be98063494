use search_core::prelude::*;

#[derive(SearchSpace, Clone, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Mouse(#[within(world)] Pos);

#[moves]
impl Mouse {
    #[valid]
    fn on_floor(&self, maze: Grid<u8>) -> bool {
        maze[self.0] == b'.'
    }

    #[step(cost = 1)]
    fn walk(&self) -> Self {
        Self(self.0 + Direction::Right)
    }
}

fn main() {}
