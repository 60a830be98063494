//! Prints tokens in as few bytes as they can be read back from.

use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};

/// Lines end at the first good place after this many bytes.
const LINE: usize = 150;
/// Attributes that only docs and lints read.
const INERT: [&str; 5] = ["doc", "allow", "must_use", "non_exhaustive", "track_caller"];
/// Two characters that would be read as one operator, or as the start of a comment.
const FUSING: &str = ":: -> => == != <= >= && || << >> += -= *= /= %= ^= &= |= .. .= <- // /* */";

/// Whether to keep the attributes that word the compiler's errors.
#[derive(Clone, Copy, PartialEq)]
pub enum Advice {
    Kept,
    Dropped,
}

pub fn minify(tokens: TokenStream, advice: Advice) -> String {
    let mut printer = Printer { text: String::new(), line_start: 0, joint: false, advice };
    printer.stream(tokens);
    printer.text.trim_end().to_owned() + "\n"
}

struct Printer {
    text: String,
    line_start: usize,
    /// Whether the last character is the first half of an operator.
    joint: bool,
    advice: Advice,
}

impl Printer {
    fn stream(&mut self, tokens: TokenStream) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let mut rest = &tokens[..];
        while let [token, after @ ..] = rest {
            rest = after;
            match (token, after) {
                (
                    TokenTree::Punct(hash),
                    [TokenTree::Group(attr), after @ ..]
                    | [TokenTree::Punct(_), TokenTree::Group(attr), after @ ..],
                ) if hash.as_char() == '#' && self.is_inert(attr) => {
                    rest = after;
                }
                (TokenTree::Group(group), _) => self.group(group),
                (TokenTree::Punct(punct), _) => {
                    self.write(&punct.to_string());
                    self.joint = punct.spacing() == Spacing::Joint;
                }
                (word, _) => self.write(&word.to_string()),
            }
        }
    }

    fn is_inert(&self, attr: &Group) -> bool {
        let name = attr.stream().into_iter().next().map(|it| it.to_string()).unwrap_or_default();
        INERT.contains(&&*name) || (name == "diagnostic" && self.advice == Advice::Dropped)
    }

    fn group(&mut self, group: &Group) {
        let (open, close) = match group.delimiter() {
            Delimiter::Parenthesis => ("(", ")"),
            Delimiter::Brace => ("{", "}"),
            Delimiter::Bracket => ("[", "]"),
            Delimiter::None => ("", ""),
        };
        self.write(open);
        self.stream(group.stream());
        // In parentheses a last comma can make a tuple.
        if close != ")" && self.text.ends_with(',') {
            self.text.pop();
        }
        self.write(close);
    }

    fn write(&mut self, token: &str) {
        let (Some(last), Some(first)) = (self.text.chars().next_back(), token.chars().next())
        else {
            return self.text.push_str(token);
        };
        let wordy = |it: char| it.is_alphanumeric() || "_\"'#".contains(it);
        let fuses = FUSING.split(' ').any(|pair| pair.chars().eq([last, first]));
        if self.text.len() - self.line_start >= LINE && ";{}".contains(last) {
            self.text.push('\n');
            self.line_start = self.text.len();
        } else if !self.joint && (fuses || (wordy(last) && wordy(first))) {
            self.text.push(' ');
        }
        self.text.push_str(token);
        self.joint = false;
    }
}
