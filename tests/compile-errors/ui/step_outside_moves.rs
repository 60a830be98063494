use search_core::prelude::*;

#[derive(SearchSpace, Clone, PartialEq, Eq, Hash)]
struct Floor(#[within(0..10)] i32);

impl Floor {
    #[step(cost = 1)]
    fn up(&self, #[each(1..3)] by: i32) -> Self {
        Self(self.0 + by)
    }
}

fn main() {
    let _ = Floor(0).up(1);
}
