//! Standard output: buffered, quick with numbers, and calm about a closed pipe.

use std::fmt;
use std::io::{self, ErrorKind, Write};

use search_core::{Census, Grid, Moves, Pos};

use super::Result;

/// How much is gathered for one write: what a pipe holds.
const BATCH: usize = 64 << 10;

/// Takes `write!` and `writeln!`. A failure is kept for the end, so they return nothing.
pub struct Output {
    /// Whether the answer is to be explained.
    pub explains: bool,
    buffer: Vec<u8>,
    failure: Option<io::Error>,
}

impl Output {
    pub(super) fn new() -> Self {
        Self { explains: false, buffer: Vec::new(), failure: None }
    }

    pub fn write_fmt(&mut self, text: fmt::Arguments) {
        self.buffer.write_fmt(text).expect("a `Vec` takes any text");
        self.flush_if_full();
    }

    /// Prints a cost as judges want it, -1 for none, and then `end`.
    #[inline]
    pub fn cost(&mut self, cost: Option<u64>, end: u8) {
        // `write!` would take longer than the search that found the numbers.
        let mut digits = itoa::Buffer::new();
        self.buffer.extend(cost.map_or("-1", |cost| digits.format(cost)).bytes());
        self.buffer.push(end);
        self.flush_if_full();
    }

    /// Prints a cost for each cell, a row a line.
    pub fn table<T>(&mut self, grid: &Grid<T>, cost: impl Fn(Pos, &T) -> Option<u64>) {
        for (row, cells) in (0..).zip(grid.rows()) {
            for (index, (col, cell)) in (0..).zip(cells).enumerate() {
                let end = if index + 1 == cells.len() { b'\n' } else { b' ' };
                self.cost(cost(Pos::new(row, col), cell), end);
            }
        }
    }

    /// Prints each depth with its states, and then their total.
    pub fn census(&mut self, census: &Census<impl Moves>) {
        for (depth, count) in census.layers() {
            writeln!(self, "{depth} {count}");
        }
        writeln!(self, "total {}", census.total());
    }

    #[inline]
    fn flush_if_full(&mut self) {
        if self.buffer.len() >= BATCH {
            self.flush();
        }
    }

    /// Shows what has been printed so far.
    #[cold]
    pub fn flush(&mut self) {
        if self.failure.is_none() {
            let mut stdout = io::stdout().lock();
            self.failure = stdout.write_all(&self.buffer).and_then(|()| stdout.flush()).err();
        }
        self.buffer.clear();
    }

    pub(super) fn finish(mut self) -> Result {
        self.flush();
        // A reader that closes the pipe, as `head` does, has all that it wants.
        match self.failure.filter(|error| error.kind() != ErrorKind::BrokenPipe) {
            Some(error) => Err(format!("cannot write the output: {error}").into()),
            None => Ok(()),
        }
    }
}
