use search_core::prelude::*;

#[derive(SearchSpace, Clone, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Unit(#[within(world)] Pos);

#[moves]
impl Unit {
    #[step(cost = 1, cut_corners = false)]
    fn slant(&self, #[each(Offset::DIAGONAL)] by: Offset) -> Self {
        Self(self.0 + by)
    }
}

fn main() {}
