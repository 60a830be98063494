//! Shortens the code that was generated from a declaration, once the compiler has accepted it.

use std::collections::HashSet;

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Expr, ImplItem, Item, Stmt, UseTree};

use super::client::Client;
use super::outline::Outline;
use super::reach::Kept;
use super::syntax::{ident, last};
use super::tidy::tidy;
use crate::minify::minify;
use crate::tokens::{PRELUDE, is_punct, is_word, list, regroup, starts_with, words};

/// Calls `visit` on each generated item, also on those in the blocks of unnamed constants.
pub fn edit(file: &mut syn::File, visit: &mut dyn FnMut(&mut Item)) {
    for item in &mut file.items {
        if let Item::Const(syn::ItemConst { expr, .. }) = item
            && let Expr::Block(block) = &mut **expr
        {
            for statement in &mut block.block.stmts {
                if let Stmt::Item(item) = statement {
                    visit(item);
                }
            }
        } else {
            visit(item);
        }
    }
}

pub fn member_name(member: &ImplItem) -> Option<String> {
    match member {
        ImplItem::Fn(it) => Some(it.sig.ident.to_string()),
        ImplItem::Const(it) => Some(it.ident.to_string()),
        _ => None,
    }
}

pub struct Compactor<'a> {
    pub outline: &'a Outline,
    pub client: &'a Client,
    pub kept: &'a Kept,
}

impl Compactor<'_> {
    /// The code without what the library no longer declares. If it `is_checked`, it also loses its
    /// checks, and the long names that guard against the user's.
    pub fn compact(&self, code: &str, is_checked: bool) -> syn::Result<String> {
        let mut file = syn::parse_str(code)?;
        let nothing = || Item::Verbatim(TokenStream::new());
        edit(&mut file, &mut |item| match item {
            Item::Impl(syn::ItemImpl { trait_: Some((path, _)), items, .. }) => {
                let Some(id) = self.exported(&last(path)) else { return };
                let declared = |it: &ImplItem| self.outline.member(id, &member_name(it)?);
                items.retain(|it| declared(it).is_none_or(|id| self.kept.items[id].is_some()));
                if is_checked {
                    tidy(item, false);
                }
            }
            Item::Use(import) => self.trim(&mut import.tree),
            Item::Mod(_) | Item::Const(_) if is_checked && !self.client.is_variable => {
                *item = nothing();
            }
            _ => {}
        });
        if !is_checked {
            return Ok(minify(file.to_token_stream()));
        }
        let called = words(file.to_token_stream());
        let is_called = |name: &String| {
            self.client.own.contains(name)
                || called.windows(2).any(|it| it[0] == "." && it[1] == *name)
        };
        edit(&mut file, &mut |item| {
            if let Item::Impl(syn::ItemImpl { trait_: None, items, .. }) = item
                && items.iter().all(|it| {
                    member_name(it).is_some_and(|it| !it.starts_with('_') && !is_called(&it))
                })
            {
                *item = nothing();
            }
        });
        let used = called.into_iter().collect();
        Ok(minify(self.shorten(file.to_token_stream(), &used)))
    }

    fn exported(&self, name: &str) -> Option<usize> {
        self.outline.item(&self.outline.exports.iter().find(|it| it.name == name)?.item)
    }

    /// Drops the imports of traits that are gone.
    fn trim(&self, tree: &mut UseTree) {
        let is_gone = |name: &syn::Ident| {
            self.exported(&name.to_string()).is_some_and(|id| self.kept.items[id].is_none())
        };
        match tree {
            UseTree::Path(it) => self.trim(&mut it.tree),
            UseTree::Group(group) => {
                let trees = std::mem::take(&mut group.items).into_iter();
                group.items.extend(
                    trees.filter(|it| !matches!(it, UseTree::Rename(it) if is_gone(&it.ident))),
                );
            }
            _ => {}
        }
    }

    fn shorten(&self, tokens: TokenStream, used: &HashSet<String>) -> TokenStream {
        let tokens = list(tokens);
        let (mut short, mut rest) = (Vec::new(), &tokens[..]);
        while let [token, after @ ..] = rest {
            if let Some((name, after)) = self.standard(rest) {
                short.push(name.clone());
                rest = after;
                continue;
            }
            // `<Self as path::Trait>::Type` is plain in that trait's `impl`, or in a subtrait's.
            if is_punct(Some(token), '<')
                && is_word(after.first(), "Self")
                && is_word(after.get(2), "crate")
                && let Some(end) = after.iter().position(|it| is_punct(Some(it), '>'))
                && is_punct(after.get(end + 4), '<')
            {
                short.extend(quote!(Self));
                rest = &after[end + 1..];
                continue;
            }
            short.push(match token {
                TokenTree::Group(group) => regroup(group, self.shorten(group.stream(), used)),
                TokenTree::Ident(name) => {
                    self.local(&name.to_string(), used).unwrap_or(name.clone()).into()
                }
                other => other.clone(),
            });
            rest = after;
        }
        short.into_iter().collect()
    }

    /// The last name of a path into `::core`, if the solution has that name in scope anyway.
    fn standard<'t>(&self, tokens: &'t [TokenTree]) -> Option<(&'t TokenTree, &'t [TokenTree])> {
        (starts_with(tokens, [':', ':']) && is_word(tokens.get(2), "core")).then_some(())?;
        let (mut rest, mut found) = (&tokens[3..], None);
        while let (true, [_, _, name @ TokenTree::Ident(_), after @ ..]) =
            (starts_with(rest, [':', ':']), rest)
        {
            let word = name.to_string();
            let is_macro = is_punct(after.first(), '!') && rest.len() + 3 == tokens.len();
            let is_primitive =
                is_word(tokens.get(5), "primitive") && rest.len() + 6 == tokens.len();
            let is_plain = is_primitive || PRELUDE.split(' ').any(|it| it == word);
            if !self.client.hides(&word)
                && (is_plain || (is_macro && !self.client.hides_macro(&word)))
            {
                found = Some((name, after));
            }
            rest = after;
        }
        found
    }

    /// A generated local name without its underscores, if nothing else has that name.
    fn local(&self, name: &str, used: &HashSet<String>) -> Option<syn::Ident> {
        let short = name.strip_prefix("__").filter(|it| it.starts_with(char::is_lowercase))?;
        let short = if short == "search" { "sc" } else { short };
        let is_free = !used.contains(short)
            && !self.client.has(&["const", "static", "struct"], short)
            && self.outline.members(name).is_empty()
            && !self.client.own.iter().any(|it| it == name);
        is_free.then(|| syn::parse_str::<syn::Ident>(short).ok().map(|_| ident(short)))?
    }
}
