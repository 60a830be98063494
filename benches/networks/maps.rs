//! Random trips on maps with eight directions, where no step may cut a corner.

use std::f64::consts::SQRT_2;
use std::hint::black_box;

use ordered_float::OrderedFloat;
use search_benches::input::Rng;
use search_core::prelude::*;

use crate::{asked, prepared};

/// Whether each cell is open.
type Map = Grid<bool>;

#[derive(SearchSpace, Clone, Copy, PartialEq, Eq, Hash)]
#[search(world = Map)]
struct Unit(#[within(world)] Pos);

#[moves(cost_type = f64)]
impl Unit {
    #[step(cost = 1.0..=SQRT_2)]
    fn walk(self, map: &Map, #[each(Offset::AROUND)] by: Offset) -> Option<(Self, f64)> {
        let is_open = |rows, cols| map.get(self.0 + Offset::new(rows, cols)) == Some(&true);
        let length = if by.rows == 0 || by.cols == 0 { 1.0 } else { SQRT_2 };
        let is_clear = is_open(by.rows, by.cols) && is_open(by.rows, 0) && is_open(0, by.cols);
        is_clear.then_some((Self(self.0 + by), length))
    }
}

/// 256×256 cells, with 250 houses of up to 14 cells a side.
pub fn blocks() -> Map {
    let (rng, mut map) = (&mut Rng(83), Grid::from_fn(256, 256, |_| true));
    for _ in 0..250 {
        let [row, col, height, width] = [242, 242, 11, 11].map(|limit| rng.below(limit) as i32);
        for (rows, cols) in
            (0..height + 4).flat_map(|it| (0..width + 4).map(move |cols| (it, cols)))
        {
            map[Pos::new(row + rows, col + cols)] = false;
        }
    }
    map
}

/// 512×512 cells, of which a quarter are blocked at random.
pub fn rubble() -> Map {
    let rng = &mut Rng(84);
    Grid::from_fn(512, 512, |_| rng.below(4) > 0)
}

/// 512×512 cells in rooms of 16, with about one door in each wall.
pub fn rooms() -> Map {
    let rng = &mut Rng(85);
    Grid::from_fn(512, 512, |at| (at.row % 16 > 0 && at.col % 16 > 0) || rng.below(12) == 0)
}

/// 256×256 open cells, which contract worst.
pub fn open_field() -> Map {
    Grid::from_fn(256, 256, |_| true)
}

/// A Moving AI map.
pub fn parse(text: &str) -> Map {
    let rows: Vec<_> = text.lines().skip(4).collect();
    Grid::parse(&rows.join("\n")).unwrap().map(|cell| b".GS".contains(cell))
}

pub fn compare(name: &str, map: &Map) {
    let units: Vec<_> = map.positions().filter(|&at| map[at]).map(Unit).collect();
    let (network, time, bytes) = prepared(|| Search::new_in(units.clone(), map).prepare().unwrap());
    let (mut router, rng) = (network.router(), &mut Rng(86));

    // A trip without a path would flatter the network, since A* has to exhaust the map for it.
    let trips = std::iter::repeat_with(|| [(); 2].map(|()| units[rng.below(units.len())]));
    let trips = trips.filter(|[a, b]| router.cost(a, b).unwrap().is_some());
    let trips: Vec<_> = trips.take(5000).collect();
    let (costs, query) = asked(&trips, |[a, b]| black_box(router.route(a, b)).unwrap().unwrap().0);

    let steps = |&at: &Unit| {
        let steps = Offset::AROUND.into_iter().filter_map(move |by| at.walk(map, by));
        steps.map(|(to, length)| (to, OrderedFloat(length)))
    };
    let (their_costs, their_query) = asked(&trips[..200], |&[a, b]| {
        let estimate = |at: &Unit| OrderedFloat(at.0.octile(b.0));
        black_box(pathfinding::prelude::astar(&a, steps, estimate, |&at| at == b)).unwrap().1.0
    });
    assert!(costs.iter().zip(their_costs).all(|(ours, theirs)| (ours - theirs).abs() < 1e-9));

    let plain = |&[a, b]: &[Unit; 2]| {
        a.search_in(map).to(b).heuristic(|at| at.0.octile(b.0)).path().unwrap().is_some()
    };
    println!(
        "{name}: {} states\n  route {query:.1} us, {:.0}x pathfinding, {:.1}x a plain A*\n  \
         preparing {time:.2?}\n  {} bytes a state",
        network.len(),
        their_query / query,
        asked(&trips[..200], plain).1 / query,
        bytes / network.len(),
    );
}
