//! Random trips on roads, some of which are one-way.

use std::hint::black_box;

use search_benches::input::Rng;
use search_core::{Graph, Search};

use crate::{asked, prepared};

const ROUNDS: usize = 20;

type Road = (usize, usize, u64);

/// A square of crossings. A third of the streets are missing and a tenth are one-way, and every
/// 10th and every 50th street is faster.
pub fn city(side: usize) -> Vec<Road> {
    let (rng, mut roads) = (&mut Rng(81), vec![]);
    for (row, col) in (0..side).flat_map(|row| (0..side).map(move |col| (row, col))) {
        for (to_row, to_col, line) in [(row, col + 1, row), (row + 1, col, col)] {
            let speed = if line % 50 == 5 {
                4
            } else if line % 10 == 5 {
                2
            } else {
                1
            };
            if to_row.max(to_col) < side && (speed > 1 || rng.below(3) > 0) {
                let (a, b) = (row * side + col, to_row * side + to_col);
                let (time, kind) = ((200 + rng.below(800) as u64) / speed, rng.below(20));
                roads.extend((speed > 1 || kind != 0).then_some((a, b, time)));
                roads.extend((speed > 1 || kind != 1).then_some((b, a, time)));
            }
        }
    }
    roads
}

/// The arcs of a DIMACS file, less the free ones, which `fast_paths` does not take.
pub fn parse(text: &str) -> Vec<Road> {
    let road = |line: &str| {
        let mut numbers = line.strip_prefix("a ")?.split_whitespace().flat_map(str::parse::<usize>);
        Some((numbers.next()? - 1, numbers.next()? - 1, numbers.next()? as u64))
    };
    text.lines().filter_map(road).filter(|road| road.2 > 0).collect()
}

pub fn compare(name: &str, roads: &[Road]) {
    let mut input = fast_paths::InputGraph::new();
    roads.iter().for_each(|&(a, b, time)| _ = input.add_edge(a, b, time as usize));
    input.freeze();
    let (nodes, rng) = (input.get_num_nodes(), &mut Rng(82));
    let graph = Graph::directed(nodes, roads.iter().copied()).unwrap();
    let trips: Vec<_> = (0..20_000).map(|_| (rng.below(nodes), rng.below(nodes))).collect();

    let everywhere = Search::new_in((0..nodes).map(|at| graph.node(at)), &graph);
    let (network, time, bytes) = prepared(|| everywhere.prepare().unwrap());
    let (theirs, their_time, their_bytes) = prepared(|| fast_paths::prepare(&input));
    let (mut router, mut calculator) = (network.router(), fast_paths::create_calculator(&theirs));

    // They take turns, so that a slow spell of the machine falls on both.
    let (mut query, mut their_query) = (0.0, 0.0);
    for trips in trips.chunks(trips.len() / ROUNDS) {
        let (costs, time) = asked(trips, |&(a, b)| {
            Some(black_box(router.route(&graph.node(a), &graph.node(b)).unwrap()?).0)
        });
        let (their_costs, their_time) = asked(trips, |&(a, b)| {
            Some(black_box(calculator.calc_path(&theirs, a, b)?).get_weight() as u64)
        });
        assert!(costs == their_costs, "the costs differ");
        query += time / ROUNDS as f64;
        their_query += their_time / ROUNDS as f64;
    }

    let plain = |&(a, b): &_| graph.search(a).to(graph.node(b)).path().unwrap().is_some();
    println!(
        "{name}: {nodes} states\n  route {query:.1} us, {:.2}x fast_paths, {:.0}x a plain search\n  \
         preparing {time:.2?}, {:.2}x fast_paths\n  {} bytes a state, {} in fast_paths",
        their_query / query,
        asked(&trips[..100], plain).1 / query,
        their_time.div_duration_f64(time),
        bytes / nodes,
        their_bytes / nodes,
    );
}
