//! Why rows or text make no grid.

use std::error::Error;
use std::fmt;

/// Why rows or text make no [`Grid`](crate::Grid). Lines and columns count from 1.
///
/// ```
/// use search_core::{Grid, GridError};
///
/// let error = Grid::parse("...\n..\n").unwrap_err();
/// assert!(matches!(error, GridError::Ragged { line: 2, width: 2, expected: 3, .. }));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum GridError {
    /// A row is not as wide as the first.
    #[non_exhaustive]
    Ragged {
        /// The line of the text, or the row given to `from_rows`.
        line: usize,
        /// Its width.
        width: usize,
        /// The first row's width.
        expected: usize,
    },
    /// [`Grid::parse`](crate::Grid::parse) met a character that does not fit a byte.
    #[non_exhaustive]
    NotAscii {
        /// The line of the text.
        line: usize,
        /// The character's place in the line.
        column: usize,
        /// The character.
        cell: char,
    },
    /// [`Grid::parse_tokens`](crate::Grid::parse_tokens) met a token that is no cell.
    #[non_exhaustive]
    InvalidToken {
        /// The line of the text.
        line: usize,
        /// The token's place among those of the line.
        column: usize,
        /// The token.
        token: String,
        /// The type that a cell should have.
        expected: &'static str,
    },
    /// A side is longer than a [`Pos`](crate::Pos) can count.
    #[non_exhaustive]
    TooLarge {
        /// The number of rows.
        height: usize,
        /// The number of columns.
        width: usize,
    },
}

impl fmt::Display for GridError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ragged { line, width, expected } => write!(
                f,
                "line {line} has width {width}, but the first row has width {expected}; \
                 make all rows equally wide"
            ),
            Self::NotAscii { line, column, cell } => write!(
                f,
                "line {line}, column {column}: {cell:?} is not ASCII; use `Grid::parse_chars`"
            ),
            Self::InvalidToken { line, column, token, expected } => {
                write!(f, "line {line}, column {column}: {token:?} is not a valid `{expected}`")
            }
            Self::TooLarge { height, width } => {
                write!(f, "a grid of {height}×{width} is too large; a side holds {}", i32::MAX)
            }
        }
    }
}

impl Error for GridError {}
