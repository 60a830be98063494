//! Makes the contenders' answers comparable, outside the timed part.

use std::hash::Hash;
use std::hint::black_box;

use pathfinding::prelude::{bfs_reach, dijkstra, dijkstra_all};
use search_core::{Distances, Moves};

/// How many costs an answer holds, and their sum.
pub type Summary = (u64, u64);

pub trait Answer {
    fn summary(self) -> Summary;
}

pub fn summarise(costs: impl IntoIterator<Item = impl Into<u64>>) -> Summary {
    costs.into_iter().fold((0, 0), |(count, sum), cost| (count + 1, sum + cost.into()))
}

impl<S: Moves<Cost: Into<u64>>> Answer for Distances<S> {
    fn summary(self) -> Summary {
        summarise(self.iter().map(|(_, cost)| cost))
    }
}

/// A textbook's array of distances.
impl Answer for Vec<u32> {
    fn summary(self) -> Summary {
        summarise(self.into_iter().filter(|&cost| cost != u32::MAX))
    }
}

impl<F: FnOnce() -> Summary> Answer for F {
    fn summary(self) -> Summary {
        self()
    }
}

impl Answer for Summary {
    fn summary(self) -> Summary {
        self
    }
}

/// The fast calls of `pathfinding` return no distances, so its slower `dijkstra_all` supplies
/// them from the same successors.
fn distances<N: Clone + Eq + Hash, I: IntoIterator<Item = (N, u32)>>(
    start: N,
    successors: impl FnMut(&N) -> I,
) -> impl Answer {
    move || summarise(dijkstra_all(&start, successors).values().map(|it| it.1).chain([0]))
}

/// Searches the whole space with `pathfinding`'s `dijkstra`.
pub fn exhaust<N: Clone + Eq + Hash, I: IntoIterator<Item = (N, u32)>>(
    start: N,
    mut successors: impl FnMut(&N) -> I,
) -> impl Answer {
    black_box(dijkstra(&start, &mut successors, |_| false));
    distances(start, successors)
}

/// Searches the whole space with `pathfinding`'s `bfs_reach`.
pub fn exhaust_unweighted<N: Clone + Eq + Hash, I: IntoIterator<Item = N>>(
    start: N,
    mut successors: impl FnMut(&N) -> I,
) -> impl Answer {
    black_box(bfs_reach(start.clone(), &mut successors).count());
    distances(start, move |it| successors(it).into_iter().map(|it| (it, 1)))
}
