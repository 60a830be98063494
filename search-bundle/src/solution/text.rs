//! Text that remembers which line of which file each of its lines came from.

use std::fmt::{self, Display};
use std::ops::Range;
use std::path::Path;

#[derive(Default)]
pub struct Text {
    text: String,
    /// `file:line` for each line that has begun.
    places: Vec<String>,
}

/// Replaces a stretch of a file.
pub struct Edit {
    pub bytes: Range<usize>,
    pub with: Text,
}

pub fn place(file: &Path, line: usize) -> String {
    format!("{}:{line}", file.display())
}

impl Text {
    /// Text whose lines all stand for one place.
    pub fn at(place: &str, text: &str) -> Self {
        let mut placed = Self::default();
        placed.push(text, |_| place.to_owned());
        placed
    }

    /// A file after its edits. An edit inside an earlier one is left out.
    pub fn edited(file: &Path, source: &str, mut edits: Vec<Edit>) -> Self {
        edits.sort_by_key(|edit| (edit.bytes.start, !edit.bytes.is_empty(), !edit.bytes.end));
        let (mut text, mut done, mut line) = (Self::default(), 0, 1);
        let end = Edit { bytes: source.len()..source.len(), with: Self::default() };
        for Edit { bytes, with } in edits.into_iter().chain([end]) {
            if bytes.start >= done {
                text.push(&source[done..bytes.start], |after| place(file, line + after));
                text.append(&with);
                line += source[done..bytes.end].matches('\n').count();
                done = bytes.end;
            }
        }
        text
    }

    /// This text between two others, which stand for `place`.
    pub fn between(&self, place: &str, before: &str, after: &str) -> Self {
        let mut text = Self::at(place, before);
        text.append(self);
        text.append(&Self::at(place, after));
        text
    }

    pub fn append(&mut self, other: &Self) {
        self.push(&other.text, |line| other.places[line].clone());
    }

    /// Adds text that has no line break.
    pub fn insert_in_line(&mut self, byte: usize, text: &str) {
        self.text.insert_str(byte, text);
    }

    fn push(&mut self, text: &str, place: impl Fn(usize) -> String) {
        for (index, line) in text.split_inclusive('\n').enumerate() {
            if self.text.is_empty() || self.text.ends_with('\n') {
                self.places.push(place(index));
            }
            self.text.push_str(line);
        }
    }

    /// Where a line, counted from 1, came from.
    pub fn place(&self, line: usize) -> &str {
        self.places.get(line.wrapping_sub(1)).map_or("in the inlined search-core", String::as_str)
    }
}

impl Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)?;
        if self.text.ends_with('\n') { Ok(()) } else { f.write_str("\n") }
    }
}
