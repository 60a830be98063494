//! Keeps a user's text from being read as markup.

use std::fmt::{self, Display, Write};

/// Graphviz reads at most 16,384 bytes between two quotes, and joins strings with `+`. An escaped
/// character takes at most 9.
const DOT_PIECE: usize = 1000;

/// Displays as the inside of a DOT string or of an XML element.
#[derive(Clone, Copy)]
pub(super) enum EscapedText<'a> {
    Dot(&'a str),
    Xml(&'a str),
}

impl Display for EscapedText<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Dot(text) | Self::Xml(text)) = self;
        for (count, character) in (1_usize..).zip(text.replace("\r\n", "\n").chars()) {
            self.put(character, f)?;
            if matches!(self, Self::Dot(_)) && count.is_multiple_of(DOT_PIECE) {
                f.write_str(r#"" + ""#)?;
            }
        }
        Ok(())
    }
}

impl EscapedText<'_> {
    fn put(self, character: char, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self, character) {
            // Graphviz reads entities too, even in a plain string.
            (_, '&') => f.write_str("&amp;"),
            (Self::Xml(_), '<') => f.write_str("&lt;"),
            (Self::Xml(_), '>') => f.write_str("&gt;"),
            (Self::Xml(_), '\n') => f.write_char('\n'),
            (Self::Dot(_), '\n') => f.write_str(r"\n"),
            (Self::Dot(_), '"' | '\\') => write!(f, r"\{character}"),
            // XML cannot hold most of these, and no font shows them.
            _ if character.is_control() || matches!(character, '\u{FFFE}' | '\u{FFFF}') => {
                character.escape_default().try_for_each(|spelled| self.put(spelled, f))
            }
            _ => f.write_char(character),
        }
    }
}
