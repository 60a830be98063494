//! One source file, and the edits and mistakes noted in it.

use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use proc_macro2::{Span, TokenStream};

use super::text::{Edit, Text, place};

pub struct SourceFile {
    path: PathBuf,
    source: String,
    pub tokens: TokenStream,
    edits: Vec<Edit>,
    mistakes: Vec<String>,
}

impl SourceFile {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes =
            std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        if bytes.starts_with(b"\xFF\xFE") || bytes.starts_with(b"\xFE\xFF") {
            bail!("{}: the file is UTF-16; save it as UTF-8", place(path, 1));
        }
        let source = str::from_utf8(&bytes).map_err(|error| {
            let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
            anyhow!("{}: this is not UTF-8; save the file as UTF-8", place(path, line))
        })?;
        let mut source = source.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
        if source.starts_with("#!/") {
            source.drain(..source.find('\n').unwrap_or(source.len()));
        }
        Self::new(path, source)
    }

    fn new(path: &Path, source: String) -> Result<Self> {
        let tokens: TokenStream = source.parse().map_err(|error: proc_macro2::LexError| {
            let cause = "a bracket, a quote or a comment is not closed, or a character is stray";
            anyhow!("{}: syntax error: {cause}", place(path, error.span().start().line))
        })?;
        Ok(Self { path: path.to_owned(), source, tokens, edits: Vec::new(), mistakes: Vec::new() })
    }

    pub fn syntax(&self) -> Result<syn::File> {
        syn::parse2(self.tokens.clone()).map_err(|error| {
            // An error at the end of the input has no span.
            let at = error.span();
            let line = at.source_text().map_or(self.source.lines().count(), |_| at.start().line);
            anyhow!("{}: syntax error: {error}", place(&self.path, line))
        })
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    pub fn place(&self, at: Span) -> String {
        place(&self.path, at.start().line)
    }

    pub fn mistake(&mut self, at: Span, cause: impl Display) {
        self.mistakes.push(format!("{}: {cause}", self.place(at)));
    }

    /// Notes a mistake that names its own place.
    pub fn placed_mistake(&mut self, error: &anyhow::Error) {
        self.mistakes.push(format!("{error:#}"));
    }

    pub fn replace(&mut self, bytes: Range<usize>, with: Text) {
        self.edits.push(Edit { bytes, with });
    }

    /// Adds text at a byte, on behalf of the code at `origin`.
    pub fn insert(&mut self, byte: usize, origin: Span, text: &str) {
        self.replace(byte..byte, Text::at(&self.place(origin), text));
    }

    /// Removes tokens and the spaces after them, or their whole line if they are alone on it.
    pub fn remove(&mut self, at: Span) {
        let Range { start, end } = at.byte_range();
        let before = self.source[..start].trim_end_matches([' ', '\t']);
        let after = self.source[end..].trim_start_matches([' ', '\t']);
        let end = self.source.len() - after.len();
        let alone = (before.is_empty() || before.ends_with('\n')) && after.starts_with('\n');
        let bytes = if alone { before.len()..end + 1 } else { start..end };
        self.replace(bytes, Text::default());
    }

    /// The file as if it had been written with the edits so far, which must keep its lines.
    pub fn reread(self) -> Result<Self> {
        Self::new(&self.path.clone(), self.finish()?.to_string())
    }

    pub fn finish(self) -> Result<Text> {
        if !self.mistakes.is_empty() {
            bail!("{}", self.mistakes.join("\nerror: "));
        }
        Ok(Text::edited(&self.path, &self.source, self.edits))
    }
}
