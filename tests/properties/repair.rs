//! `two_way` fields and their repair under random edits, against Bellman-Ford and fresh fields.

use std::cell::Cell;
use std::collections::HashMap;
use std::f64::consts::SQRT_2;
use std::ops::Add;

use fastrand::Rng;
use search_core::prelude::*;
use search_core::private::TwoWay;
use search_core::{Bottleneck, CustomCost, FlowField, Lex};

use crate::oracle::{pick, seeds};
use crate::support::{brief, fails};

/// Nodes, of which some are walls, and arcs that each have a weight.
struct Net {
    bound: usize,
    walls: Vec<bool>,
    arcs: Vec<Vec<(usize, u32)>>,
    expansions: Cell<usize>,
}

impl Net {
    fn new(nodes: usize) -> Self {
        let (walls, arcs) = (vec![false; nodes], vec![Vec::new(); nodes]);
        Self { bound: nodes, walls, arcs, expansions: Cell::new(0) }
    }

    fn line(nodes: usize, weight: u32) -> Self {
        let mut net = Self::new(nodes);
        (1..nodes).for_each(|node| net.join(node - 1, node, [weight; 2]));
        net
    }

    fn join(&mut self, a: usize, b: usize, [forth, back]: [u32; 2]) {
        self.arcs[a].push((b, forth));
        self.arcs[b].push((a, back));
    }

    fn cut(&mut self, a: usize, b: usize) {
        self.arcs[a].retain(|arc| arc.0 != b);
        self.arcs[b].retain(|arc| arc.0 != a);
    }

    fn leaving(&self, node: usize) -> impl Iterator<Item = (usize, u32)> {
        self.expansions.set(self.expansions.get() + 1);
        self.arcs[node].iter().copied()
    }

    /// Makes one random edit, and gives the ends of the moves that it changes.
    fn edit(&mut self, rng: &mut Rng, weights: &[u32], is_even: bool) -> Vec<usize> {
        let node = rng.usize(..self.walls.len());
        let other = (node + rng.usize(..5)) % self.walls.len();
        match rng.u8(..8) {
            0 => {
                self.walls[node] = rng.u8(..3) == 0;
                return self.arcs[node].iter().map(|arc| arc.0).chain([node]).collect();
            }
            1..4 => self.cut(node, other),
            _ => {
                let forth = pick(rng, weights);
                self.join(node, other, [forth, if is_even { forth } else { pick(rng, weights) }]);
            }
        }
        vec![node, other]
    }
}

trait Node: for<'w> Moves<World<'w> = Net> + TwoWay + Copy + 'static {
    fn at(node: usize) -> Self;
    fn node(self) -> usize;
    fn price(weight: u32) -> Self::Cost;
    fn sum(rest: Self::Cost, step: Self::Cost) -> Self::Cost;
}

macro_rules! nodes {
    ($($name:ident($($field:tt)*), $promise:ident, $cost:ty, [$($range:tt)*], $price:expr, $sum:expr;)*) => {$(
        #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[search(world = Net)]
        struct $name($($field)*);

        #[moves(cost_type = $cost, $promise)]
        impl $name {
            #[valid]
            fn is_open(&self, net: &Net) -> bool {
                !net.walls[self.0]
            }

            #[step(cost = $($range)*)]
            fn go(&self, net: &Net) -> impl Iterator<Item = (Self, $cost)> {
                net.leaving(self.0).map(|(to, weight)| (Self(to), Self::price(weight)))
            }
        }

        impl Node for $name {
            fn at(node: usize) -> Self {
                Self(node)
            }

            fn node(self) -> usize {
                self.0
            }

            fn price(weight: u32) -> $cost {
                $price(weight)
            }

            fn sum(rest: $cost, step: $cost) -> $cost {
                $sum(rest, step)
            }
        }
    )*};
}

