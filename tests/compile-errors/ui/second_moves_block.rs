use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Lift(#[within(0..4)] u8);

#[moves]
impl Lift {
    #[step(cost = 1)]
    fn up(&self) -> Self {
        Self(self.0 + 1)
    }
}

#[moves]
impl Lift {
    #[step(cost = 1)]
    fn down(&self) -> Self {
        Self(self.0 - 1)
    }
}

fn main() {
    let _ = Lift(0).search().to(Lift(2)).cost();
}
