//! Reads a file as text, whole or a line at a time.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::{Input, Line, Result};

/// The most text that is held at once. It stops an endless pipe before it fills the memory.
const MAX_MIB: usize = 512;

/// An input that has not been read yet.
pub struct Source {
    name: String,
    reader: Box<dyn BufRead>,
}

impl Source {
    /// Opens a file, which is unpacked if its name ends in `.gz`, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::new("standard input", io::stdin()));
        }
        let name = format!("`{}`", path.display());
        let file = File::open(path).map_err(|error| format!("cannot read {name}: {error}"))?;
        Ok(match path.extension() {
            Some(it) if it.eq_ignore_ascii_case("gz") => {
                Self::new(&name, MultiGzDecoder::new(file))
            }
            _ => Self::new(&name, file),
        })
    }

    /// Takes UTF-8, and UTF-16 by its byte-order mark. Damage becomes U+FFFD.
    pub fn new(name: &str, bytes: impl Read + 'static) -> Self {
        let mut decoder = DecodeReaderBytesBuilder::new();
        let text = decoder.encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(bytes);
        Self { name: name.into(), reader: Box::new(BufReader::with_capacity(1 << 16, text)) }
    }

    /// Whether it holds nothing but white space.
    pub fn is_blank(&mut self) -> Result<bool> {
        let mut head = String::new();
        while head.trim().is_empty() && self.append(&mut head, BufRead::read_line)? {}
        let is_blank = head.trim().is_empty();
        let rest = std::mem::replace(&mut self.reader, Box::new(io::empty()));
        self.reader = Box::new(io::Cursor::new(head).chain(rest));
        Ok(is_blank)
    }

    /// All of the text.
    pub fn text(mut self) -> Result<String> {
        let mut text = String::new();
        self.append(&mut text, Read::read_to_string)?;
        Ok(text)
    }

    /// Shows `visit` each line that is not blank, and keeps none. Gives the input's empty end.
    pub fn for_each_line(
        mut self,
        mut visit: impl FnMut(Line) -> Result,
    ) -> Result<Input<'static>> {
        let (mut text, mut lines, mut last) = (String::new(), 0, 0);
        while self.append(&mut text, BufRead::read_line)? {
            let mut input = Input::after(lines, &text);
            while let Some(line) = input.next() {
                last = input.lines_read();
                visit(line)?;
            }
            lines += text.lines().count();
            text.clear();
        }
        Ok(Input::after(last, ""))
    }

    /// Lets `read` append to `text`, and says whether there was more.
    fn append<'a>(
        &'a mut self,
        text: &mut String,
        read: fn(&mut io::Take<&'a mut dyn BufRead>, &mut String) -> io::Result<usize>,
    ) -> Result<bool> {
        let (name, room) = (&self.name, (MAX_MIB << 20) - text.len());
        let count = read(&mut Read::take(&mut *self.reader, room as u64), text)
            .map_err(|error| format!("cannot read {name}: {error}"))?;
        if count == room {
            return Err(format!("cannot read {name}: it must be smaller than {MAX_MIB} MiB").into());
        }
        // Some spreadsheets still end their lines with a lone carriage return.
        if !text.contains('\n') {
            *text = text.replace('\r', "\n");
        }
        Ok(count > 0)
    }
}
