//! Maps with eight directions, where no step may cut a corner.

use std::f64::consts::SQRT_2;

use ordered_float::OrderedFloat;
use search_core::prelude::*;

use crate::input::Rng;

/// Whether each cell is open.
pub type Map = Grid<bool>;

/// A unit whose moves are shifts, so that it gets jump points.
#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Map)]
pub struct Jumper(#[within(world)] pub Pos);

#[moves(cost_type = f64, reversible)]
impl Jumper {
    #[valid]
    #[inline]
    fn on_floor(&self, map: &Map) -> bool {
        map[self.0]
    }

    #[step(cost = 1)]
    fn walk(#[each(Direction::ALL)] toward: Direction) -> Direction {
        toward
    }

    #[step(cost = SQRT_2, cut_corners = false)]
    fn slant(#[each(Offset::DIAGONAL)] by: Offset) -> Offset {
        by
    }
}

/// The length of a step, if it can be made.
#[inline]
#[must_use]
pub fn step_length(map: &Map, at: Pos, by: Offset) -> Option<f64> {
    let is_open = |rows, cols| map.get(at + Offset::new(rows, cols)) == Some(&true);
    let length = if by.rows == 0 || by.cols == 0 { 1.0 } else { SQRT_2 };
    (is_open(by.rows, by.cols) && is_open(by.rows, 0) && is_open(0, by.cols)).then_some(length)
}

/// The path that `pathfinding`'s A* finds, and its length.
#[must_use]
pub fn their_path(map: &Map, from: Pos, to: Pos) -> Option<(Vec<Pos>, f64)> {
    let steps = |&at: &Pos| {
        let step = move |by| Some((at + by, OrderedFloat(step_length(map, at, by)?)));
        Offset::AROUND.into_iter().filter_map(step)
    };
    let estimate = |at: &Pos| OrderedFloat(at.octile(to));
    let (path, length) = pathfinding::prelude::astar(&from, steps, estimate, |&at| at == to)?;
    Some((path, length.0))
}

/// 256×256 cells, with 250 houses of up to 14 cells a side.
#[must_use]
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
#[must_use]
pub fn rubble() -> Map {
    let rng = &mut Rng(84);
    Grid::from_fn(512, 512, |_| rng.below(4) > 0)
}

/// 512×512 cells in rooms of 16, with about one door in each wall.
#[must_use]
pub fn rooms() -> Map {
    let rng = &mut Rng(85);
    Grid::from_fn(512, 512, |at| (at.row % 16 > 0 && at.col % 16 > 0) || rng.below(12) == 0)
}

/// 256×256 open cells, which contract worst.
#[must_use]
pub fn open_field() -> Map {
    Grid::from_fn(256, 256, |_| true)
}

/// A Moving AI map.
#[must_use]
pub fn parse(text: &str) -> Map {
    let rows: Vec<_> = text.lines().skip(4).collect();
    Grid::parse(&rows.join("\n")).unwrap().map(|cell| b".GS".contains(cell))
}
