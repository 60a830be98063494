//! The library's optional parts, which its source marks with `#[cfg(not(omit = "name"))]`.

use anyhow::{Context, Result, anyhow, ensure};
use proc_macro2::TokenStream;

use crate::tokens::words;

pub struct Part {
    pub name: String,
    /// The runs of tokens by which a solution shows that it uses the part. One that starts with
    /// `-` is a longer form of another, which does not count.
    phrases: Vec<Vec<String>>,
}

impl Part {
    /// Leaving out a kernel changes only the speed. Leaving out any other part changes nothing,
    /// or else is a compile error.
    pub fn is_kernel(&self) -> bool {
        self.name.ends_with("_kernel")
    }

    /// Whether a solution with these words calls for the part.
    pub fn suits(&self, words: &[String]) -> bool {
        self.occurrences(words, false) > self.occurrences(words, true)
            || (self.is_kernel() && self.phrases.is_empty())
    }

    /// Whether it may need the part, where the compiler cannot be asked.
    pub fn may_suit(&self, words: &[String]) -> bool {
        self.occurrences(words, false) > 0 || self.phrases.is_empty()
    }

    /// How often the exceptions occur, or the other phrases.
    fn occurrences(&self, words: &[String], exceptions: bool) -> usize {
        let phrases = self.phrases.iter().filter(|it| (it[0] == "-") == exceptions);
        let runs = phrases.map(|it| &it[usize::from(exceptions)..]);
        runs.map(|run| words.windows(run.len()).filter(|it| *it == run).count()).sum()
    }
}

/// The parts that `table` lists, as `name: phrase | phrase`, and then the others that are marked.
pub fn find(library: &TokenStream, table: &str) -> Result<Vec<Part>> {
    let library = words(library.clone());
    let marks = library.windows(3).filter(|it| it[0] == "omit" && it[1] == "=");
    let marked: Vec<_> =
        marks.filter_map(|it| it[2].strip_prefix('"')?.strip_suffix('"')).collect();

    let mut parts = Vec::new();
    for line in table.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (name, phrases) = line.split_once(':').context("a line of parts.txt has no colon")?;
        ensure!(marked.contains(&name), "parts.txt lists `{name}`, which marks no code");
        let phrases = phrases.split('|').filter(|it| !it.trim().is_empty()).map(|phrase| {
            phrase.parse().map(words).map_err(|_| anyhow!("`{phrase}` in parts.txt is not Rust"))
        });
        parts.push(Part { name: name.into(), phrases: phrases.collect::<Result<_>>()? });
    }
    for name in marked {
        if parts.iter().all(|part| part.name != name) {
            parts.push(Part { name: name.into(), phrases: Vec::new() });
        }
    }
    Ok(parts)
}
