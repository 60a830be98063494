//! Seeded random graphs and mazes, and the sliding puzzle.

use search_core::prelude::*;

/// For each node, the heads and weights of its arcs.
pub type Arcs = Vec<Vec<(usize, u64)>>;

/// For each node, its neighbours.
pub type Links = Vec<Vec<usize>>;

/// The four steps on a grid, for `wrapping_add`.
pub const SIDES: [(usize, usize); 4] = [(!0, 0), (0, 1), (1, 0), (0, !0)];

/// The `SplitMix64` generator. It is written out so that no update of a crate changes an input.
pub struct Rng(pub u64);

impl Rng {
    /// A number in `0..limit`.
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((z ^ (z >> 31)) % limit as u64) as usize
    }
}

/// `m` random edges, of which the first `n - 1` reach every node from node 0.
pub fn edges(rng: &mut Rng, n: usize, m: usize) -> Vec<(usize, usize)> {
    let mut edge = |i| if i < n { (rng.below(i), i) } else { (rng.below(n), rng.below(n)) };
    (1..=m).map(&mut edge).collect()
}

/// Random arcs of 1 to `heaviest`, laid out as in [`edges`].
pub fn arcs(rng: &mut Rng, n: usize, m: usize, heaviest: usize) -> Arcs {
    let mut arcs = vec![vec![]; n];
    for (from, to) in edges(rng, n, m) {
        arcs[from].push((to, 1 + rng.below(heaviest) as u64));
    }
    arcs
}

/// Adds a chain of 50 heavy arcs, so that the last node is the farthest.
pub fn with_tail(mut arcs: Arcs, weight: u64) -> Arcs {
    for _ in 0..50 {
        let next = arcs.len();
        arcs[next - 1].push((next, weight));
        arcs.push(vec![]);
    }
    arcs
}

/// A square of `.` and `#`, with the first and the last corner kept open.
pub fn maze(rng: &mut Rng, n: usize, percent_walls: usize) -> Vec<u8> {
    let corner = |i: usize| (i / n).max(i % n) < 6 || (i / n).min(i % n) >= n - 6;
    let cell = |i| if rng.below(100) < percent_walls && !corner(i) { b'#' } else { b'.' };
    (0..n * n).map(cell).collect()
}

/// The square of side `n` that `cells` holds row by row.
pub fn grid<T: Copy>(cells: &[T], n: usize) -> Grid<T> {
    Grid::from_fn(n, n, |at| cells[at.row as usize * n + at.col as usize])
}

/// A connected undirected graph of `n` nodes and `m` edges.
pub fn links(rng: &mut Rng, n: usize, m: usize) -> Links {
    let mut links = vec![vec![]; n];
    for (a, b) in edges(rng, n, m) {
        links[a].push(b);
        links[b].push(a);
    }
    links
}

/// The same with weights of 1 to `heaviest`.
pub fn roads(rng: &mut Rng, n: usize, m: usize, heaviest: usize) -> Arcs {
    let mut roads = vec![vec![]; n];
    for (a, b) in edges(rng, n, m) {
        let weight = 1 + rng.below(heaviest) as u64;
        roads[a].push((b, weight));
        roads[b].push((a, weight));
    }
    roads
}

/// The boards one slide away, on a board `WIDTH` wide whose blank is 0.
#[inline]
pub fn slides<const WIDTH: usize, const N: usize>(tiles: [u8; N]) -> impl Iterator<Item = [u8; N]> {
    let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
    let beside = [
        blank.checked_sub(WIDTH),
        (!blank.is_multiple_of(WIDTH)).then(|| blank - 1),
        (blank % WIDTH < WIDTH - 1).then_some(blank + 1),
        (blank + WIDTH < N).then_some(blank + WIDTH),
    ];
    beside.into_iter().flatten().map(move |tile| {
        let mut next = tiles;
        next.swap(blank, tile);
        next
    })
}
