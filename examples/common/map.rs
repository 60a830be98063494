//! Reads grids, and places on them.

use search_core::{Grid, Pos};

use super::input::quoted;
use super::{Error, Input, Line, Result};

pub const MAX_CELLS: usize = 50_000_000;

/// A grid's height and width: at least 1 each, and at most `MAX_CELLS` together.
#[derive(Clone, Copy)]
pub struct Size {
    pub height: usize,
    pub width: usize,
}

impl Size {
    /// Blames `line` for a size over the limit.
    pub fn new(height: usize, width: usize, line: &Line) -> Result<Self> {
        if height.saturating_mul(width) > MAX_CELLS {
            let cause =
                format!("a grid of {height}x{width} is over the limit of {MAX_CELLS} cells");
            return Err(line.error(cause));
        }
        Ok(Self { height, width })
    }
}

impl<'a> Input<'a> {
    /// Reads a line with a height and a width.
    pub fn size(&mut self) -> Result<Size> {
        let mut line = self.line("the height and width")?;
        let height = line.number("the height", 1..=MAX_CELLS)?;
        let width = line.number("the width", 1..=MAX_CELLS)?;
        line.end()?;
        Size::new(height, width, &line)
    }

    /// The size of a packed grid that has no header and fills the rest of the input.
    pub fn measure(&self) -> Result<Size> {
        let first = self.clone().line("the first row")?;
        Size::new(self.clone().count(), Layout::Packed.cells(first.rest()).count(), &first)
    }

    /// Reads a line with a row and a column, both counted from 1.
    pub fn place(&mut self, what: &'a str, size: Size) -> Result<Place<'a>> {
        let mut line = self.line(what)?;
        let row = line.number(format_args!("{what}'s row"), 1..=size.height)?;
        let col = line.number(format_args!("{what}'s column"), 1..=size.width)?;
        line.end()?;
        Ok(Place { pos: Pos::new((row - 1).try_into()?, (col - 1).try_into()?), what, line })
    }

    /// Reads a grid, a row a line. Each cell is one of the ASCII characters in `kinds`.
    pub fn grid<const N: usize>(
        &mut self,
        Size { height, width }: Size,
        layout: Layout,
        kinds: [u8; N],
    ) -> Result<Map<'a>> {
        let rows = self.clone();
        // Memory follows the rows that are there, not the header's promise.
        let mut cells = Vec::new();
        for row in 1..=height {
            let line = self.line(format_args!("row {row} of {height}"))?;
            let before = cells.len();
            if !(layout.append_tidy(line.rest(), &mut cells) && all_among(&cells[before..], kinds))
            {
                cells.truncate(before);
                layout.append_any(&line, &kinds, &mut cells)?;
            }
            let found = cells.len() - before;
            if found != width {
                return Err(line.error(format_args!("row {row} has width {found}, not {width}")));
            }
        }
        #[allow(clippy::cast_sign_loss, reason = "a grid's own positions are not negative")]
        let cell = |pos: Pos| cells[pos.row as usize * width + pos.col as usize];
        Ok(Map { cells: Grid::from_fn(height, width, cell), rows })
    }
}

/// How a row is written.
#[derive(Clone, Copy)]
pub enum Layout {
    /// `..#.`
    Packed,
    /// `1 1 0 1`
    Spaced,
}

impl Layout {
    /// The fast way, for a row written as above. It may append nonsense, but only where it gives
    /// `false` or some appended byte is no cell.
    fn append_tidy(self, row: &str, cells: &mut Vec<u8>) -> bool {
        match (self, row.as_bytes().as_chunks()) {
            (Self::Packed, _) => {
                cells.extend_from_slice(row.as_bytes());
                true
            }
            (Self::Spaced, (pairs, &[last])) => {
                // As 16-bit words, the pairs are split by vector instructions.
                let words = pairs.iter().map(|&pair| u16::from_le_bytes(pair));
                cells.extend(words.clone().map(|word| word.to_le_bytes()[0]));
                cells.push(last);
                words.fold(true, |tidy, word| tidy & (word >> 8 == u16::from(b' ')))
            }
            (Self::Spaced, _) => false,
        }
    }

    /// The careful way, which takes any white space and names a wrong cell.
    fn append_any(self, line: &Line, kinds: &[u8], cells: &mut Vec<u8>) -> Result {
        for (column, cell) in (1..).zip(self.cells(line.rest())) {
            match cell.as_bytes() {
                [kind] if kinds.contains(kind) => cells.push(*kind),
                _ => return Err(unknown_cell(line, column, cell, kinds)),
            }
        }
        Ok(())
    }

    fn cells(self, row: &str) -> impl Iterator<Item = &str> {
        let ends_a_cell = move |_| matches!(self, Self::Packed);
        row.split_whitespace().flat_map(move |word| word.split_inclusive(ends_a_cell))
    }
}

#[allow(clippy::needless_bitwise_bool, reason = "never stopping early lets it be vectorised")]
fn all_among<const N: usize>(cells: &[u8], kinds: [u8; N]) -> bool {
    let known = |cell| kinds.iter().fold(false, |known, kind| known | (kind == cell));
    cells.iter().fold(true, |all, cell| all & known(cell))
}

fn unknown_cell(line: &Line, column: usize, cell: &str, kinds: &[u8]) -> Error {
    let kinds: Vec<_> = kinds.iter().map(|&kind| format!("`{}`", char::from(kind))).collect();
    let (cell, kinds) = (quoted(cell), kinds.join(" or "));
    line.error(format_args!("unknown cell {cell} in column {column}; expected {kinds}"))
}

/// A grid, and the lines that it came from.
pub struct Map<'a> {
    pub cells: Grid<u8>,
    rows: Input<'a>,
}

impl Map<'_> {
    /// The one cell of this `kind`, which marks the `what`.
    pub fn only(&self, kind: u8, what: &str) -> Result<Pos> {
        let rows = (0..).zip(self.cells.rows()).filter(|(_, cells)| cells.contains(&kind));
        let mut found = rows.flat_map(|(row, cells)| {
            (0..)
                .zip(cells)
                .filter(|&(_, &cell)| cell == kind)
                .map(move |(col, _)| Pos::new(row, col))
        });
        let what = format!("{what} `{}`", char::from(kind));
        let (row, cause) = match (found.next(), found.next()) {
            (Some(only), None) => return Ok(only),
            (_, Some(Pos { row, col })) => {
                (row.try_into()?, format!("a second {what} in column {}; expected one", col + 1))
            }
            (None, None) => (self.cells.height() - 1, format!("the grid ends with no {what}")),
        };
        Err(self.rows.clone().nth(row).expect("each row came from a line").error(cause))
    }
}

/// A position that the input gives before the grid itself.
pub struct Place<'a> {
    pos: Pos,
    what: &'a str,
    line: Line<'a>,
}

impl Place<'_> {
    /// The position, unless it is on a `wall`.
    pub fn off(&self, wall: u8, grid: &Grid<u8>) -> Result<Pos> {
        if grid[self.pos] == wall {
            return Err(self.line.error(format_args!("{} is on a wall", self.what)));
        }
        Ok(self.pos)
    }
}
