//! AtCoder ABC277 E: the fewest edges to walk, where a free switch opens and shuts every edge.

use std::collections::VecDeque;

use search_benches::input::{Rng, edges};
use search_benches::{Times, against_loop};
use search_core::{Graph, prelude::*};

pub struct Cave {
    pub edges: Graph<bool>,
    pub switch: Vec<bool>,
}

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Cave)]
struct Walker(#[within(world.edges)] usize, bool);

#[moves]
impl Walker {
    #[step(cost = 1)]
    fn walk(self, cave: &Cave) -> impl Iterator<Item = Self> {
        cave.edges.arcs(self.0).filter(move |it| it.1 == self.1).map(|(to, on)| Self(to, on))
    }

    #[step(cost = 0)]
    fn hit(self, cave: &Cave) -> Option<Self> {
        cave.switch[self.0].then_some(Self(self.0, !self.1))
    }
}

fn declared(cave: &Cave) -> Option<u64> {
    Walker(0, true).search_in(cave).until(|it| it.0 == cave.switch.len() - 1).cost().unwrap()
}

fn by_hand(edges: &[Vec<(usize, usize)>], switch: &[bool]) -> Option<u64> {
    let mut dist = vec![[u32::MAX; 2]; edges.len()];
    let mut deque = VecDeque::from([(0, 1, 0)]);
    dist[0][1] = 0;
    while let Some((v, on, d)) = deque.pop_front() {
        if v == edges.len() - 1 {
            return Some(d as u64);
        }
        if d > dist[v][on] {
            continue;
        }
        if switch[v] && d < dist[v][on ^ 1] {
            dist[v][on ^ 1] = d;
            deque.push_front((v, on ^ 1, d));
        }
        for &(to, a) in &edges[v] {
            if a == on && d + 1 < dist[to][on] {
                dist[to][on] = d + 1;
                deque.push_back((to, on, d + 1));
            }
        }
    }
    None
}

pub fn race(solve: impl Fn(&Cave) -> Option<u64>) -> Times {
    let (rng, n) = (&mut Rng(23), 200_000);
    // The last 100 nodes are a chain from node 0, so the goal is the farthest.
    let (mut list, mut lists) = (vec![], vec![vec![]; n]);
    let chain = (n - 100..n).map(|v| (if v == n - 100 { 0 } else { v - 1 }, v));
    for (a, b) in edges(rng, n - 100, n - 100).into_iter().chain(chain) {
        let on = rng.below(2);
        list.push((a, b, on == 1));
        lists[a].push((b, on));
        lists[b].push((a, on));
    }
    let switch = (0..n).map(|v| v < 100 || v >= n - 100 || rng.below(10) > 0).collect();
    let cave = Cave { edges: Graph::undirected(n, list).unwrap(), switch };
    against_loop(|| solve(&cave), || by_hand(&lists, &cave.switch))
}

pub fn run() -> Times {
    race(declared)
}
