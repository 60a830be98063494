//! Cooperative A* in space and time: 600 carts in a 64x64 depot each avoid those planned before.
//! The bookings are made once, so that neither side's choice among equal paths changes the problem.

use std::hint::black_box;

use search_benches::input::Rng;
use search_benches::{Times, against_pathfinding};
use search_core::{Cache, prelude::*};

const SIDE: usize = 64;
const TICKS: u16 = 256;
const MOVES: [(i32, i32); 5] = [(-1, 0), (0, 1), (1, 0), (0, -1), (0, 0)];

/// `booked[tick][at]` is the cart that is there then, or `u16::MAX`.
struct Depot {
    shelves: Grid<bool>,
    booked: Vec<Grid<u16>>,
}

struct View<'a> {
    depot: &'a Depot,
    me: u16,
}

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = View<'_>)]
struct Cart {
    #[within(world.depot.shelves)]
    at: Pos,
    #[within(0..TICKS)]
    tick: u16,
}

#[moves(cost_type = u32)]
impl Cart {
    #[step(cost = 1)]
    fn roll(self, view: &View<'_>, #[each(MOVES)] by: (i32, i32)) -> Option<Self> {
        let to = Self { at: self.at + Offset::new(by.0, by.1), tick: self.tick + 1 };
        let (now, then) =
            (&view.depot.booked[self.tick as usize], view.depot.booked.get(to.tick as usize)?);
        let blocked = *view.depot.shelves.get(to.at)? || then[to.at] < view.me;
        let head_on = now[to.at] < view.me && now[to.at] == then[self.at];
        (!blocked && !head_on).then_some(to)
    }

    fn estimate(self, goal: Pos) -> u32 {
        self.at.row.abs_diff(goal.row) + self.at.col.abs_diff(goal.col)
    }
}

fn plan(view: &View<'_>, from: Cart, goal: Pos) -> Option<(Vec<Cart>, u32)> {
    let next =
        |&cart: &Cart| MOVES.into_iter().filter_map(move |by| Some((cart.roll(view, by)?, 1)));
    pathfinding::prelude::astar(&from, next, |cart| cart.estimate(goal), |cart| cart.at == goal)
}

type Input = (Depot, Vec<(Cart, Pos)>);

fn declared((depot, orders): &Input) -> u64 {
    let mut cache = Cache::new();
    (0..)
        .zip(orders)
        .filter_map(|(me, &(from, goal))| {
            let view = View { depot, me };
            let query = from.search_in(&view).reusing(&mut cache).until(|cart| cart.at == goal);
            let path = query.heuristic(|cart| cart.estimate(goal)).path().unwrap()?;
            Some(u64::from(black_box(path).cost()))
        })
        .sum()
}

fn theirs((depot, orders): &Input) -> u64 {
    (0..)
        .zip(orders)
        .filter_map(|(me, &(from, goal))| {
            Some(u64::from(black_box(plan(&View { depot, me }, from, goal)?).1))
        })
        .sum()
}

pub fn run() -> Times {
    let rng = &mut Rng(14);
    let shelves = Grid::from_fn(SIDE, SIDE, |at| at.row % 4 >= 2 && at.col % 12 >= 2);
    let mut aisle = || loop {
        let at = Pos::new(rng.below(SIDE) as i32, rng.below(SIDE) as i32);
        if !shelves[at] {
            break at;
        }
    };
    let orders: Vec<_> = (0..600).map(|i| (Cart { at: aisle(), tick: i / 6 }, aisle())).collect();
    let mut depot =
        Depot { shelves, booked: vec![Grid::from_fn(SIDE, SIDE, |_| u16::MAX); TICKS as usize] };
    for (me, &(from, goal)) in (0..).zip(&orders) {
        for cart in plan(&View { depot: &depot, me }, from, goal).map_or(vec![], |path| path.0) {
            let slot = &mut depot.booked[cart.tick as usize][cart.at];
            *slot = me.min(*slot);
        }
    }
    let input = (depot, orders);
    against_pathfinding(|| declared(&input), || theirs(&input))
}
