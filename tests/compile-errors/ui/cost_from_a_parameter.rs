use search_core::prelude::*;

#[derive(SearchSpace, Clone, PartialEq, Eq, Hash)]
struct Floor(#[within(0..10)] i32);

#[moves]
impl Floor {
    #[step(cost = 1 + u64::pow(by as u64, 2))]
    fn up(&self, #[each([1, 2])] by: i32) -> Self {
        Self(self.0 + by)
    }
}

fn main() {}
