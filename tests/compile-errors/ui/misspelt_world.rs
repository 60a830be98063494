use search_core::prelude::*;

#[derive(SearchSpace, Clone, PartialEq, Eq, Hash)]
#[search(wrold = i32)]
struct Floor(#[within(0..*world)] i32);

#[moves]
impl Floor {
    #[step(cost = 1)]
    fn up(&self, top: &i32) -> Self {
        Self(*top - 1)
    }
}

fn main() {
    let _ = Floor(0).search_in(&10).distances();
}
