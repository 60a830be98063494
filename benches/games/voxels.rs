//! 60 drones fly among the towers of 96×96×32 voxels, by A* in 26 directions with `f32` costs.

use std::hint::black_box;

use ordered_float::OrderedFloat;
use search_benches::input::Rng;
use search_benches::{Times, against_pathfinding};
use search_core::prelude::*;

const SIDE: i32 = 96;
const HEIGHT: i32 = 32;

struct City {
    solid: Vec<bool>,
    steps: Vec<([i32; 3], f32)>,
}

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = City)]
struct Drone {
    #[within(0..SIDE)]
    x: i32,
    #[within(0..SIDE)]
    y: i32,
    #[within(0..HEIGHT)]
    z: i32,
}

#[moves(cost_type = f32)]
impl Drone {
    #[step(cost = 1.0..)]
    fn fly(self, city: &City) -> impl Iterator<Item = (Self, f32)> {
        city.steps.iter().filter_map(move |&([x, y, z], length)| {
            let to = Self { x: self.x + x, y: self.y + y, z: self.z + z };
            to.is_in_air(city).then_some((to, length))
        })
    }

    fn is_in_air(self, city: &City) -> bool {
        let Self { x, y, z } = self;
        (0..SIDE).contains(&x)
            && (0..SIDE).contains(&y)
            && (0..HEIGHT).contains(&z)
            && !city.solid[((x * SIDE + y) * HEIGHT + z) as usize]
    }

    fn distance(self, to: Self) -> f32 {
        length([self.x - to.x, self.y - to.y, self.z - to.z])
    }
}

fn length([x, y, z]: [i32; 3]) -> f32 {
    ((x * x + y * y + z * z) as f32).sqrt()
}

fn declared(city: &City, &(from, to): &(Drone, Drone)) -> f32 {
    let query = from.search_in(city).to(to).heuristic(|it| it.distance(to));
    black_box(query.path().unwrap().unwrap()).cost()
}

fn theirs(city: &City, &(from, to): &(Drone, Drone)) -> f32 {
    let steps = |it: &Drone| it.fly(city).map(|(next, cost)| (next, OrderedFloat(cost)));
    let estimate = |it: &Drone| OrderedFloat(it.distance(to));
    let path = pathfinding::prelude::astar(&from, steps, estimate, |&it| it == to);
    black_box(path.unwrap()).1.into_inner()
}

fn city(rng: &mut Rng) -> City {
    let towers = Grid::from_fn(12, 12, |_| rng.below(HEIGHT as usize) as i32);
    let solid = (0..SIDE * SIDE * HEIGHT).map(|i| {
        let (x, y, z) = (i / HEIGHT / SIDE, i / HEIGHT % SIDE, i % HEIGHT);
        x % 8 >= 2 && y % 8 >= 2 && z < towers[Pos::new(x / 8, y / 8)]
    });
    let offsets = (0..27).map(|i| [i / 9 - 1, i / 3 % 3 - 1, i % 3 - 1]).filter(|&by| by != [0; 3]);
    // Lengths are whole 1024ths, so that every sum is exact.
    let steps = offsets.map(|by| (by, (length(by) * 1024.0).ceil() / 1024.0));
    City { solid: solid.collect(), steps: steps.collect() }
}

pub fn run() -> Times {
    let rng = &mut Rng(61);
    let city = city(rng);
    let mut drone = || loop {
        let [x, y, z] = [SIDE, SIDE, HEIGHT].map(|limit| rng.below(limit as usize) as i32);
        let drone = Drone { x, y, z };
        if drone.is_in_air(&city) {
            break drone;
        }
    };
    let trips: Vec<_> = (0..60).map(|_| (drone(), drone())).collect();
    against_pathfinding::<Vec<_>>(
        || trips.iter().map(|trip| declared(&city, trip)).collect(),
        || trips.iter().map(|trip| theirs(&city, trip)).collect(),
    )
}
