//! The names that a piece of code mentions.

use std::collections::HashSet;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

#[derive(Clone, Default)]
pub struct Names {
    /// Those that may mean a type, a trait, a constant, a module or a free function.
    items: HashSet<String>,
    /// Those that may mean a method or an associated constant.
    members: HashSet<String>,
}

impl Names {
    pub fn has_item(&self, name: &impl ToString) -> bool {
        self.items.contains(&name.to_string())
    }

    pub fn has_member(&self, name: &impl ToString) -> bool {
        self.members.contains(&name.to_string())
    }

    pub fn add_item(&mut self, name: &impl ToString) {
        self.items.insert(name.to_string());
    }

    pub fn len(&self) -> usize {
        self.items.len() + self.members.len()
    }

    /// Takes every name as both kinds, for code that a macro may put together in any way.
    pub fn add_all(&mut self, tokens: TokenStream) {
        for token in tokens {
            match token {
                TokenTree::Group(group) => self.add_all(group.stream()),
                TokenTree::Ident(name) => {
                    self.members.insert(name.to_string());
                    self.add_item(&name);
                }
                TokenTree::Literal(text) => self.add_captures(&text.to_string()),
                TokenTree::Punct(_) => {}
            }
        }
    }

    /// Tells the kinds apart by the tokens around each name, and leaves out fields.
    pub fn add(&mut self, tokens: TokenStream) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let punct = |at: Option<usize>, wanted| matches!(at.and_then(|at| tokens.get(at)), Some(TokenTree::Punct(it)) if it.as_char() == wanted);
        for (at, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Group(group) => self.add(group.stream()),
                TokenTree::Ident(name) => {
                    let before = |by, wanted| punct(at.checked_sub(by), wanted);
                    let dotted = before(1, '.') && !before(2, '.');
                    let called = (punct(Some(at + 1), ':') && punct(Some(at + 2), ':'))
                        || matches!(tokens.get(at + 1), Some(TokenTree::Group(it)) if it.delimiter() == Delimiter::Parenthesis);
                    if (dotted && called) || (before(1, ':') && before(2, ':')) {
                        self.members.insert(name.to_string());
                    }
                    if !dotted {
                        self.add_item(name);
                    }
                }
                TokenTree::Literal(text) => self.add_captures(&text.to_string()),
                TokenTree::Punct(_) => {}
            }
        }
    }

    /// The names in a format string, as in `"{LIMIT}"`.
    fn add_captures(&mut self, literal: &str) {
        let captures = literal.split('{').skip(1).filter_map(|rest| rest.split([':', '}']).next());
        self.items.extend(captures.map(String::from));
    }
}
