//! Baekjoon 13549: the least time from N to K, where a step takes a second and doubling takes none.

use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Seeker(#[within(0..=100_000)] i32);

#[moves]
impl Seeker {
    #[step(cost = 1)]
    fn walk(&self) -> [Self; 2] {
        [Self(self.0 - 1), Self(self.0 + 1)] // Either way.
    }

    #[step(cost = 0)]
    fn teleport(&self) -> Self {
        Self(self.0 * 2)
    }
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut places = input.split_whitespace().map(|word| Seeker(word.parse().unwrap()));
    let (seeker, hider) = (places.next().unwrap(), places.next().unwrap());
    println!("{}", seeker.search().to(hider).cost().unwrap().unwrap());
}
