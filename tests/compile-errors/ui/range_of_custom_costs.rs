use search_core::Lex;
use search_core::prelude::*;

#[derive(SearchSpace, Clone, PartialEq, Eq, Hash)]
struct Floor(#[within(0..10)] i32);

#[moves(cost_type = Lex<u8, u8>)]
impl Floor {
    #[step(cost = Lex(0, 0)..Lex(9, 0))]
    fn up(&self) -> (Self, Lex<u8, u8>) {
        (Self(self.0 + 1), Lex(1, 0))
    }
}

fn main() {
    Floor(0).search().to(Floor(3)).cost().unwrap();
}
