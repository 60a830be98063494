//! `max_total`, and IDA*'s table of recent states.

use std::task::Poll;

use search_core::prelude::*;
use search_core::{Graph, Node};

use crate::oracle::{pick, seeds};

/// Each road leaves only at multiples of its period, unless it is free.
#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Graph<(u64, u64)>)]
struct Town(#[within(world)] usize);

#[moves]
impl Town {
    #[step(cost = ..)]
    fn ride(&self, roads: &Graph<(u64, u64)>, #[elapsed] now: u64) -> Vec<(Self, u64)> {
        roads.arcs(self.0).map(|(to, road)| (Self(to), arrival(now, road) - now)).collect()
    }
}

fn arrival(now: u64, (length, period): (u64, u64)) -> u64 {
    if length == 0 { now } else { now.next_multiple_of(period) + length }
}

/// The least cost of each town over the ways that `allows` accepts at every town.
fn costs(
    roads: &Graph<(u64, u64)>,
    starts: &[(usize, u64)],
    allows: impl Fn(usize, u64) -> bool,
) -> Vec<Option<u64>> {
    let (mut costs, mut open) = (vec![None; roads.len()], starts.to_vec());
    while let Some((town, cost)) = open.pop() {
        if allows(town, cost) && costs[town].is_none_or(|known| cost < known) {
            costs[town] = Some(cost);
            open.extend(roads.arcs(town).map(|(to, road)| (to, arrival(cost, road))));
        }
    }
    costs
}

#[test]
fn every_question_keeps_the_total_and_finds_the_least_cost() {
    for mut rng in seeds(300) {
        let towns = rng.usize(2..24);
        let mut road = || (rng.usize(..towns), rng.usize(..towns), (rng.u64(..4), rng.u64(1..3)));
        let list: Vec<_> = (0..2 * towns).map(|_| road()).collect();
        let roads = Graph::directed(towns, list.clone()).unwrap();
        let back = list.iter().map(|&(from, to, (length, _))| (to, from, (length, 1)));
        let remaining = costs(&Graph::directed(towns, back).unwrap(), &[(0, 0)], |_, _| true);
        // These are never too high, and seldom consistent.
        let estimates: Vec<_> = remaining.iter().map(|it| rng.u64(..=it.unwrap_or(9))).collect();
        let starts: Vec<_> =
            (0..rng.usize(1..4)).map(|_| (rng.usize(..towns), rng.u64(..3))).collect();

        let total = pick(&mut rng, &[0, 2, 4, 6, 9, u64::MAX]);
        let expected = costs(&roads, &starts, |town, cost| cost + estimates[town] <= total)[0];
        assert_eq!(expected, costs(&roads, &starts, |_, _| true)[0].filter(|&it| it <= total));
        let query = || {
            let (starts, estimates) =
                (starts.iter().map(|it| (Town(it.0), it.1)), estimates.clone());
            let query = Search::with_costs_in(starts, &roads).to(Town(0));
            query.heuristic(move |town: &Town| estimates[town.0]).max_total(total)
        };
        let deepened = query().iterative_deepening().path().unwrap();
        assert_eq!(deepened.as_ref().map(search_core::Path::cost), expected);
        assert_eq!(query().iterative_deepening().path().unwrap(), deepened);
        assert_eq!(query().cost(), Ok(expected));
        let (path, attempt) =
            (query().path().unwrap(), query().path_or_closest().unwrap().unwrap());
        assert_eq!(attempt.arrived.then_some(attempt.path), path);
        assert_eq!(query().into_job().unwrap().advance(&roads, u64::MAX), Ok(Poll::Ready(path)));
    }
}

#[test]
fn a_total_that_overflows_is_unreachable() {
    let graph = Graph::directed(4, [(0, 1, 5), (1, 2, u64::MAX), (0, 3, 1), (3, 2, 1)]).unwrap();
    let estimate = |node: &Node<u64>| if node.index() == 3 { u64::MAX } else { 0 };
    let query = |total| graph.search(0).to(graph.node(2)).heuristic(estimate).max_total(total);
    for total in [100, u64::MAX] {
        assert_eq!(query(total).cost(), Ok(None));
        assert_eq!(query(total).iterative_deepening().cost(), Ok(None));
    }
}

#[test]
fn a_float_total_may_round_over_and_a_cost_may_not() {
    let graph = Graph::directed(4, [(0, 1, 0.3), (1, 2, 0.2), (2, 3, 0.1)]).unwrap();
    let estimate = |node: &Node<f64>| [0.1 + 0.2 + 0.3, 0.1 + 0.2, 0.1, 0.0][node.index()];
    let query = |total| graph.search(0).to(graph.node(3)).heuristic(estimate).max_total(total);
    for (total, cost) in [(0.6, Some(0.6)), (0.6_f64.next_down(), None), (-1.0, None)] {
        assert_eq!(query(total).cost(), Ok(cost));
        assert_eq!(query(total).iterative_deepening().cost(), Ok(cost));
    }
    assert!(matches!(query(f64::NAN).cost(), Err(SearchError::InvalidArgument { .. })));
    assert!(query(f64::NAN).iterative_deepening().cost().is_err());
    assert!(query(f64::NAN).path_or_closest().is_err() && query(f64::NAN).into_job().is_err());
}

/// The peg of each disc, smallest first.
#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Towers([u8; 6]);

#[moves]
impl Towers {
    #[step(cost = 1)]
    fn lift(mut self, #[each(0..4)] from: u8, #[each(0..4)] to: u8) -> Option<Self> {
        let disc = self.0.iter().position(|&peg| peg == from || peg == to)?;
        (std::mem::replace(&mut self.0[disc], to) != to).then_some(self)
    }
}

fn misplaced(towers: &Towers) -> u64 {
    towers.0.iter().map(|&peg| u64::from(peg != 3)).sum()
}

#[test]
fn a_total_below_the_first_estimate_expands_nothing() {
    let query = || Towers([0; 6]).search().max_states(0).to(Towers([3; 6])).heuristic(misplaced);
    assert_eq!(query().max_total(5).cost(), Ok(None));
    assert_eq!(query().max_total(5).iterative_deepening().cost(), Ok(None));
    let attempt = query().max_total(5).path_or_closest().unwrap().unwrap();
    assert_eq!((attempt.path.end(), attempt.arrived), (&Towers([0; 6]), false));
}

/// Six discs take 17 moves (OEIS A007664). There are billions of ways that long to their 4,096 states.
#[test]
fn iterative_deepening_skips_recent_states() {
    let query = Towers([0; 6]).search().max_states(100_000).to(Towers([3; 6])).heuristic(misplaced);
    assert_eq!(query.iterative_deepening().cost(), Ok(Some(17)));
}

#[test]
fn the_recent_states_give_way_to_the_path() {
    let graph = Graph::directed(1000, (1..1000).map(|to| (to - 1, to, ()))).unwrap();
    let fits = |bytes| {
        let query = graph.search(0).max_memory(bytes).to(graph.node(999));
        query.heuristic(|node| 999 - node.index() as u64).iterative_deepening().cost().is_ok()
    };
    // The path takes under 80 bytes a state, and the table alone would take as much again.
    assert!(fits(80_000) && !fits(8000));
}
