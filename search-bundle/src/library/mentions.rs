//! The names that a piece of code mentions, told apart by the tokens around them.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::syntax::is_capitalised;
use crate::tokens::{ends_with, is_punct, is_word, list, starts_with};

const COLONS: [char; 2] = [':', ':'];

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Mention {
    /// The start of a path. A local variable looks like one too.
    Name(String),
    /// A method, or a member or variant of the type that is named first.
    Member(Option<String>, String),
    Field(String),
}

/// What these tokens mention, where `Self` stands for `owner`.
pub fn mentions(tokens: TokenStream, owner: &str, found: &mut Vec<Mention>) {
    let tokens = list(tokens);
    for (at, token) in tokens.iter().enumerate() {
        let (before, after) = (&tokens[..at], &tokens[at + 1..]);
        match token {
            TokenTree::Group(group) => mentions(group.stream(), owner, found),
            TokenTree::Literal(text) => {
                found.extend(captures(&text.to_string()).map(|it| Mention::Name(it.into())));
            }
            TokenTree::Ident(name) => found.extend(mention(before, name.to_string(), after, owner)),
            TokenTree::Punct(_) => {}
        }
    }
}

/// The names in a literal such as `"{LIMIT}"`.
pub fn captures(literal: &str) -> impl Iterator<Item = &str> {
    let fields = literal.split('{').skip(1).filter_map(|rest| rest.split('}').next());
    fields.flat_map(|it| it.split([':', '$', '.', '>', '<']))
}

fn mention(
    before: &[TokenTree],
    name: String,
    after: &[TokenTree],
    owner: &str,
) -> Option<Mention> {
    if is_punct(before.last(), '.') && !ends_with(before, ['.', '.']) {
        let is_call = starts_with(after, COLONS)
            || matches!(after, [TokenTree::Group(it), ..] if it.delimiter() == Delimiter::Parenthesis);
        return Some(if is_call { Mention::Member(None, name) } else { Mention::Field(name) });
    }
    if ends_with(before, COLONS) {
        return Some(match &before[..before.len() - 2] {
            [.., TokenTree::Ident(it)] if it == "self" => Mention::Name(name),
            [.., TokenTree::Ident(it)] if it == "Self" => Mention::Member(Some(owner.into()), name),
            [.., TokenTree::Ident(it)] => Mention::Member(Some(it.to_string()), name),
            _ => Mention::Member(None, name),
        });
    }
    let is_label = is_punct(after.first(), ':') && !starts_with(after, COLONS);
    let is_binding = is_punct(after.first(), '=') && is_punct(before.last(), '<');
    let is_definition = ["fn", "type"].iter().any(|it| is_word(before.last(), it))
        || if is_capitalised(&name) { is_binding } else { is_label };
    (!is_definition && !is_punct(before.last(), '\'')).then_some(Mention::Name(name))
}
