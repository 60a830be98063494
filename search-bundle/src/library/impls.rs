//! Finds what must be in a program for an `impl` to apply.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::mentions::{Mentions, angle_brackets};
use super::outline::{Id, Kind, Outline};
use super::scopes::Scopes;
use crate::tokens::{is_punct, is_word, list};

/// The library's items in the header of an `impl`.
#[derive(Clone, Default)]
pub struct Header {
    pub is_inherent: bool,
    /// The trait that it implements.
    pub of_trait: Option<Id>,
    /// The type that `Self` stands for.
    pub owner: Option<Id>,
    /// The types and traits that a program must have before it can use the `impl`.
    pub types: Vec<Id>,
    /// The traits that its parameters must implement.
    pub bounds: Vec<Id>,
}

/// The header of an `impl`, or all those that a call of a macro makes.
pub fn headers(outline: &Outline, scopes: &Scopes<'_>, id: Id) -> Vec<Header> {
    let node = &outline.nodes[id];
    let reader = Reader { outline, scopes, module: node.module };
    match node.kind {
        Kind::Impl => reader.all(node.head.clone()),
        Kind::MacroCall => reader.of_call(id),
        _ => Vec::new(),
    }
}

struct Reader<'a> {
    outline: &'a Outline,
    scopes: &'a Scopes<'a>,
    module: Id,
}

impl Reader<'_> {
    fn of_call(&self, call: Id) -> Vec<Header> {
        let nodes = &self.outline.nodes;
        let (mut sources, mut headers, mut at) = (vec![call], Vec::new(), 0);
        while let Some(&source) = sources.get(at) {
            headers.extend(self.all(nodes[source].head.clone()));
            for name in &nodes[source].mentions.macros {
                let mut called = self.scopes.macros(self.module, name);
                called.retain(|it| !sources.contains(it));
                sources.extend(called);
            }
            at += 1;
        }
        // An `impl` that names nothing of the library must be for a type among the arguments.
        let arguments = self.items(&list(nodes[call].head.clone()));
        let completed = headers.into_iter().flat_map(|header| {
            if header.of_trait.is_some() || !header.types.is_empty() || arguments.is_empty() {
                return vec![header];
            }
            arguments.iter().map(|&it| Header { types: vec![it], ..header.clone() }).collect()
        });
        completed.collect()
    }

    /// The headers among these tokens, which may be the rules of a macro.
    fn all(&self, tokens: TokenStream) -> Vec<Header> {
        let tokens = list(tokens);
        let is_body = |it: &TokenTree| matches!(it, TokenTree::Group(it) if it.delimiter() == Delimiter::Brace);
        let mut headers = Vec::new();
        for item in tokens.split_inclusive(is_body) {
            if let Some(at) = item.iter().position(|it| is_word(Some(it), "impl")) {
                headers.push(self.header(item[at + 1..].split(is_body).next().unwrap_or_default()));
                continue;
            }
            for token in item {
                if let TokenTree::Group(group) = token {
                    headers.extend(self.all(group.stream()));
                }
            }
        }
        headers
    }

    /// Reads `<generics> Trait<arguments> for Type where clause`.
    fn header(&self, tokens: &[TokenTree]) -> Header {
        let (generics, rest) = tokens.split_at(angle_brackets(tokens));
        let (rest, clause) = split_at_word(rest, "where").unwrap_or((rest, &[]));
        let (implemented, target) = split_at_word(rest, "for").unwrap_or((&[], rest));
        let is_trait = |id: &Id| matches!(self.outline.nodes[*id].kind, Kind::Trait);
        let outermost = |tokens: &[TokenTree]| {
            let path =
                tokens.split(|it| is_punct(Some(it), '<') || matches!(it, TokenTree::Group(_)));
            self.items(path.into_iter().next()?).pop()
        };

        let of_trait = outermost(implemented);
        let mut types = self.items(target);
        // The compiler can infer an argument of the library's own trait from the `impl` alone.
        if of_trait.is_none() {
            types.extend(self.items(implemented));
        }
        let bounds = [generics, clause].into_iter().flat_map(|it| self.items(it)).filter(is_trait);
        let (is_inherent, owner) = (implemented.is_empty(), outermost(target));
        Header { is_inherent, of_trait, owner, types, bounds: bounds.collect() }
    }

    /// The library's types and traits that these tokens name.
    fn items(&self, tokens: &[TokenTree]) -> Vec<Id> {
        let paths = Mentions::of(tokens.iter().cloned().collect()).paths;
        let ends = paths.iter().flat_map(|path| self.scopes.resolve(self.module, path).ends);
        let is_item = |id: &Id| matches!(self.outline.nodes[*id].kind, Kind::Type | Kind::Trait);
        ends.map(|(id, _)| id).filter(is_item).collect()
    }
}

fn split_at_word<'a>(
    tokens: &'a [TokenTree],
    word: &str,
) -> Option<(&'a [TokenTree], &'a [TokenTree])> {
    let at = tokens.iter().position(|it| is_word(Some(it), word))?;
    Some((&tokens[..at], &tokens[at + 1..]))
}
