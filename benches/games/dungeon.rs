//! A 256x256 map of rooms.

use search_benches::input::Rng;
use search_core::prelude::*;

pub const SIDE: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub enum Tile {
    Floor,
    Mud,
    Water,
    Wall,
    Door { open: bool },
}

#[derive(Clone, Copy)]
pub struct Abilities {
    pub swims: bool,
    pub opens_doors: bool,
}

impl Abilities {
    /// What entering `at` multiplies a step's length by.
    pub fn toll(self, map: &Grid<Tile>, at: Pos) -> Option<u32> {
        match map.get(at)? {
            Tile::Floor | Tile::Door { open: true } => Some(1),
            Tile::Mud => Some(3),
            Tile::Water => self.swims.then_some(2),
            Tile::Door { open: false } => self.opens_doors.then_some(4),
            Tile::Wall => None,
        }
    }

    /// One of eight steps, without cutting a corner.
    pub fn step(self, map: &Grid<Tile>, from: Pos, by: Offset) -> Option<(Pos, u32)> {
        let to = from + by;
        let toll = self.toll(map, to)?;
        if by.rows == 0 || by.cols == 0 {
            return Some((to, 10 * toll));
        }
        self.toll(map, Pos::new(from.row, to.col))?;
        self.toll(map, Pos::new(to.row, from.col))?;
        Some((to, 14 * toll))
    }
}

pub fn generate(rng: &mut Rng) -> Grid<Tile> {
    Grid::from_fn(SIDE, SIDE, |at| match (at.row % 16, at.col % 16) {
        (0, 8) | (8, 0) => Tile::Door { open: true },
        (0, _) | (_, 0) => Tile::Wall,
        (8, _) | (_, 8) => Tile::Floor,
        _ => match rng.below(100) {
            0..6 => Tile::Wall,
            6..11 => Tile::Water,
            11..25 => Tile::Mud,
            _ => Tile::Floor,
        },
    })
}

pub fn floor_near(map: &Grid<Tile>, rng: &mut Rng, centre: Pos, radius: i32) -> Pos {
    loop {
        let mut shift = || rng.below(2 * radius as usize + 1) as i32 - radius;
        let at = centre + Offset::new(shift(), shift());
        if map.get(at) == Some(&Tile::Floor) {
            return at;
        }
    }
}
