//! A* expands states in the textbook's order, whatever the estimates, and rounding costs it no
//! path.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use fastrand::Rng;
use search_core::prelude::*;

use crate::oracle::{pick, seeds};
use crate::support::{estimate, for_each_walker, goal, open_grid};

/// What it costs to enter each cell, and the cells that a search has expanded, in order.
struct Terrain {
    costs: Grid<u64>,
    expanded: RefCell<Vec<Pos>>,
}

impl Terrain {
    fn new(side: usize, cost: impl FnMut(Pos) -> u64) -> Self {
        Self { costs: Grid::from_fn(side, side, cost), expanded: RefCell::default() }
    }

    fn exits(&self, from: Pos) -> impl Iterator<Item = (Pos, u64)> {
        self.costs.neighbors(from).map(|(_, to)| (to, self.costs[to]))
    }

    fn expand(&self, from: Pos) -> impl Iterator<Item = (Pos, u64)> {
        let mut expanded = self.expanded.borrow_mut();
        expanded.push(from);
        assert!(expanded.len() < 5_000_000, "the search expands states without end");
        self.exits(from)
    }

    /// A* over a binary heap, which reopens a cell whenever it finds a cheaper way there. Gives
    /// the least cost that it saw for each cell, and its number of expansions.
    fn textbook(
        &self,
        from: Pos,
        to: Option<Pos>,
        h: &dyn Fn(Pos) -> u64,
    ) -> (HashMap<Pos, u64>, usize) {
        let (mut labels, mut expansions) = (HashMap::from([(from, 0)]), 0);
        let mut open = BinaryHeap::from([(Reverse(h(from)), 0, 0, from)]);
        while let Some((_, _, cost, pos)) = open.pop() {
            if cost > labels[&pos] {
                continue;
            }
            if Some(pos) == to {
                break;
            }
            expansions += 1;
            for (next, step) in self.exits(pos) {
                if labels.get(&next).is_none_or(|&old| cost + step < old) {
                    labels.insert(next, cost + step);
                    let total = h(next).saturating_add(cost + step);
                    // Totals that saturate only seem to tie, and the cheapest of them is least.
                    let tie = if total == u64::MAX { !(cost + step) } else { cost + step };
                    open.push((Reverse(total), tie, cost + step, next));
                }
            }
        }
        (labels, expansions)
    }

    /// Goes through the expansions again, and checks that no open cell had a lesser total.
    fn assert_least_total_came_next(&self, from: Pos, h: &dyn Fn(Pos) -> u64) {
        let (mut labels, mut open) = (HashMap::from([(from, 0)]), HashSet::from([from]));
        for pos in self.expanded.take() {
            let least = open.iter().map(|&it| h(it).saturating_add(labels[&it])).min();
            assert!(open.remove(&pos), "{pos:?} was not open");
            let cost = labels[&pos];
            assert_eq!(Some(h(pos).saturating_add(cost)), least, "the total of {pos:?}");
            for (next, step) in self.exits(pos) {
                if labels.get(&next).is_none_or(|&old| cost + step < old) {
                    labels.insert(next, cost + step);
                    open.insert(next);
                }
            }
        }
    }
}

