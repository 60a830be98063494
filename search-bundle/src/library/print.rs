//! Prints the nodes that stay, as a module that works in any crate.

use std::collections::{BTreeMap, HashSet};

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{format_ident, quote};

use super::NAME;
use super::mentions::Import;
use super::outline::{Id, Kind, Node, Outline, ROOT, SOLUTION};
use crate::tokens::{is_punct, is_word, list, regroup};

pub fn print(outline: &Outline, is_live: &[bool]) -> TokenStream {
    let mentions = &outline.nodes[SOLUTION].mentions;
    let calls = mentions.calls.iter().map(|call| &call.name);
    let names = mentions.paths.iter().flatten().chain(&mentions.members).chain(calls);
    Printer { outline, is_live, solution_names: names.collect() }.node(ROOT)
}

struct Printer<'a> {
    outline: &'a Outline,
    is_live: &'a [bool],
    solution_names: HashSet<&'a String>,
}

impl Printer<'_> {
    fn node(&self, id: Id) -> TokenStream {
        let node = &self.outline.nodes[id];
        let head = relocate(node.head.clone(), self.must_stay_hidden(id));
        if !node.has_braces {
            return head;
        }
        let mut imports = BTreeMap::<String, (TokenStream, UseTree)>::new();
        let mut body = TokenStream::new();
        for &child in node.children.iter().filter(|&&child| self.is_live[child]) {
            match &self.outline.nodes[child].kind {
                Kind::Import { is_item: false, .. } => {}
                Kind::Import { import, .. } => {
                    let head = self.node(child);
                    let entry =
                        imports.entry(head.to_string()).or_insert((head, UseTree::default()));
                    entry.1.insert(&self.relative(import, id));
                }
                _ => body.extend(self.node(child)),
            }
        }
        let imports = imports.into_values().map(|(head, tree)| {
            let tree = tree.print();
            quote!(#head use #tree;)
        });
        quote!(#head { #(#imports)* #body })
    }

    /// `pub` is shorter than `pub(crate)`, but the library's inner names must not shadow the
    /// solution's own, and a macro cannot be exported so.
    fn must_stay_hidden(&self, id: Id) -> bool {
        let nodes = &self.outline.nodes;
        let node = &nodes[id];
        let is_exposed = matches!(node.kind, Kind::Member { .. })
            || self.outline.ancestors(node.module).all(|it| nodes[it].visible_in.is_none());
        let is_macro = |it: &Node| matches!(it.kind, Kind::MacroRules) && it.name == node.name;
        (is_exposed && self.solution_names.contains(&node.name))
            || (matches!(node.kind, Kind::Import { .. }) && nodes.iter().any(is_macro))
    }

    /// The same import, with `super`s in place of `crate`.
    fn relative(&self, import: &Import, module: Id) -> Import {
        let mut import = import.clone();
        if import.path[0] == "crate" {
            let supers = self.outline.ancestors(module).skip(1).map(|_| "super".to_owned());
            import.path.splice(..1, supers.chain((module == ROOT).then(|| "self".into())));
        }
        import
    }
}

/// Points `crate` at the library's module, and widens each restricted visibility to `pub`, or to
/// that module if the code `is_hidden`.
fn relocate(tokens: TokenStream, is_hidden: bool) -> TokenStream {
    let (tokens, name) = (list(tokens), format_ident!("{NAME}"));
    let mut relocated = Vec::new();
    for token in &tokens {
        match token {
            TokenTree::Ident(word) if word == "crate" => relocated.extend(quote!(crate::#name)),
            TokenTree::Group(group)
                if is_word(relocated.last(), "pub") && is_restriction(group) =>
            {
                if is_hidden {
                    relocated.extend(quote!((in crate::#name)));
                }
            }
            TokenTree::Group(group) => {
                relocated.push(regroup(group, relocate(group.stream(), false)));
            }
            other => relocated.push(other.clone()),
        }
    }
    relocated.into_iter().collect()
}

/// Tells `pub(crate)` from a public field whose type is a tuple.
fn is_restriction(group: &proc_macro2::Group) -> bool {
    let inside = list(group.stream());
    group.delimiter() == Delimiter::Parenthesis
        && ["crate", "super", "self", "in"].iter().any(|word| is_word(inside.first(), word))
        && !is_punct(inside.get(1), ':')
}

/// Imports, merged where their paths begin alike.
#[derive(Default)]
struct UseTree {
    /// The names under which the path up to here is imported.
    names: Vec<String>,
    branches: BTreeMap<String, UseTree>,
}

impl UseTree {
    fn insert(&mut self, import: &Import) {
        let path = import.path.iter();
        let end = path.fold(self, |tree, name| tree.branches.entry(name.clone()).or_default());
        end.names.push(import.name.clone());
    }

    fn print(&self) -> TokenStream {
        let mut trees = Vec::new();
        for (segment, tree) in &self.branches {
            let ident = format_ident!("{segment}");
            trees.extend(tree.names.iter().map(|name| match &**name {
                "*" => quote!(#ident::*),
                _ if name == segment => quote!(#ident),
                _ => {
                    let alias = format_ident!("{name}");
                    quote!(#ident as #alias)
                }
            }));
            if !tree.branches.is_empty() {
                let rest = tree.print();
                trees.push(quote!(#ident::#rest));
            }
        }
        if trees.len() == 1 { trees.remove(0) } else { quote!({ #(#trees),* }) }
    }
}
