//! Splits text into lines and values. Every error names its line.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::{FromStr, Lines};

use super::{Error, Result};

/// The lines that are still to be read, without the blank ones.
#[derive(Clone)]
pub struct Input<'a> {
    lines: Lines<'a>,
    /// The number of the last line that was given out.
    last: usize,
}

impl<'a> Input<'a> {
    pub fn new(text: &'a str) -> Self {
        Self::after(0, text)
    }

    /// The part of an input that follows its first `lines`.
    pub(super) fn after(lines: usize, text: &'a str) -> Self {
        Self { lines: text.lines(), last: lines }
    }

    pub(super) fn lines_read(&self) -> usize {
        self.last
    }

    /// The next line, which must hold `what`.
    pub fn line(&mut self, what: impl Display) -> Result<Line<'a>> {
        self.next().ok_or_else(|| self.missing(what))
    }

    /// The error for an input that ends here.
    pub fn missing(&self, what: impl Display) -> Error {
        error_at(self.last + 1, format_args!("the input ends before {what}"))
    }

    /// Checks that no line is left.
    pub fn end(mut self) -> Result {
        let Some(line) = self.next() else { return Ok(()) };
        Err(line.error(format_args!("extra {} after the end of the input", quoted(line.rest))))
    }
}

impl<'a> Iterator for Input<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let lines = self.lines.by_ref().map(str::trim);
        let (number, rest) = (self.last + 1..).zip(lines).find(|(_, text)| !text.is_empty())?;
        self.last = number;
        Some(Line { number, rest, separator: None })
    }
}

/// What is still to be read of one line.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    number: usize,
    rest: &'a str,
    /// What ends a word, if not white space.
    separator: Option<char>,
}

impl<'a> Line<'a> {
    /// The unread text, with no white space at either end.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// Reads the line as a spreadsheet's row, if a semicolon or a comma is in its first two words.
    pub fn or_row(self) -> Self {
        let is_used =
            |&it: &char| self.rest.split_whitespace().take(2).any(|word| word.contains(it));
        Self { separator: [';', ','].into_iter().find(is_used), ..self }
    }

    /// The next word, which is `what`.
    pub fn word(&mut self, what: impl Display) -> Result<&'a str> {
        let is_end = |it: char| self.separator.map_or(it.is_whitespace(), |end| it == end);
        let (mut word, rest) = self.rest.split_once(is_end).unwrap_or((self.rest, ""));
        if self.separator.is_some() {
            word = word.trim().trim_matches('"').trim();
        }
        if word.is_empty() {
            return Err(self.error(format_args!("{what} is missing")));
        }
        self.rest = rest.trim_start();
        Ok(word)
    }

    /// Checks that the next word is `keyword`.
    pub fn keyword(&mut self, keyword: &str) -> Result {
        match self.word(format_args!("`{keyword}`"))? {
            word if word.eq_ignore_ascii_case(keyword) => Ok(()),
            word => Err(self.error(format_args!("found {}; expected `{keyword}`", quoted(word)))),
        }
    }

    /// The next word, as a number in `range`.
    pub fn number<T>(&mut self, what: impl Display, range: RangeInclusive<T>) -> Result<T>
    where
        T: FromStr + PartialOrd + Display,
    {
        let word = self.word(&what)?;
        word.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let (word, least, most) = (quoted(word), range.start(), range.end());
            // A type that refuses a half refuses every fraction.
            let kind = if "0.5".parse::<T>().is_ok() { "number" } else { "whole number" };
            self.error(format_args!("{what} is {word}; expected a {kind} from {least} to {most}"))
        })
    }

    /// Checks that no word is left.
    pub fn end(&self) -> Result {
        if self.rest.is_empty() {
            return Ok(());
        }
        Err(self.error(format_args!("extra {} at the end of the line", quoted(self.rest))))
    }

    pub fn error(&self, cause: impl Display) -> Error {
        error_at(self.number, cause)
    }
}

fn error_at(line: usize, cause: impl Display) -> Error {
    format!("line {line}: {cause}").into()
}

/// Input as a message shows it: cut short, and with invisible characters spelled out.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((cut, _)) => format!("`{}...`", text[..cut].escape_debug()),
        None => format!("`{}`", text.escape_debug()),
    }
}
