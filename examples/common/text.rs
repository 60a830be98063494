//! Reads a file as text, however an editor or a shell saved it.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use super::{Input, Result};

/// Stops an endless pipe before it fills the memory.
const MAX_MIB: usize = 512;

/// A whole input, decoded.
pub struct Text(String);

impl Text {
    /// Reads a file, or standard input for `-`.
    pub fn read(path: &Path) -> Result<Self> {
        let (name, bytes) = if path == Path::new("-") {
            ("standard input".to_owned(), read_all(io::stdin()))
        } else {
            (format!("`{}`", path.display()), File::open(path).and_then(read_all))
        };
        let bytes = bytes.map_err(|error| format!("cannot read {name}: {error}"))?;
        Ok(Self(decode(bytes)))
    }

    /// Reads standard input, unless it is a terminal or blank.
    pub fn piped() -> Result<Option<Self>> {
        if io::stdin().is_terminal() {
            return Ok(None);
        }
        let text = Self::read(Path::new("-"))?;
        Ok(text.input().next().is_some().then_some(text))
    }

    pub fn input(&self) -> Input<'_> {
        Input::new(self.0.trim_start_matches('\u{FEFF}'))
    }
}

fn read_all(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take((MAX_MIB as u64) << 20).read_to_end(&mut bytes)?;
    if bytes.len() == MAX_MIB << 20 {
        return Err(io::Error::other(format!("an input must be smaller than {MAX_MIB} MiB")));
    }
    Ok(bytes)
}

fn decode(bytes: Vec<u8>) -> String {
    // Without a byte-order mark, UTF-16 shows by the zero half of its first ASCII character.
    let text = match bytes[..] {
        [0xFF, 0xFE, ..] | [1..=0xFF, 0, ..] => utf_16(&bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0xFF, ..] => utf_16(&bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes).unwrap_or_else(|error| latin_1(error.as_bytes())),
    };
    // Some spreadsheets still end their lines with a lone carriage return.
    if text.contains('\n') { text } else { text.replace('\r', "\n") }
}

/// Damage becomes U+FFFD, which is then refused with its line like any unknown character.
fn utf_16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = bytes.chunks(2).map(|pair| pair.try_into().map_or(0xFFFD, unit));
    char::decode_utf16(units).map(|it| it.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

fn latin_1(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}
