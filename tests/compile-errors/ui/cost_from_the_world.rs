use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Road)]
struct Car(u8);

struct Road {
    toll: u64,
}

#[moves]
impl Car {
    #[step(cost = world.toll)]
    fn drive(&self) -> Self {
        Self(self.0 + 1)
    }
}

fn main() {
    let _ = Car(0).search_in(&Road { toll: 2 }).to(Car(2)).cost();
}
