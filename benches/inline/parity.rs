use search_benches::Times;
use search_core::*;

use crate::contest::parity::race;

fn inline(graph: &Graph<()>, n: usize, most: [u32; 2]) -> Vec<bool> {
    let dist = search_from((0, 0))
        .within((graph, 0..2usize))
        .moves(|&(v, odd), go| go.all(graph.arcs(v).map(|it| (it.0, odd ^ 1))))
        .distances()
        .unwrap();
    let fits = |v, odd| dist.get(&(v, odd)).is_some_and(|d| d <= most[odd] as u64);
    (0..n).map(|v| fits(v, 0) || fits(v, 1)).collect()
}

pub fn run() -> Times {
    race(inline)
}
