//! 1,500 corridors through a navigation mesh of about 20,000 triangles, by A* with `f32` costs.

use std::hint::black_box;

use search_benches::input::Rng;
use search_benches::{Times, against_pathfinding};
use search_core::{Cache, prelude::*};

const SIDE: usize = 110;

struct Triangle {
    centre: [f32; 2],
    links: Vec<(u32, f32)>,
}

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = [Triangle])]
struct Agent(#[within(0..world.len() as u32)] u32);

#[moves(cost_type = f32)]
impl Agent {
    #[step(cost = 0.0..)]
    fn cross(self, mesh: &[Triangle]) -> impl Iterator<Item = (Self, f32)> {
        mesh[self.0 as usize].links.iter().map(|&(to, length)| (Self(to), length))
    }

    fn distance(self, to: Self, mesh: &[Triangle]) -> f32 {
        let ([x, y], [u, v]) = (mesh[self.0 as usize].centre, mesh[to.0 as usize].centre);
        ((x - u) * (x - u) + (y - v) * (y - v)).sqrt()
    }
}

/// An ordered float for `pathfinding`. Floats that are not negative order as their bits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Real(u32);

impl std::ops::Add for Real {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self((f32::from_bits(self.0) + f32::from_bits(other.0)).to_bits())
    }
}

impl pathfinding::num_traits::Zero for Real {
    fn zero() -> Self {
        Self(0)
    }
    fn is_zero(&self) -> bool {
        self.0 == 0
    }
}

type Input = (Vec<Triangle>, Vec<(Agent, Agent)>);

fn declared((mesh, trips): &Input) -> u64 {
    let mut cache = Cache::new();
    trips
        .iter()
        .filter_map(|&(from, to)| {
            let query = from.search_in(mesh.as_slice()).reusing(&mut cache).to(to);
            let path = query.heuristic(|it| it.distance(to, mesh)).path().unwrap()?;
            Some((black_box(path).cost() * 64.0) as u64)
        })
        .sum()
}

fn theirs((mesh, trips): &Input) -> u64 {
    trips
        .iter()
        .filter_map(|&(from, to)| {
            let next = |it: &Agent| it.cross(mesh).map(|(to, length)| (to, Real(length.to_bits())));
            let path = pathfinding::prelude::astar(
                &from,
                next,
                |it| Real(it.distance(to, mesh).to_bits()),
                |&it| it == to,
            )?;
            Some((f32::from_bits(black_box(path).1.0) * 64.0) as u64)
        })
        .sum()
}

pub fn run() -> Times {
    let rng = &mut Rng(15);
    let solid: Vec<_> = (0..SIDE * SIDE).map(|_| rng.below(100) < 15).collect();
    // Square `s` is cut into triangles `2s`, at its top left, and `2s + 1`.
    let mut mesh: Vec<_> = (0..2 * SIDE * SIDE)
        .map(|i| {
            let centre = [i / 2 % SIDE, i / 2 / SIDE]
                .map(|at| 3.0 * at as f32 + (i % 2) as f32 + rng.below(80) as f32 / 100.0);
            Triangle { centre, links: vec![] }
        })
        .collect();
    for square in (0..SIDE * SIDE).filter(|&square| !solid[square]) {
        let others =
            [Some(square), (square % SIDE + 1 < SIDE).then_some(square + 1), Some(square + SIDE)];
        for other in others.into_iter().flatten().filter(|&other| solid.get(other) == Some(&false))
        {
            let (a, b) = (2 * square as u32 + 1, 2 * other as u32);
            // Lengths are whole 64ths, so that every sum is exact.
            let length = (Agent(a).distance(Agent(b), &mesh) * 64.0).ceil() / 64.0;
            mesh[a as usize].links.push((b, length));
            mesh[b as usize].links.push((a, length));
        }
    }
    let mut open = || loop {
        let at = rng.below(mesh.len());
        if mesh[at].links.len() == 3 {
            break Agent(at as u32);
        }
    };
    let trips = std::iter::repeat_with(|| (open(), open()));
    let trips: Vec<_> =
        trips.filter(|&(from, to)| from.distance(to, &mesh) < 70.0).take(1500).collect();
    let input = (mesh, trips);
    against_pathfinding(|| declared(&input), || theirs(&input))
}
