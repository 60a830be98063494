use search_core::prelude::*;

#[derive(SearchSpace, Clone, PartialEq, Eq, Hash)]
struct Floor(#[within(0..10)] i32);

#[moves(two_way)]
impl Floor {
    #[step(cost = 1)]
    fn up(&self, #[elapsed] _now: u64) -> Self {
        Self(self.0 + 1)
    }
}

fn main() {
    let path = Floor(0).search().to(Floor(3)).path().unwrap().unwrap();
    assert_eq!(path.steps()[0].via.name(), "up");
}
