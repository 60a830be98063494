//! An additive pattern database of five tiles of the 15-puzzle, under `Distinct` and under a range.

use search_benches::{Contender, Times, race};
use search_core::prelude::*;
use search_core::{Distances, Distinct};

/// The cell of the blank, and then those of the tiles.
type Cells = [u8; 6];

const SOLVED: Cells = [0, 1, 2, 3, 4, 5];

/// Moving the blank is free unless it displaces one of the tiles.
#[inline(always)]
fn slides(cells: Cells) -> impl Iterator<Item = (Cells, u32)> {
    let blank = cells[0];
    let sides = [(blank > 3, -4), (blank < 12, 4), (blank & 3 > 0, -1), (blank & 3 < 3, 1)];
    sides.into_iter().filter(|side| side.0).map(move |(_, offset)| {
        let to = blank.wrapping_add_signed(offset);
        let mut next = cells.map(|cell| if cell == to { blank } else { cell });
        let cost = u32::from(next != cells);
        next[0] = to;
        (next, cost)
    })
}

macro_rules! pattern {
    ($name:ident, $bounds:expr) => {
        #[derive(SearchSpace, Clone, Copy, PartialEq, Eq, Hash)]
        struct $name(#[within($bounds)] Cells);

        #[moves(cost_type = u32)]
        impl $name {
            #[step(cost = 0..=1)]
            fn slide(self) -> impl Iterator<Item = (Self, u32)> {
                slides(self.0).map(|(next, cost)| (Self(next), cost))
            }
        }
    };
}
pattern!(Ranked, Distinct(0..16));
pattern!(Ranged, 0..16);

/// The count of the entries and their sum.
fn summary<S: Moves<Cost = u32>>(table: Distances<S>) -> (usize, u64) {
    (table.len(), table.iter().map(|(_, cost)| u64::from(cost)).sum())
}

pub fn run() -> Times {
    race(
        &[Contender::new("declared", || Ranked(SOLVED).search().distances().unwrap(), summary)],
        &[Contender::new("0..16", || Ranged(SOLVED).search().distances().unwrap(), summary)],
    )
}
