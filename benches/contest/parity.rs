//! Codeforces 2109 D: which nodes a walk of given even or odd length can end at. 10,000 cases.

use std::collections::VecDeque;

use search_benches::input::{Rng, edges};
use search_benches::{Times, against_loop};
use search_core::{Graph, prelude::*};

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Graph<()>)]
struct Walk(#[within(world)] usize, bool);

#[moves]
impl Walk {
    #[step(cost = 1)]
    fn go(self, graph: &Graph<()>) -> impl Iterator<Item = Self> {
        graph.arcs(self.0).map(move |(to, _)| Self(to, !self.1))
    }
}

fn declared(graph: &Graph<()>, n: usize, most: [u32; 2]) -> Vec<bool> {
    let dist = Walk(0, false).search_in(graph).distances().unwrap();
    let fits = |v, odd| dist.get(&Walk(v, odd)).is_some_and(|d| d <= most[odd as usize] as u64);
    (0..n).map(|v| fits(v, false) || fits(v, true)).collect()
}

fn by_hand(near: &[Vec<usize>], most: [u32; 2]) -> Vec<bool> {
    let mut dist = vec![[u32::MAX; 2]; near.len()];
    let mut queue = VecDeque::from([(0, 0)]);
    dist[0][0] = 0;
    while let Some((v, odd)) = queue.pop_front() {
        for &to in &near[v] {
            if dist[to][odd ^ 1] == u32::MAX {
                dist[to][odd ^ 1] = dist[v][odd] + 1;
                queue.push_back((to, odd ^ 1));
            }
        }
    }
    dist.iter().map(|d| d[0] <= most[0] || d[1] <= most[1]).collect()
}

pub fn race(solve: impl Fn(&Graph<()>, usize, [u32; 2]) -> Vec<bool>) -> Times {
    let rng = &mut Rng(29);
    let mut case = |_| {
        let (list, mut near) = (edges(rng, 20, 20), vec![vec![]; 20]);
        for &(a, b) in &list {
            near[a].push(b);
            near[b].push(a);
        }
        let graph = Graph::undirected(20, list.iter().map(|&(a, b)| (a, b, ()))).unwrap();
        let total = 2 + 2 * rng.below(4) as u32;
        (graph, near, [total, total - 1])
    };
    let cases: Vec<_> = (0..10_000).map(&mut case).collect();
    against_loop(
        || cases.iter().map(|it| solve(&it.0, it.1.len(), it.2)).collect::<Vec<_>>(),
        || cases.iter().map(|it| by_hand(&it.1, it.2)).collect(),
    )
}

pub fn run() -> Times {
    race(declared)
}
