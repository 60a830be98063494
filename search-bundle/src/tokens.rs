//! Small tests on tokens, for code that `syn` cannot parse, such as the body of a macro.

use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};

/// The types, traits, variants and functions that std puts in every scope.
pub const PRELUDE: &str = "AsMut AsRef Box Clone Copy Default DoubleEndedIterator Drop Eq Err \
    ExactSizeIterator Extend Fn FnMut FnOnce From FromIterator Into IntoIterator Iterator None Ok \
    Option Ord PartialEq PartialOrd Result Send Sized Some String Sync ToOwned ToString TryFrom \
    TryInto Unpin Vec align_of drop size_of size_of_val";

pub fn list(tokens: TokenStream) -> Vec<TokenTree> {
    tokens.into_iter().collect()
}

pub fn is_punct(token: Option<&TokenTree>, wanted: char) -> bool {
    matches!(token, Some(TokenTree::Punct(it)) if it.as_char() == wanted)
}

pub fn is_word(token: Option<&TokenTree>, wanted: &str) -> bool {
    matches!(token, Some(TokenTree::Ident(it)) if it == wanted)
}

/// Whether the tokens start with an operator of two characters, such as `::`.
pub fn starts_with(tokens: &[TokenTree], [first, second]: [char; 2]) -> bool {
    matches!(tokens.first(), Some(TokenTree::Punct(it))
        if it.as_char() == first && it.spacing() == Spacing::Joint)
        && is_punct(tokens.get(1), second)
}

pub fn ends_with(tokens: &[TokenTree], operator: [char; 2]) -> bool {
    starts_with(&tokens[tokens.len().saturating_sub(2)..], operator)
}

/// The brackets of the inner or outer attribute that the tokens start with, and what follows it.
pub fn attribute(tokens: &[TokenTree]) -> Option<(&Group, &[TokenTree])> {
    let after = tokens.get(1..).filter(|_| is_punct(tokens.first(), '#'))?;
    match &after[usize::from(is_punct(after.first(), '!'))..] {
        [TokenTree::Group(it), rest @ ..] if it.delimiter() == Delimiter::Bracket => {
            Some((it, rest))
        }
        _ => None,
    }
}

/// The same brackets around other tokens.
pub fn regroup(group: &Group, tokens: TokenStream) -> TokenTree {
    Group::new(group.delimiter(), tokens).into()
}

/// Each name, literal and mark in order, without the brackets.
pub fn words(tokens: TokenStream) -> Vec<String> {
    let words = tokens.into_iter().flat_map(|token| match token {
        TokenTree::Group(group) => words(group.stream()),
        other => vec![other.to_string()],
    });
    words.collect()
}
