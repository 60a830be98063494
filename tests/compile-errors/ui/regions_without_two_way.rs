use search_core::prelude::*;

#[derive(SearchSpace, Clone, PartialEq, Eq, Hash)]
struct Floor(#[within(0..10)] i32);

#[moves]
impl Floor {
    #[step(cost = 1)]
    fn up(&self) -> Self {
        Self(self.0 + 1)
    }
}

fn main() {
    let _ = Floor(0).search().regions();
}
