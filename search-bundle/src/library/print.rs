//! Prints the nodes that stay, as a module that works in any crate.

use std::collections::BTreeMap;

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Item, Visibility};

use super::NAME;
use super::client::Client;
use super::flatten::THREAD_LOCAL;
use super::mentions::Mention;
use super::outline::{Id, Outline};
use super::probe;
use super::reach::{Kept, Plan};
use super::syntax::{ident, label};
use crate::tokens::{ends_with, is_punct, is_word, list, regroup};

/// The traits outside std's prelude that code imports for their methods, and then need not name.
const METHOD_TRAITS: [&str; 9] =
    ["Any", "Borrow", "BuildHasher", "Error", "FromStr", "Hash", "Hasher", "RangeBounds", "Write"];

pub struct Printer<'a> {
    pub outline: &'a Outline,
    pub client: &'a Client,
    pub kept: &'a Kept,
    pub plan: Plan<'a>,
}

impl Printer<'_> {
    pub fn module(&self) -> TokenStream {
        let mut blocks: Vec<(TokenStream, Option<TokenStream>)> = Vec::new();
        let mut inherent = BTreeMap::new();
        for (id, members) in self.items() {
            let head = self.node(id, &|_| {});
            // Inherent `impl`s with the same head become one.
            let is_inherent = self.outline.nodes[id]
                .header
                .as_ref()
                .is_some_and(super::impls::Header::is_inherent);
            let at = if is_inherent {
                *inherent.entry(head.to_string()).or_insert(blocks.len())
            } else {
                blocks.len()
            };
            if at == blocks.len() {
                blocks.push((head, None));
            }
            if let Some(members) = members {
                blocks[at]
                    .1
                    .get_or_insert_default()
                    .extend(members.iter().map(|&id| self.node(id, &|_| {})));
            }
        }
        let items = blocks.into_iter().map(|(head, members)| match members {
            Some(members) => quote!(#head { #members }),
            None => head,
        });
        let (name, exports, imports) = (ident(NAME), self.exports(), self.imports());
        let items = qualify_macros(items.collect(), &|name| self.client.hides_macro(name));
        quote!(mod #name { #exports mod all { #imports #items } })
    }

    /// The lines of the module with the markers of a probe, and the node on each.
    pub fn probe(&self, off: &[String]) -> Vec<(Option<Id>, String)> {
        let (exports, imports, markers) = (self.exports(), self.imports(), probe::markers());
        let mut lines =
            vec![(None, format!("mod {NAME} {{ {exports} mod all {{ {imports} {markers}"))];
        let line = |id: Id| {
            let code = self.node(id, &|item| probe::instrument(self.outline, id, off, item));
            let code = qualify_macros(code, &|name| self.client.hides_macro(name)).to_string();
            let is_marked = self.outline.is_callee(id)
                && !matches!(self.outline.nodes[id].item, Item::Static(_));
            (
                Some(id),
                if is_marked { format!("#[deprecated = \"node {id}\"] {code}") } else { code },
            )
        };
        for (id, members) in self.items() {
            lines.push(line(id));
            if let Some(members) = members {
                lines.push((None, "{".into()));
                lines.extend(members.into_iter().map(line));
                lines.push((None, "}".into()));
            }
        }
        lines.push((None, "}}".into()));
        lines
    }

    /// Each item, with its members if it is a trait or an `impl`.
    fn items(&self) -> impl Iterator<Item = (Id, Option<Vec<Id>>)> {
        let is_kept = |id: &Id| self.kept.items[*id].is_some();
        let nodes = &self.outline.nodes;
        (0..nodes.len()).filter(is_kept).filter(|&id| nodes[id].parent.is_none()).map(move |id| {
            let has_members = matches!(nodes[id].item, Item::Trait(_) | Item::Impl(_));
            (id, has_members.then(|| nodes[id].members.iter().copied().filter(is_kept).collect()))
        })
    }

    /// The code of a node, up to its members.
    fn node(&self, id: Id, edit: &dyn Fn(&mut Item)) -> TokenStream {
        let (node, Some(mut item)) = (&self.outline.nodes[id], self.kept.items[id].clone()) else {
            return TokenStream::new();
        };
        edit(&mut item);
        let is_exported = || self.outline.exports.iter().any(|it| it.item == node.name);
        let is_seen = node.is_type() || self.client.words.contains(&node.name) || is_exported();
        let owner = self.outline.header_around(id).and_then(|it| self.outline.item(&it.owner));
        let is_seen = is_seen && owner.is_none_or(|id| self.outline.nodes[id].is_public);
        if let Some((_, visibility)) = label(&mut item).filter(|_| node.is_public && is_seen) {
            *visibility = syn::parse_quote!(pub);
        }
        match &mut item {
            Item::Struct(it) => {
                for field in &mut it.fields {
                    let is_seen = field
                        .ident
                        .as_ref()
                        .is_none_or(|it| self.client.words.contains(&it.to_string()));
                    if !(node.is_public && is_seen && matches!(field.vis, Visibility::Public(_))) {
                        field.vis = Visibility::Inherited;
                    }
                }
            }
            Item::Const(it) if self.plan.off.contains(&node.name) => {
                *it.expr = syn::parse_quote!(false);
            }
            Item::Static(it) if it.attrs.iter().any(|it| it.path().is_ident(THREAD_LOCAL)) => {
                it.attrs.clear();
                return quote!(thread_local! { #it });
            }
            Item::Trait(_) | Item::Impl(_) => {
                let mut head = list(item.into_token_stream());
                head.pop();
                return head.into_iter().collect();
            }
            _ => {}
        }
        item.into_token_stream()
    }

    fn exports(&self) -> TokenStream {
        let mut modules = BTreeMap::<_, Vec<_>>::new();
        for export in &self.outline.exports {
            let is_named = |name: &String| self.client.words.contains(name);
            if !export.module.is_empty() && !is_named(&export.module) {
                continue;
            }
            let names = modules.entry(&export.module).or_default();
            let Some(id) =
                self.outline.item(&export.item).filter(|&id| self.kept.items[id].is_some())
            else {
                continue;
            };
            // A call needs a trait in scope without naming it.
            let mut members = self.outline.nodes[id].members.iter();
            if is_named(&export.name)
                || members.any(|&id| self.client.own.contains(&self.outline.nodes[id].name))
            {
                let (item, name) = (ident(&export.item), ident(&export.name));
                names.push(if item == name { quote!(#name) } else { quote!(#item as #name) });
            }
        }
        let modules = modules.into_iter().map(|(module, names)| {
            let Some(module) = (!module.is_empty()).then(|| ident(module)) else {
                return quote!(pub use self::all::{#(#names),*};);
            };
            quote!(pub mod #module { pub use super::all::{#(#names),*}; })
        });
        modules.collect()
    }

    fn imports(&self) -> TokenStream {
        let mut tree = UseTree::default();
        for (name, import) in &self.outline.imports {
            let mut nodes = self.outline.nodes.iter().zip(&self.kept.items);
            let may_serve_unnamed = self.plan.usage.is_none()
                || METHOD_TRAITS.contains(&&**name)
                || self.plan.missed.names(name);
            if self.kept.mentioned.contains(&Mention::Name(name.clone()))
                || (may_serve_unnamed
                    && nodes.any(|it| it.1.is_some() && import.modules.contains(&it.0.module)))
            {
                let end = import
                    .path
                    .iter()
                    .fold(&mut tree, |tree, name| tree.branches.entry(name).or_default());
                end.is_imported = true;
            }
        }
        let tree = tree.print();
        quote!(use #tree;)
    }
}

/// Writes `std::vec!` for `vec!` where a solution's macro could hide it, since those are in scope
/// in all code after them.
pub fn qualify_macros(tokens: TokenStream, is_hidden: &dyn Fn(&str) -> bool) -> TokenStream {
    let tokens = list(tokens);
    let mut qualified = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let (before, after) = (&tokens[..at], &tokens[at + 1..]);
        if let (TokenTree::Ident(name), [bang, TokenTree::Group(_), ..]) = (token, after)
            && is_punct(Some(bang), '!')
            && is_hidden(&name.to_string())
            && !ends_with(before, [':', ':'])
            // A keyword, as in `if !(...)`, does not parse.
            && syn::parse2::<syn::Ident>(quote!(#name)).is_ok()
        {
            qualified.extend(quote!(std::));
        }
        qualified.push(match token {
            TokenTree::Group(group) => regroup(group, qualify_macros(group.stream(), is_hidden)),
            other => other.clone(),
        });
    }
    qualified.into_iter().collect()
}

/// Points `crate` at the library's module.
pub fn relocate(tokens: TokenStream) -> TokenStream {
    let (name, mut relocated) = (ident(NAME), Vec::new());
    for token in tokens {
        match &token {
            TokenTree::Ident(word) if word == "crate" => relocated.extend(quote!(crate::#name)),
            TokenTree::Group(group)
                if is_word(relocated.last(), "pub") && group.stream().to_string() == "crate" =>
            {
                relocated.extend(quote!((in crate::#name)));
            }
            TokenTree::Group(group) => relocated.push(regroup(group, relocate(group.stream()))),
            _ => relocated.push(token),
        }
    }
    relocated.into_iter().collect()
}

/// Imports, merged where their paths begin alike.
#[derive(Default)]
struct UseTree<'a> {
    is_imported: bool,
    branches: BTreeMap<&'a str, UseTree<'a>>,
}

impl UseTree<'_> {
    fn print(&self) -> TokenStream {
        let mut trees = Vec::new();
        for (segment, tree) in &self.branches {
            let (segment, rest) = (ident(segment), tree.print());
            trees.extend(tree.is_imported.then(|| quote!(#segment)));
            trees.extend((!tree.branches.is_empty()).then(|| quote!(#segment::#rest)));
        }
        if trees.len() == 1 { trees.remove(0) } else { quote!({ #(#trees),* }) }
    }
}
