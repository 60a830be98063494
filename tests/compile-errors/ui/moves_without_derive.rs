use search_core::prelude::*;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Floor(i32);

#[moves]
impl Floor {
    #[step(cost = 1)]
    fn up(&self) -> Self {
        Self(self.0 + 1)
    }
}

fn main() {}
