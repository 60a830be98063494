//! Prints tokens in as few bytes as they can be read back from.

use proc_macro2::{Delimiter, Group, Literal, Spacing, TokenStream, TokenTree};
use quote::quote;
use syn::LitStr;

use crate::tokens::{attribute, list, regroup, words};

/// The words before which a line ends, if an item can begin there.
const ITEMS: [&str; 9] =
    ["#", "enum", "fn", "impl", "macro_rules", "mod", "pub", "struct", "trait"];
/// Lines also end after the first statement that takes them past this many bytes.
const LINE: usize = 150;
/// Attributes that only docs, lints and messages read.
const INERT: [&str; 8] = [
    "allow",
    "deprecated",
    "diagnostic",
    "doc",
    "expect",
    "must_use",
    "non_exhaustive",
    "track_caller",
];
/// The words of an attribute whose condition only spares debug builds, which no judge makes.
const INLINE_IF_OPTIMISED: &str = "cfg_attr not debug_assertions , inline always";
/// Two characters that would be read as one operator, or as the start of a comment.
const FUSING: &str = ":: -> => == != <= >= && << += -= *= /= %= ^= &= |= .. .= <- // /* */";

/// Drops the attributes that do not change the program, except those named in `kept`.
pub fn strip(tokens: TokenStream, kept: &[&str]) -> TokenStream {
    let tokens = list(tokens);
    let (mut stripped, mut rest) = (Vec::new(), &tokens[..]);
    while let [token, after @ ..] = rest {
        if let Some((brackets, after)) = attribute(rest) {
            let name = brackets.stream().into_iter().next().map(|it| it.to_string());
            if name.is_some_and(|name| INERT.contains(&&*name) && !kept.contains(&&*name)) {
                rest = after;
                continue;
            }
            if words(brackets.stream()).join(" ") == INLINE_IF_OPTIMISED {
                stripped.extend(quote!(#[inline(always)]));
                rest = after;
                continue;
            }
        }
        stripped.push(match token {
            TokenTree::Group(group) => regroup(group, strip(group.stream(), kept)),
            other => other.clone(),
        });
        rest = after;
    }
    stripped.into_iter().collect()
}

pub fn minify(tokens: TokenStream) -> String {
    let mut printer = Printer::default();
    printer.stream(tokens);
    printer.text.trim_end().to_owned() + "\n"
}

#[derive(Default)]
struct Printer {
    text: String,
    line_start: usize,
    /// Whether the last character is the first half of an operator.
    joint: bool,
}

impl Printer {
    fn stream(&mut self, tokens: TokenStream) {
        for token in tokens {
            match token {
                TokenTree::Group(group) => self.group(&group),
                TokenTree::Punct(punct) => {
                    self.write(&punct.to_string());
                    self.joint = punct.spacing() == Spacing::Joint;
                }
                // A long string is continued over lines, with their indentation.
                TokenTree::Literal(text) if text.to_string().contains("\\\n") => {
                    let value = syn::parse2::<LitStr>(quote!(#text)).map(|it| it.value());
                    self.write(&value.map_or(text, |it| Literal::string(&it)).to_string());
                }
                word => self.write(&word.to_string()),
            }
        }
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
        let fuses = || FUSING.split(' ').any(|pair| pair.chars().eq([last, first]));
        let is_long = self.text.len() - self.line_start >= LINE && first.is_alphabetic();
        if ";}".contains(last) && (is_long || ITEMS.contains(&token)) {
            self.text.push('\n');
            self.line_start = self.text.len();
        } else if !self.joint && wordy(last) == wordy(first) && (wordy(last) || fuses()) {
            self.text.push(' ');
        }
        self.text.push_str(token);
        self.joint = false;
    }
}
