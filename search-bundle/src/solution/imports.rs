//! Points the paths that name an inlined crate at its module. That of `search-core` has no macros
//! to import.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::{ItemExternCrate, ItemUse, UseTree};

use super::{Reader, SourceFile, Text};
use crate::library::NAME;
use crate::tokens::{ends_with, is_punct, is_word, list, regroup, starts_with};

const COLONS: [char; 2] = [':', ':'];

pub fn rewrite(reader: &mut Reader, file: &mut SourceFile, syntax: &syn::File) {
    Imports { reader, file }.visit_file(syntax);
    redirect_file(reader, file, file.tokens.clone());
}

struct Imports<'a> {
    reader: &'a mut Reader,
    file: &'a mut SourceFile,
}

impl Visit<'_> for Imports<'_> {
    fn visit_item_extern_crate(&mut self, item: &ItemExternCrate) {
        let Some(module) = self.reader.crates.get(&item.ident.to_string()).cloned() else { return };
        let alias = item.rename.as_ref().map(|(_, alias)| alias.to_string());
        self.reader.crates.extend(alias.clone().map(|alias| (alias, module.clone())));
        if module == NAME {
            self.reader.roots.extend(alias);
        } else if item.attrs.iter().any(|attr| attr.path().is_ident("macro_use")) {
            self.reader.imports_all_macros = true;
            self.reader.used.insert(module);
        }
        self.file.remove(item.span());
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        if !self.keeps(&item.tree, None) {
            self.file.remove(item.span());
        }
    }
}

impl Imports<'_> {
    /// Whether anything is left of a `use` tree. `path` is the first and last name before it.
    fn keeps(&mut self, tree: &UseTree, path: Option<(&Ident, &Ident)>) -> bool {
        let (name, alias) = match tree {
            UseTree::Path(it) => {
                return self.keeps(&it.tree, Some((path.map_or(&it.ident, |it| it.0), &it.ident)));
            }
            UseTree::Group(group) => {
                let mut kept = false;
                for pair in group.items.pairs() {
                    if self.keeps(pair.value(), path) {
                        kept = true;
                    } else {
                        self.file.remove(pair.span());
                    }
                }
                return kept;
            }
            UseTree::Glob(_) => return true,
            UseTree::Name(it) => (&it.ident, None),
            UseTree::Rename(it) => (&it.ident, Some(it.rename.to_string())),
        };
        let (root, parent) = path.unwrap_or((name, name));
        let name = if name == "self" { parent } else { name }.to_string();
        // Under its own name a crate would clash with the inlined module.
        if *root == name && root == parent && self.reader.crates.contains_key(&name) {
            if self.reader.roots.contains(&name) {
                self.reader.roots.extend(alias.clone());
            }
            return alias.is_some();
        }
        if !self.reader.roots.contains(&root.to_string()) {
            return true;
        }
        match &*name {
            "moves" => self.reader.moves.extend(alias),
            "step" => {}
            "SearchSpace" => {
                self.reader.derives.extend(alias);
                return true;
            }
            _ => return true,
        }
        false
    }
}

/// If `tokens` start with the name of an inlined crate: how many do so, with any `::` before the
/// name, and the crate's module.
fn crate_path(
    reader: &Reader,
    before: &[TokenTree],
    tokens: &[TokenTree],
) -> Option<(usize, String)> {
    let length = if starts_with(tokens, COLONS) { 3 } else { 1 };
    let TokenTree::Ident(name) = tokens.get(length - 1)? else { return None };
    let module = match &reader.inside {
        Some(library) if name == "crate" => library,
        _ => reader.crates.get(&name.to_string())?,
    };
    let continues = if length == 3 {
        // A keyword does not parse as an identifier, and of the keywords only these begin a path.
        let is_lifetime = matches!(before, [.., tick, _] if is_punct(Some(tick), '\''));
        !is_lifetime
            && before.last().is_some_and(|last| {
                syn::parse2::<Ident>(last.to_token_stream()).is_ok()
                    || ["crate", "self", "super", "Self"].contains(&&*last.to_string())
            })
    } else {
        // A method or a macro's variable may have a crate's name.
        ends_with(before, COLONS)
            || (is_punct(before.last(), '.') && !ends_with(before, ['.', '.']))
            || (is_punct(before.last(), '$') && name != "crate")
    };
    // A variable that is cast may have a package's name too.
    let after = &tokens[length..];
    let is_renamed =
        is_word(after.first(), "as") && (module == NAME || is_word(before.last(), "use"));
    ((starts_with(after, COLONS) || is_renamed) && !continues).then(|| (length, module.clone()))
}

pub fn redirect_file(reader: &mut Reader, file: &mut SourceFile, tokens: TokenStream) {
    let tokens = list(tokens);
    for (at, token) in tokens.iter().enumerate() {
        if let TokenTree::Group(group) = token {
            redirect_file(reader, file, group.stream());
        } else if let Some((length, module)) = crate_path(reader, &tokens[..at], &tokens[at..]) {
            let bytes =
                token.span().byte_range().start..tokens[at + length - 1].span().byte_range().end;
            // `use::name` has no space before its colons.
            let text = format!("{}crate::{module}", if length == 1 { "" } else { " " });
            file.replace(bytes, Text::at(&file.place(token.span()), &text));
            reader.used.insert(module);
        }
    }
}

/// The same for generated code.
pub fn redirect(reader: &Reader, tokens: TokenStream) -> TokenStream {
    let tokens = list(tokens);
    let (mut redirected, mut at) = (Vec::new(), 0);
    while let Some(token) = tokens.get(at) {
        if let Some((length, module)) = crate_path(reader, &tokens[..at], &tokens[at..]) {
            let module = format_ident!("{module}");
            redirected.extend(quote!(crate::#module));
            at += length;
            continue;
        }
        redirected.push(match token {
            TokenTree::Group(group) => regroup(group, redirect(reader, group.stream())),
            other => other.clone(),
        });
        at += 1;
    }
    redirected.into_iter().collect()
}
