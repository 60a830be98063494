//! AtCoder ABC211 D: the number of routes with the fewest roads, among 200,000 cities.

use std::collections::VecDeque;
use std::convert::identity;

use search_benches::input::{Links, Rng, links};
use search_benches::{Contender, Times, race};
use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Links)]
struct City(#[within(0..world.len())] usize);

#[moves]
impl City {
    #[step(cost = 1)]
    fn drive(&self, links: &Links) -> impl Iterator<Item = Self> {
        links[self.0].iter().map(|&to| Self(to))
    }
}

fn declared(links: &Links, goal: usize) -> Option<(u64, u64)> {
    let (roads, routes) = City(0).search_in(links).to(City(goal)).count_paths().unwrap()?;
    Some((roads, routes as u64))
}

fn by_graph(links: &Links, goal: usize) -> Option<(u64, u64)> {
    let paths = City(0).search_in(links).to(City(goal)).shortest_paths().unwrap()?;
    Some((paths.cost(), paths.count().unwrap() as u64))
}

fn by_hand(links: &Links, goal: usize) -> Option<(u64, u64)> {
    let (mut dist, mut ways) = (vec![u32::MAX; links.len()], vec![0; links.len()]);
    let mut queue = VecDeque::from([0]);
    (dist[0], ways[0]) = (0, 1);
    while let Some(v) = queue.pop_front() {
        if v == goal {
            return Some((dist[v].into(), ways[v]));
        }
        for &to in &links[v] {
            if dist[to] == u32::MAX {
                dist[to] = dist[v] + 1;
                queue.push_back(to);
            }
            if dist[to] == dist[v] + 1 {
                ways[to] += ways[v];
            }
        }
    }
    None
}

pub fn run() -> Times {
    let links = links(&mut Rng(36), 200_000, 300_000);
    let counted = Contender::new("declared", || declared(&links, 199_999), identity);
    let kept = Contender::new("graph", || by_graph(&links, 199_999), identity);
    race(&[counted, kept], &[Contender::new("loop", || by_hand(&links, 199_999), identity)])
}
