use search_benches::Times;
use search_core::*;

use crate::contest::switches::race;

fn inline(edges: &Graph<bool>, switch: &[bool]) -> Option<u64> {
    search_from((0, true))
        .within((edges, ..))
        .moves(|&(v, on), go| {
            if switch[v] {
                go.pay((v, !on), false);
            }
            edges.arcs(v).filter(|it| it.1 == on).for_each(|it| go.pay(it, true));
        })
        .until(|it| it.0 == edges.len() - 1)
        .cost()
        .unwrap()
}

pub fn run() -> Times {
    race(|cave| inline(&cave.edges, &cave.switch))
}