nodes! {
    Any(#[within(0..world.bound)] usize), two_way, u32, [..], u32::from, Add::add;
    Binary(#[within(0..world.bound)] usize), two_way, u64, [0..=1], u64::from, Add::add;
    Even(#[within(0..world.bound)] usize), reversible, i64, [0..=200], i64::from, Add::add;
    Unbounded(usize), two_way, f64, [..], |it| f64::from(it) / 10.0, Add::add;
    Widest(#[within(0..world.bound)] usize), two_way, Bottleneck<u32>, [..], Bottleneck, Ord::max;
    Keyless(#[within(0..world.bound)] usize), two_way, Lex<u32, u32>, [..],
        |it| Lex(it / 3, it % 3), |rest: Lex<u32, u32>, step| rest.extend(step).unwrap();
}

fn least<C: PartialOrd>(costs: impl Iterator<Item = C>) -> Option<C> {
    costs.reduce(|a, b| if b < a { b } else { a })
}

/// Checks every cost against Bellman-Ford, and that each `next` is a step of a way that arrives.
fn verify<S: Node>(field: &FlowField<S>, net: &Net, goals: &[(S, S::Cost)], max: Option<S::Cost>) {
    let nodes = net.walls.len();
    let own = |node| least(goals.iter().filter(|it| it.0.node() == node).map(|it| it.1));
    let through = |costs: &[Option<S::Cost>], from: usize, &(to, weight): &(usize, u32)| {
        let rest = costs[to].filter(|_| !net.walls[from] && !net.walls[to])?;
        Some(S::sum(rest, S::price(weight)))
    };
    let (mut costs, mut before) = (vec![None; nodes], Vec::new());
    while costs != before {
        before.clone_from(&costs);
        for node in 0..nodes {
            let ways = net.arcs[node].iter().filter_map(|arc| through(&costs, node, arc));
            costs[node] =
                least(ways.chain(own(node))).filter(|&it| max.is_none_or(|max| it <= max));
        }
    }
    let mut listed = vec![None; nodes];
    field.iter().for_each(|(state, cost)| assert!(listed[state.node()].replace(cost).is_none()));
    assert_eq!(listed, costs);
    assert_eq!(field.len(), costs.iter().flatten().count());
    for (node, &cost) in costs.iter().enumerate() {
        assert_eq!(field.cost(&S::at(node)), cost);
        let borne_out = field.next(&S::at(node)).map_or(cost.and(own(node)), |next| {
            let arcs = net.arcs[node].iter().filter(|arc| arc.0 == next.node());
            Some(least(arcs.filter_map(|arc| through(&costs, node, arc))).expect("a move"))
        });
        assert_eq!(borne_out, cost);
        let mut way = std::iter::successors(Some(S::at(node)), |it| field.next(it));
        assert!(way.nth(nodes).is_none(), "it goes round in circles");
    }
}

fn check<S: Node>(weights: &[u32], is_even: bool, own_costs: &[S::Cost]) {
    for mut rng in seeds(40) {
        let (rng, nodes) = (&mut rng, [3, 12, 30, 70]);
        let nodes = pick(rng, &nodes);
        let mut net = Net::new(nodes);
        // Wide bounds keep the tables hashed, and middling ones let them turn flat on the way.
        net.bound = pick(rng, &[nodes, 10_000, 1 << 40]);
        (0..rng.usize(..5 * nodes)).for_each(|_| drop(net.edit(rng, weights, is_even)));
        let goals: Vec<_> = (0..rng.usize(1..4))
            .map(|_| (S::at(rng.usize(..nodes)), pick(rng, own_costs)))
            .collect();
        let max = rng.bool().then(|| S::price(pick(rng, weights) * rng.u32(1..6)));
        let fresh = |net: &Net| {
            let search = Search::with_costs_in(goals.clone(), net);
            let search = if let Some(max) = max { search.max_cost(max) } else { search };
            search.backward().flow_field().unwrap()
        };
        let mut field = fresh(&net);
        for _ in 0..30 {
            verify(&fresh(&net), &net, &goals, max);
            let edits = (0..rng.usize(..=nodes / 3)).flat_map(|_| net.edit(rng, weights, is_even));
            let changed: Vec<_> = edits.chain([usize::MAX]).map(S::at).collect();
            field.repair(&net, changed).unwrap();
            verify(&field, &net, &goals, max);
            if rng.u8(..8) == 0 {
                field = field.clone();
            }
        }
    }
}

#[test]
fn whole_costs_survive_random_edits() {
    check::<Any>(&[0, 1, 2, 7, 100_000], false, &[0, 0, 5, 300]);
    check::<Any>(&[0], false, &[0, 1]);
    check::<Binary>(&[0, 1, 1], false, &[0, 0, 2, 250, 1 << 40]);
    check::<Even>(&[0, 1, 1, 200], true, &[0, 3, -4, 1 << 32]);
}

#[test]
fn floats_and_custom_costs_survive_random_edits() {
    check::<Unbounded>(&[0, 1, 2, 3, 7], false, &[0.0, 0.3, 1e17]);
    check::<Widest>(&[0, 1, 2, 3, 9], false, &[Bottleneck(0), Bottleneck(2)]);
    check::<Keyless>(&[0, 1, 2, 3, 7], false, &[Lex(0, 0), Lex(1, 4)]);
}

/// Declares a unit on a map of terrain costs, where 0 is a wall.
macro_rules! unit {
    ($name:ident, [$($option:tt)*], $($moves:tt)*) => {
        #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[search(world = Grid<u8>)]
        struct $name(#[within(world)] Pos);

        #[moves($($option)*)]
        impl $name {
            #[valid]
            fn is_open(&self, map: &Grid<u8>) -> bool {
                map[self.0] > 0
            }

            $($moves)*
        }
    };
}

/// Edits random maps, and compares the repaired field of `$two_way` with the derived reversal.
macro_rules! on_maps {
    ($test:ident, $cost:ty, $($moves:tt)*) => {
        #[test]
        fn $test() {
            unit!(Promised, [cost_type = $cost, two_way], $($moves)*);
            unit!(Derived, [cost_type = $cost], $($moves)*);
            for mut rng in seeds(6) {
                let side = pick(&mut rng, &[6_u8, 20, 50]);
                let mut map = Grid::from_fn(side.into(), side.into(), |_| rng.u8(..4));
                let cell = |rng: &mut Rng| Pos::new(rng.u8(..side).into(), rng.u8(..side).into());
                let goals = [cell(&mut rng), cell(&mut rng)];
                let search = |map| Search::new_in(goals.map(Promised), map).backward();
                let first = map.clone();
                let mut field = search(&first).flow_field().unwrap();
                for frame in 0..15 {
                    let edits = [cell(&mut rng), cell(&mut rng), goals[frame % 2]];
                    for at in edits {
                        map[at] = rng.u8(..4);
                    }
                    let around = edits.iter().flat_map(|&at| Offset::AROUND.map(|by| at + by));
                    field.repair(&map, around.chain(edits).map(Promised)).unwrap();

                    let derived = Search::new_in(goals.map(Derived), &map).backward().distances();
                    let fresh = Search::new_in(goals.map(Promised), &map).backward().distances();
                    let costs: HashMap<_, _> = derived.unwrap().iter().map(|it| (it.0.0, it.1)).collect();
                    assert_eq!(costs, field.iter().map(|it| (it.0.0, it.1)).collect());
                    assert_eq!(costs, fresh.unwrap().iter().map(|it| (it.0.0, it.1)).collect());
                    for (state, cost) in field.iter() {
                        let Some(next) = field.next(&state) else {
                            assert!(goals.contains(&state.0));
                            continue;
                        };
                        let step = state.neighbors_in(&map).find(|it| it.state == next).unwrap();
                        assert_eq!(Some(costs[&next.0] + step.cost), Some(cost));
                    }
                }
            }
        }
    };
}

on_maps! {
    steps_of_one_cost_match_the_derived_reversal, u32,
    #[step(cost = 1)]
    fn walk(#[each(Direction::ALL)] toward: Direction) -> Direction { toward }
}

on_maps! {
    terrain_and_corners_match_the_derived_reversal, f64,
    #[step(cost = 1..=3)]
    fn walk(&self, map: &Grid<u8>, #[each(Direction::ALL)] toward: Direction) -> Option<(Self, u8)> {
        Some((Self(self.0 + toward), *map.get(self.0 + toward)?))
    }

    #[step(cost = SQRT_2, cut_corners = false)]
    fn slant(#[each(Offset::DIAGONAL)] by: Offset) -> Offset { by }
}

fn field_to_0<S: Node>(net: &Net) -> Result<FlowField<S>, SearchError> {
    S::at(0).search_in(net).backward().flow_field()
}

/// Checks that a repair gives this error, and leaves a field that answers nothing.
fn assert_ruined<S: Node>(mut field: FlowField<S>, net: &Net, changed: &[usize], error: &str) {
    assert_eq!(brief(field.repair(net, changed.iter().copied().map(S::at))), fails(error));
    assert!(field.is_empty() && field.iter().next().is_none());
    assert!((0..3).map(S::at).all(|it| field.cost(&it).is_none() && field.next(&it).is_none()));
    assert_eq!(brief(field.repair(net, [])), fails("InvalidArgument"));
}

#[test]
fn a_false_promise_is_noticed() {
    let mut net = Net::line(3, 1);
    let (field, even) = (field_to_0::<Any>(&net).unwrap(), field_to_0::<Even>(&net).unwrap());
    net.arcs[0].push((2, 1));
    let error = field_to_0::<Any>(&net).unwrap_err();
    assert!(matches!(error, SearchError::NotReversible { name: "go", .. }));
    assert!(error.to_string().contains("`two_way`"));
    assert_ruined(field.clone(), &net, &[0, 2], "NotReversible");
    assert_ruined(even, &net, &[0, 2], "NotReversible");

    // No move enters a start on a wall, so none needs to lead back to it.
    net.walls[0] = true;
    assert_eq!(field_to_0::<Any>(&net).unwrap().len(), 1);

    let mut net = Net::line(3, 1);
    net.arcs[2].push((0, 1));
    assert_eq!(brief(field_to_0::<Any>(&net)).err(), Some("NotReversible".into()));
    assert_ruined(field.clone(), &net, &[0, 2], "NotReversible");

    let mut net = Net::line(3, 1);
    net.arcs[1].retain(|arc| arc.0 != 2);
    assert_ruined(field, &net, &[1, 2], "NotReversible");
}

#[test]
fn a_region_is_cut_off_and_comes_back() {
    let mut net = Net::line(6, 2);
    let mut field = field_to_0::<Any>(&net).unwrap();
    for (is_shut, last, len) in [(true, None, 3), (false, Some(10), 6)] {
        net.walls[3] = is_shut;
        field.repair(&net, [2, 3, 4].map(Any)).unwrap();
        assert_eq!((field.cost(&Any(5)), field.len()), (last, len));
        assert_eq!(field.next(&Any(5)), last.map(|_| Any(4)));
    }
}

#[test]
fn other_bounds_and_overflow_are_errors() {
    let mut net = Net::line(3, 1);
    let field = field_to_0::<Any>(&net).unwrap();
    assert_ruined(field.clone(), &Net::line(4, 1), &[], "InvalidArgument");
    net.cut(1, 2);
    net.join(1, 2, [u32::MAX; 2]);
    assert_eq!(brief(field_to_0::<Any>(&net)).err(), Some("CostOverflow".into()));
    assert_ruined(field, &net, &[1, 2], "CostOverflow");
}

#[test]
fn the_limits_stay() {
    let mut net = Net::line(5000, 1);
    net.walls[10] = true;
    let search = || Unbounded(0).search_in(&net);
    let searches =
        [search().max_states(5000), search().max_states(4999), search().max_memory(50_000)];
    let [mut enough, few, small] = searches.map(|it| it.backward().flow_field().unwrap());
    net.walls[10] = false;
    enough.repair(&net, [9, 10, 11].map(Unbounded)).unwrap();
    assert_eq!(enough.len(), 5000);
    assert_ruined(few, &net, &[9, 10, 11], "StateLimit");
    assert_ruined(small, &net, &[9, 10, 11], "MemoryLimit");
}

#[test]
fn a_field_that_wanders_keeps_its_size() {
    let mut net = Net::new(20_000);
    let search = Unbounded(0).search_in(&net).max_states(2).max_memory(20_000);
    let mut field = search.backward().flow_field().unwrap();
    for node in 1..20_000 {
        net.cut(0, node - 1);
        net.join(0, node, [1, 1]);
        field.repair(&net, [0, node - 1, node].map(Unbounded)).unwrap();
    }
    assert_eq!((field.len(), field.next(&Unbounded(19_999))), (2, Some(Unbounded(0))));
}

#[test]
fn work_follows_the_states_that_are_reached_or_change() {
    let mut net = Net::line(10_000, 1);
    let near = Any(0).search_in(&net).max_cost(10).backward().flow_field().unwrap();
    assert!(near.len() == 11 && net.expansions.get() < 50);

    let mut field = field_to_0::<Any>(&net).unwrap();
    net.expansions.set(0);
    net.walls[9990] = true;
    field.repair(&net, [5, 9989, 9990, 9991].map(Any)).unwrap();
    assert!(field.len() == 9990 && net.expansions.get() < 50);
}

#[test]
fn a_hub_is_not_expanded_for_each_neighbour() {
    let mut net = Net::new(1000);
    (1..1000).for_each(|leaf| net.join(0, leaf, [leaf.try_into().unwrap(), 1]));
    let goals = [(Any(999), 0), (Any(700), 0)];
    let field = Search::with_costs_in(goals, &net).backward().flow_field().unwrap();
    assert!(net.expansions.get() < 2100);
    verify(&field, &net, &goals, None);
}
