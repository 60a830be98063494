use search_core::Lex;
use search_core::prelude::*;

#[derive(SearchSpace, Clone, PartialEq, Eq, Hash)]
struct Floor(#[within(0..10)] i32);

#[moves(cost_type = Lex<u8, u8>)]
impl Floor {
    #[step(cost = ..)]
    fn up(&self) -> (Self, u8) {
        (Self(self.0 + 1), 1)
    }
}

fn main() {
    Floor(0).search().to(Floor(3)).cost().unwrap();
}