/// Pays 1 a step, whatever the terrain.
#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Terrain)]
struct Skater(#[within(world.costs)] Pos);

#[moves]
impl Skater {
    #[step(cost = 1)]
    fn glide(&self, terrain: &Terrain) -> Vec<Self> {
        terrain.expand(self.0).map(|(to, _)| Self(to)).collect()
    }
}

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Terrain)]
struct Hiker(#[within(world.costs)] Pos);

#[moves]
impl Hiker {
    #[step(cost = 1..=9)]
    fn climb(&self, terrain: &Terrain) -> Vec<(Self, u64)> {
        terrain.expand(self.0).map(|(to, cost)| (Self(to), cost)).collect()
    }
}

fn hike(terrain: &Terrain, from: Pos, to: Pos, h: &dyn Fn(Pos) -> u64) -> u64 {
    let query = Hiker(from).search_in(terrain).to(Hiker(to));
    query.heuristic(estimate(&|it: &Hiker| h(it.0))).cost().unwrap().unwrap()
}

#[test]
fn the_greatest_estimate_everywhere_expands_each_state_once() {
    let terrain = Terrain::new(200, |_| 1);
    let query = Skater(Pos::new(0, 0)).search_in(&terrain).until(goal(&|_| false));
    assert_eq!(query.heuristic(estimate(&|_| u64::MAX)).cost(), Ok(None));
    let expanded = terrain.expanded.take();
    assert_eq!([expanded.len(), expanded.iter().collect::<HashSet<_>>().len()], [40_000; 2]);
}

#[test]
fn an_estimate_that_is_exact_here_and_there_costs_at_most_twice_the_textbook() {
    let (from, to) = (Pos::new(0, 0), Pos::new(99, 99));
    for seed in 0..3 {
        let mut rng = Rng::with_seed(seed);
        let terrain = Terrain::new(100, |_| rng.u64(1..=9));
        // The way back pays for the cell that it ends in, and not for the goal.
        let (back, _) = terrain.textbook(to, None, &|_| 0);
        let exact = |pos| back[&pos] + terrain.costs[to] - terrain.costs[pos];
        // With the start among the exact cells, the totals after it all fall below the first.
        let mut estimates = Grid::from_fn(100, 100, |pos| {
            if rng.u8(..100) == 0 { exact(pos) } else { pos.manhattan(to) }
        });
        estimates[from] = exact(from);

        assert_eq!(hike(&terrain, from, to, &|pos| estimates[pos]), exact(from));
        let (_, textbook) = terrain.textbook(from, Some(to), &|pos| estimates[pos]);
        let ours = terrain.expanded.take().len();
        assert!(ours <= 2 * textbook, "seed {seed}: {ours} expansions against {textbook}");
    }
}

#[test]
fn an_inflated_estimate_expands_the_least_total_next() {
    let (from, to, grid) = (Pos::new(32, 32), Pos::new(20, 20), open_grid(64, 64));
    let twice = |pos: Pos| 2 * pos.manhattan(to);
    for_each_walker!(|at| {
        let query = at(32, 32).search_in(&grid).to(at(20, 20));
        assert_eq!(query.heuristic(|it| twice(it.0)).cost(), Ok(Some(24)));
    });

    let plain = Terrain::new(64, |_| 1);
    assert_eq!(hike(&plain, from, to, &twice), 24);
    plain.assert_least_total_came_next(from, &twice);

    let mut rng = Rng::with_seed(0);
    let hills = Terrain::new(64, |_| rng.u64(1..=9));
    for weight in [2, 5, 20] {
        let inflated = |pos: Pos| weight * pos.manhattan(to);
        hike(&hills, from, to, &inflated);
        hills.assert_least_total_came_next(from, &inflated);
    }
}

/// The world lists the end and the cost of each node's moves.
#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = [Vec<(usize, f64)>])]
struct Node(#[within(0..world.len())] usize);

#[moves(cost_type = f64)]
impl Node {
    #[step(cost = ..)]
    fn follow(&self, edges: &[Vec<(usize, f64)>]) -> Vec<(Self, f64)> {
        edges[self.0].iter().map(|&(to, cost)| (Self(to), cost)).collect()
    }
}

/// Checks `cost()` and `path()` from the first node to the last.
#[track_caller]
fn assert_cost(edges: &[Vec<(usize, f64)>], limit: f64, h: &dyn Fn(&Node) -> f64, expected: f64) {
    let query = || Node(0).search_in(edges).max_cost(limit).to(Node(edges.len() - 1)).heuristic(h);
    assert_eq!(query().cost(), Ok(Some(expected)));
    assert_eq!(query().path().unwrap().map(|path| path.cost()), Some(expected));
}

#[test]
fn a_label_cheaper_by_rounding_keeps_a_path_within_max_cost() {
    // Node 3 is found at 0.1 + 0.2 first, which is a little more than 0.15 + 0.15.
    let edges =
        [vec![(1, 0.1), (2, 0.15)], vec![(3, 0.2)], vec![(3, 0.15)], vec![(4, 0.3)], vec![]];
    assert_cost(&edges, 0.6, &|node| if node.0 == 4 { 0.0 } else { 0.1 }, 0.6);
}

#[test]
fn small_savings_count_after_a_huge_cost() {
    const CHOICES: u32 = 100_000;
    let last = CHOICES as usize + 1;
    let exact = |node: &Node| match node.0 {
        0 => 1e13 + f64::from(CHOICES),
        node => f64::from(u32::try_from(last - node).unwrap()),
    };
    for costs in [[8.0, 1.0], [1.0, 8.0]] {
        let mut edges = vec![vec![(1, 1e13)]];
        edges.extend((2..=last).map(|to| costs.map(|cost| (to, cost)).to_vec()));
        edges.push(Vec::new());
        assert_cost(&edges, f64::INFINITY, &exact, exact(&Node(0)));
    }
}

#[test]
fn any_estimate_is_followed_as_in_the_textbook() {
    for mut rng in seeds(60) {
        let side = rng.i32(2..16);
        let terrain = Terrain::new(side.try_into().unwrap(), |_| rng.u64(1..=9));
        let [from, to] = [(); 2].map(|()| Pos::new(rng.i32(0..side), rng.i32(0..side)));
        let (back, _) = terrain.textbook(to, None, &|_| 0);
        let exact = |pos| back[&pos] + terrain.costs[to] - terrain.costs[pos];
        let kind = pick(&mut rng, &["inconsistent", "inflated", "saturated"]);
        let estimates =
            Grid::from_fn(terrain.costs.height(), terrain.costs.width(), |pos| match kind {
                "inconsistent" => rng.u64(0..=exact(pos)),
                "inflated" => exact(pos) * rng.u64(1..4),
                _ => pick(&mut rng, &[0, exact(pos), u64::MAX - 20, u64::MAX]),
            });
        let h = |pos| estimates[pos];

        let cost = hike(&terrain, from, to, &h);
        assert!(cost == exact(from) || (cost > exact(from) && kind != "inconsistent"), "{kind}");
        let (ours, (_, textbook)) =
            (terrain.expanded.borrow().len(), terrain.textbook(from, Some(to), &h));
        assert!(ours <= 2 * textbook + 8, "{kind}: {ours} expansions against {textbook}");
        terrain.assert_least_total_came_next(from, &h);
    }
}

#[test]
fn a_float_limit_at_the_optimum_keeps_the_path() {
    for mut rng in seeds(200) {
        // Tenths and twentieths tie often on paper, and differ in their last bits.
        let nodes = rng.usize(2..30);
        let edges: Vec<Vec<_>> = (1..=nodes)
            .map(|next| {
                (next..nodes.min(next + 3)).map(|to| (to, f64::from(rng.u8(1..8)) * 0.05)).collect()
            })
            .collect();
        let mut least = vec![f64::INFINITY; nodes];
        least[0] = 0.0;
        for (from, edges) in edges.iter().enumerate() {
            for &(to, cost) in edges {
                least[to] = least[to].min(least[from] + cost);
            }
        }
        let best = least[nodes - 1];
        assert_cost(&edges, best, &|node| if node.0 + 1 == nodes { 0.0 } else { 0.04 }, best);
        let query = |limit| Node(0).search_in(&edges).max_cost(limit).to(Node(nodes - 1));
        assert_eq!([best, best.next_down()].map(|it| query(it).cost()), [Ok(Some(best)), Ok(None)]);
    }
}

#[test]
fn an_impossible_cost_gets_advice_that_can_be_followed() {
    let message = |cost| Node(0).search_in(&[vec![(0, cost)]]).distances().unwrap_err().to_string();
    assert!([f64::INFINITY, f64::NAN, -1.0].iter().all(|&it| !message(it).contains("widen")));
    assert!(message(f64::INFINITY).contains("return `None`"));
}
