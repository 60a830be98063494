//! Writes positions and grids as text.

use std::fmt::{self, Display, Write};

use super::{Grid, Pos};

/// Writes `(row, col)`.
impl Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.col)
    }
}

/// Writes a line for each row, with no line break after the last. Each byte is one character, so
/// those beyond ASCII are read as Latin-1.
///
/// ```
/// # use search_core::Grid;
/// assert_eq!(Grid::filled(2, 3, b'.').to_string(), "...\n...");
/// ```
impl Display for Grid<u8> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_rows(self, f)
    }
}

/// Writes a line for each row, with no line break after the last.
impl Display for Grid<char> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_rows(self, f)
    }
}

fn write_rows<T: Copy + Into<char>>(grid: &Grid<T>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    for (number, row) in grid.rows().enumerate() {
        if number > 0 {
            f.write_char('\n')?;
        }
        f.write_str(&row.iter().map(|&cell| cell.into()).collect::<String>())?;
    }
    Ok(())
}
