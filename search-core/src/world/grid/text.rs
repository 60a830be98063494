//! Reads grids from text.

use std::str::FromStr;

use super::{Grid, GridError};

impl Grid<u8> {
    /// Reads one ASCII character a cell.
    ///
    /// A byte-order mark, CRLF and empty lines before and after change nothing. Spaces are cells
    /// like any other, so a line of spaces is a row.
    ///
    /// ```
    /// # use search_core::{Grid, Pos};
    /// let maze = Grid::parse("S.#\r\n..G\r\n")?;
    /// assert_eq!(maze.find(&b'G'), Some(Pos::new(1, 2)));
    /// # Ok::<(), search_core::GridError>(())
    /// ```
    ///
    /// # Errors
    /// If the rows differ in width, or a character is not ASCII.
    pub fn parse(text: &str) -> Result<Self, GridError> {
        read(text, str::is_empty, |line, row, cells| {
            if row.is_ascii() {
                cells.extend_from_slice(row.as_bytes());
            } else if let Some((column, cell)) = (1..).zip(row.chars()).find(|c| !c.1.is_ascii()) {
                return Err(GridError::NotAscii { line, column, cell });
            }
            Ok(())
        })
    }
}

impl Grid<char> {
    /// Reads one character a cell, by the rules of [`Grid::parse`].
    ///
    /// ```
    /// # use search_core::{Grid, Pos};
    /// assert_eq!(Grid::parse_chars("·█\n█·")?[Pos::new(0, 1)], '█');
    /// # Ok::<(), search_core::GridError>(())
    /// ```
    ///
    /// # Errors
    /// If the rows differ in width.
    pub fn parse_chars(text: &str) -> Result<Self, GridError> {
        read(text, str::is_empty, |_, row, cells| {
            cells.extend(row.chars());
            Ok(())
        })
    }
}

impl<T: FromStr> Grid<T> {
    /// Reads cells that are separated by white space, a row a line.
    ///
    /// ```
    /// # use search_core::{Grid, Pos};
    /// assert_eq!(Grid::<i32>::parse_tokens("1 -20\n300\t4")?[Pos::new(1, 0)], 300);
    /// # Ok::<(), search_core::GridError>(())
    /// ```
    ///
    /// # Errors
    /// If the rows differ in width, or a token does not parse.
    pub fn parse_tokens(text: &str) -> Result<Self, GridError> {
        let blank = |row: &str| row.trim_start().is_empty();
        read(text, blank, |line, row, cells| {
            for (column, token) in (1..).zip(row.split_whitespace()) {
                cells.push(token.parse().map_err(|_| GridError::InvalidToken {
                    line,
                    column,
                    token: token.to_owned(),
                    expected: std::any::type_name::<T>(),
                })?);
            }
            Ok(())
        })
    }
}

/// Feeds `read_row` each line with its number, leaving out the `blank` ones at both ends.
fn read<T>(
    text: &str,
    blank: impl Fn(&str) -> bool,
    read_row: impl Fn(usize, &str, &mut Vec<T>) -> Result<(), GridError>,
) -> Result<Grid<T>, GridError> {
    let text = text.strip_prefix('\u{FEFF}').unwrap_or(text);
    // `lines` leaves the CR of a last line that has lost its LF.
    let lines = text.lines().map(|row| row.trim_end_matches('\r'));
    let mut rows: Vec<_> = (1..).zip(lines).skip_while(|(_, row)| blank(row)).collect();
    while rows.pop_if(|(_, row)| blank(row)).is_some() {}
    Grid::collect(rows, read_row)
}
