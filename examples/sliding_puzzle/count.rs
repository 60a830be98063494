//! Counts the states at each depth.

use search_core::prelude::*;

use crate::common::{Output, Result, progress, quoted};
use crate::frame::{Frame, limits};

/// The next size, 14 cells, has 44 billion states.
const MAX_COUNTED_CELLS: u8 = 12;

/// A board whose states can be numbered, for counting. A smaller frame leaves the first cells out,
/// so that its numbers are the lowest ones. The blank is the least tile within the frame.
#[derive(SearchSpace, Clone, Copy, PartialEq, Eq, Hash)]
#[search(world = Frame)]
struct Counted(#[within(Permutations)] [u8; MAX_COUNTED_CELLS as usize]);

#[moves]
impl Counted {
    #[step(cost = 1)]
    fn slide(self, frame: &Frame) -> impl Iterator<Item = Self> {
        let first = MAX_COUNTED_CELLS - frame.cells();
        let blank = (0..)
            .zip(self.0)
            .fold(0, |blank, (cell, tile)| if tile == first { cell } else { blank });
        Direction::ALL.into_iter().filter_map(move |toward| {
            let mut tiles = self.0;
            tiles.swap(blank.into(), (first + frame.beside(blank - first, toward)?).into());
            Some(Self(tiles))
        })
    }
}

pub fn count(size: &str, threads: Option<&str>, output: &mut Output) -> Result {
    let sides = size.split_once(['x', 'X', '×']);
    let frame =
        sides.and_then(|(h, w)| Frame::new(h.parse().ok()?, w.parse().ok()?, MAX_COUNTED_CELLS));
    let frame = frame.ok_or_else(|| {
        format!(
            "cannot count {}; expected a size such as 3x3, {}",
            quoted(size),
            limits(MAX_COUNTED_CELLS)
        )
    })?;
    let threads = threads.map_or(Ok(1), |text| {
        let threads = text.parse().ok().filter(|threads| (1..=1024).contains(threads));
        threads.ok_or_else(|| format!("`--threads` is {}; expected 1 to 1024", quoted(text)))
    })?;

    // Half of all arrangements can be reached.
    let bar = progress::counting((3..=frame.cells().into()).product());
    let search = Counted([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]).search_in(&frame).on_progress(bar);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    output.census(&pool.install(|| search.parallel().census())?);
    Ok(())
}
