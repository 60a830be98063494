//! Points the paths that name the library at its inlined copy, which has no macros to import.

use proc_macro2::{Group, Ident, Spacing, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::{ItemExternCrate, ItemUse, UseTree};

use super::{Reader, SourceFile, Text};

const INLINED: &str = "crate::search_core";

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
        if self.reader.crates.contains(&item.ident.to_string()) {
            let alias = item.rename.iter().map(|(_, alias)| alias.to_string());
            self.reader.crates.extend(alias.clone());
            self.reader.roots.extend(alias);
            self.file.remove(item.span());
        }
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
            // Under its own name the crate would clash with the inlined module.
            _ if self.reader.crates.contains(&name) => {
                self.reader.roots.extend(alias.clone());
                return alias.is_some();
            }
            _ => return true,
        }
        false
    }
}

/// How many tokens at the head of `tokens` name the library's crate, with any `::` before it.
fn crate_path(reader: &Reader, before: &[TokenTree], tokens: &[TokenTree]) -> Option<usize> {
    let is =
        |token: &TokenTree, wanted| matches!(token, TokenTree::Punct(it) if it.as_char() == wanted);
    let colons = |tokens: &[TokenTree]| {
        matches!(tokens, [TokenTree::Punct(first), second, ..]
            if first.as_char() == ':' && first.spacing() == Spacing::Joint && is(second, ':'))
    };
    let length = if colons(tokens) { 3 } else { 1 };
    let (name, after) = (tokens.get(length - 1)?, &tokens[length..]);
    let continues = if length == 3 {
        // A keyword does not parse as an identifier, and of the keywords only these begin a path.
        before.last().is_some_and(|last| {
            syn::parse2::<Ident>(last.to_token_stream()).is_ok()
                || ["crate", "self", "super", "Self"].contains(&&*last.to_string())
        })
    } else {
        colons(&before[before.len().saturating_sub(2)..])
    };
    let is_path = colons(after) || after.first().is_some_and(|next| next.to_string() == "as");
    let is_lifetime = matches!(before, [.., tick, _] if is(tick, '\''));
    (is_path && (!continues || is_lifetime) && reader.crates.contains(&name.to_string()))
        .then_some(length)
}

fn redirect_file(reader: &mut Reader, file: &mut SourceFile, tokens: TokenStream) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    for (at, token) in tokens.iter().enumerate() {
        if let TokenTree::Group(group) = token {
            redirect_file(reader, file, group.stream());
        } else if let Some(length) = crate_path(reader, &tokens[..at], &tokens[at..]) {
            reader.uses_library = true;
            let bytes =
                token.span().byte_range().start..tokens[at + length - 1].span().byte_range().end;
            // `use::name` has no space before its colons.
            let text = if length == 1 { INLINED.into() } else { format!(" {INLINED}") };
            file.replace(bytes, Text::at(&file.place(token.span()), &text));
        }
    }
}

/// The same for generated code.
pub fn redirect(reader: &Reader, tokens: TokenStream) -> TokenStream {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let (mut redirected, mut at) = (TokenStream::new(), 0);
    while let Some(token) = tokens.get(at) {
        let length = crate_path(reader, &tokens[..at], &tokens[at..]);
        redirected.extend(match token {
            TokenTree::Group(it) => {
                Group::new(it.delimiter(), redirect(reader, it.stream())).into_token_stream()
            }
            _ if length.is_some() => quote!(crate::search_core),
            _ => token.to_token_stream(),
        });
        at += length.unwrap_or(1);
    }
    redirected
}
