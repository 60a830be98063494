//! Makes modules of the package's own library and of the path dependencies that the code names.

use std::collections::HashSet;

use anyhow::{Result, anyhow};
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::ItemMacro;
use syn::spanned::Spanned;

use super::modules::Folders;
use super::text::place;
use super::{Reader, Scope, SourceFile, Text, conditions};
use crate::library::NAME;
use crate::package::Node;
use crate::tokens::{is_word, list};

/// The libraries of a graph of packages, of which the solution's is the first.
pub struct Libraries<'a> {
    graph: &'a [Node],
    /// The module that each becomes.
    modules: Vec<String>,
    seen: HashSet<usize>,
    /// The items of those that have been read, each after those that it uses.
    read: Vec<(usize, Text)>,
    pub export_macros: bool,
}

impl<'a> Libraries<'a> {
    pub fn new(graph: &'a [Node]) -> Self {
        let mut modules = Vec::new();
        for (at, node) in graph.iter().enumerate() {
            // The solution may have its own use for a dependency's name, and two may share one.
            let name = node.library().map_or("", |it| &it.name);
            let mut module = format!("{name}{}", if at == 0 { "" } else { "_crate" });
            while modules.contains(&module) {
                module.push('_');
            }
            modules.push(module);
        }
        Self { graph, modules, seen: HashSet::new(), read: Vec::new(), export_macros: false }
    }

    /// What the code of a package can name.
    pub fn scope(&self, at: usize) -> Scope {
        let node = self.graph.get(at);
        let alias = node.and_then(Node::library_alias);
        let roots: HashSet<_> = alias.into_iter().chain([NAME.into()]).collect();
        let mut scope = Scope {
            package_folder: node.map(|it| it.folder().display().to_string()),
            // The solution's own features are left to the judge, who sets none.
            features: node.filter(|_| at > 0).map(|it| it.features.clone()),
            crates: roots.iter().map(|name| (name.clone(), NAME.into())).collect(),
            roots,
            ..Scope::default()
        };
        for (name, place) in node.iter().flat_map(|it| &it.paths) {
            match place {
                Ok(place) => scope.crates.insert(name.clone(), self.modules[*place].clone()),
                Err(why) => scope.refused.insert(name.clone(), why.clone()),
            };
        }
        scope
    }

    /// Puts the libraries before the solution's items, where their macros cannot affect them.
    pub fn inline(&mut self, reader: &mut Reader, solution: &mut SourceFile) -> Result<()> {
        self.read_used(reader)?;
        let inner_attrs = solution.syntax()?.attrs;
        let start = inner_attrs.last().map_or(0, |attr| attr.span().byte_range().end);
        for (at, items) in self.read.drain(..) {
            let name = &self.modules[at];
            let lift = if reader.macro_uses.contains(name) { "#[macro_use]\n" } else { "" };
            let head = format!("\n#[allow(dead_code, unused)]\n{lift}pub mod {name} {{\n");
            solution.replace(start..start, items.between(items.place(1), &head, "}\n"));
        }
        Ok(())
    }

    /// Reads the libraries that the crate just read has named.
    fn read_used(&mut self, reader: &mut Reader) -> Result<()> {
        let used = std::mem::take(&mut reader.used);
        for (at, node) in self.graph.iter().enumerate() {
            let Some(library) = node.library() else { continue };
            if !used.contains(&self.modules[at]) || !self.seen.insert(at) {
                continue;
            }
            let root = library.src_path.as_std_path();
            reader.scope = Scope { inside: Some(self.modules[at].clone()), ..self.scope(at) };
            let items = reader.module(root, &Folders::of_root(root))?.finish()?;
            // In a module of their own, the macros' names cannot mean other items too.
            let tail = match &*reader.scope.exports.concat() {
                "" => "\n".into(),
                list => format!("\nmod __macros {{\n{list}}}\npub(crate) use self::__macros::*;\n"),
            };
            self.export_macros |= !reader.scope.exports.is_empty();
            self.read_used(reader)?;
            self.read.push((at, items.between(&place(root, 1), "", &tail)));
        }
        reader.used.extend(used);
        Ok(())
    }
}

/// `#[macro_export]` would put a macro at the bundle's root, not at the library's. So it goes, the
/// modules around the macro get `#[macro_use]`, and the library's root exports it by name.
pub fn note_export(reader: &mut Reader, file: &mut SourceFile, item: &ItemMacro) {
    let export = item.attrs.iter().find(|attr| attr.path().is_ident("macro_export"));
    if let (Some(_), Some(export)) = (&reader.scope.inside, export) {
        file.remove(export.span());
        let conditions = [reader.conditions.clone(), conditions::of(&item.attrs)].concat();
        let (attrs, name) = (conditions::attributes(&conditions), item.ident.to_token_stream());
        reader.scope.exports.push(format!("{attrs}pub(crate) use {name};\n"));
    }
}

/// Turns each `pub use` into `pub(crate) use`, since such a macro can be exported no farther.
pub fn narrow_imports(text: &mut Text) -> Result<()> {
    fn find(tokens: TokenStream, ends: &mut Vec<usize>) {
        let tokens = list(tokens);
        for (at, token) in tokens.iter().enumerate() {
            if let TokenTree::Group(group) = token {
                find(group.stream(), ends);
            } else if is_word(Some(token), "pub") && is_word(tokens.get(at + 1), "use") {
                ends.push(token.span().byte_range().end);
            }
        }
    }
    let mut ends = Vec::new();
    find(text.to_string().parse().map_err(|error| anyhow!("{error}"))?, &mut ends);
    for end in ends.into_iter().rev() {
        text.insert_in_line(end, "(crate)");
    }
    Ok(())
}
