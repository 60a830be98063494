//! Random trips on maps with eight directions, where no step may cut a corner.

use std::f64::consts::SQRT_2;
use std::hint::black_box;

use search_benches::input::Rng;
use search_benches::maps::{Jumper, Map, step_length, their_path};
use search_core::prelude::*;

use crate::{asked, prepared};

#[derive(SearchSpace, Clone, Copy, PartialEq, Eq, Hash)]
#[search(world = Map)]
struct Unit(#[within(world)] Pos);

#[moves(cost_type = f64)]
impl Unit {
    #[step(cost = 1.0..=SQRT_2)]
    fn walk(self, map: &Map, #[each(Offset::AROUND)] by: Offset) -> Option<(Self, f64)> {
        Some((Self(self.0 + by), step_length(map, self.0, by)?))
    }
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

    let theirs = |&[a, b]: &[Unit; 2]| black_box(their_path(map, a.0, b.0)).unwrap().1;
    let (their_costs, their_query) = asked(&trips[..200], theirs);
    assert!(costs.iter().zip(their_costs).all(|(ours, theirs)| (ours - theirs).abs() < 1e-9));

    let plain = |&[a, b]: &[Unit; 2]| {
        a.search_in(map).to(b).heuristic(|at| at.0.octile(b.0)).path().unwrap().is_some()
    };
    let jumping = |&[a, b]: &[Unit; 2]| Jumper(a.0).search_in(map).to(Jumper(b.0)).path().is_ok();
    println!(
        "{name}: {} states\n  route {query:.1} us, {:.0}x pathfinding, {:.1}x a plain A*, \
         {:.1}x jump points\n  \
         preparing {time:.2?}\n  {} bytes a state",
        network.len(),
        their_query / query,
        asked(&trips[..200], plain).1 / query,
        asked(&trips[..200], jumping).1 / query,
        bytes / network.len(),
    );
}
