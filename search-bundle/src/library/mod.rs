//! The copy of `search-core` that goes into a bundle.

mod bodies;
mod names;
mod shake;
mod shorten;

use anyhow::{Context, Result};
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{ImplItem, Item, Visibility, parse_quote};

pub use names::Names;

use crate::minify::{Advice, minify};

/// The workspace pins the library to the command's own version.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
/// Each file under the library's `src`, by its path from there.
pub const SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));

pub struct Library(Vec<Item>);

impl Library {
    /// The items that code with these names can reach.
    pub fn used_by(names: &Names) -> Result<Self> {
        let mut items = load("lib.rs", "")?;
        shake::shake(&mut items, names.clone());
        confine(&mut items, names);
        Ok(Self(items))
    }

    /// The library for the compiler to check and to trace, with the attributes that word its errors.
    pub fn traced(&self) -> String {
        let mut items = self.0.clone();
        bodies::mark(&mut items);
        Self::print(quote!(#(#items)*), Advice::Kept)
    }

    /// Drops what is missing from the compiler's output for [`traced`](Self::traced).
    pub fn keep_compiled(&mut self, compiled: &str, names: &Names) {
        bodies::empty_unused(&mut self.0, compiled);
        shake::shake(&mut self.0, names.clone());
    }

    pub fn with_long_names(&self) -> String {
        Self::print(self.0.iter().map(bare).collect(), Advice::Dropped)
    }

    /// The library in the fewest bytes that still serve code with these names.
    pub fn shortened(&self, names: &Names) -> String {
        let mut kept = names.clone();
        shorten::add_printed(&self.0, &mut kept);
        Self::print(shorten::shorten(self.0.clone(), &kept), Advice::Dropped)
    }

    fn print(items: TokenStream, advice: Advice) -> String {
        let (items, licence) = (relocate(items, 0), env!("CARGO_PKG_LICENSE"));
        let code = minify(quote!(mod search_core { #items }), advice);
        format!(
            "\n// search-core {VERSION}, a shortest-path library: the parts that this program uses.\n\
             // Licence: {licence}.\n\
             #[allow(warnings, unused, clippy::all, clippy::pedantic)]\n{code}"
        )
    }
}

/// Keeps the library's inner methods from shadowing the solution's own of the same name.
fn confine(items: &mut [Item], names: &Names) {
    for item in items {
        match item {
            Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) => confine(items, names),
            Item::Impl(block) => {
                for member in &mut block.items {
                    if let ImplItem::Fn(method) = member
                        && matches!(method.vis, Visibility::Restricted(_))
                        && names.has_member(&method.sig.ident)
                    {
                        method.vis = parse_quote!(pub(in crate));
                    }
                }
            }
            _ => {}
        }
    }
}

/// An item without its docs and advice, which mention names that its code does not.
fn bare(item: &Item) -> TokenStream {
    let code = minify(item.to_token_stream(), Advice::Dropped);
    code.parse().unwrap_or_else(|_| item.to_token_stream())
}

/// The items of a file whose modules lie in `folder`, as a build without features or tests has them.
fn load(file: &str, folder: &str) -> Result<Vec<Item>> {
    let (_, text) = SOURCES.iter().find(|(name, _)| *name == file).context("no such file")?;
    let mut items = syn::parse_file(text)?.items;
    items.retain(is_enabled);
    for item in &mut items {
        if let Item::Mod(module @ syn::ItemMod { content: None, .. }) = item {
            let stem = format!("{folder}{}", module.ident);
            let folder = format!("{stem}/");
            let items = load(&format!("{stem}.rs"), &folder);
            let items = items.or_else(|_| load(&format!("{stem}/mod.rs"), &folder))?;
            (module.content, module.semi) = (Some((syn::token::Brace::default(), items)), None);
        }
    }
    Ok(items)
}

/// The library's conditions are `test`, `feature = "..."` and their negations.
fn is_enabled(item: &Item) -> bool {
    let attrs = |input: syn::parse::ParseStream<'_>| {
        Ok((syn::Attribute::parse_outer(input)?, input.parse::<TokenStream>()?).0)
    };
    let attrs = syn::parse::Parser::parse2(attrs, item.to_token_stream()).unwrap_or_default();
    let conditions = attrs.iter().filter(|attr| attr.path().is_ident("cfg"));
    conditions
        .into_iter()
        .all(|attr| attr.parse_args::<syn::MetaList>().is_ok_and(|it| it.path.is_ident("not")))
}

/// Makes tokens that stand `depth` modules below the library's root work in any crate.
fn relocate(tokens: TokenStream, depth: usize) -> TokenStream {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let word = |at: Option<usize>, word: &str| matches!(at.and_then(|at| tokens.get(at)), Some(TokenTree::Ident(it)) if it == word);
    let relocated = tokens.iter().enumerate().map(|(at, token)| match token {
        TokenTree::Ident(name) if name == "crate" => {
            let supers = std::iter::repeat_n(quote!(super), depth);
            if depth == 0 { quote!(self) } else { quote!(#(#supers)::*) }
        }
        // `pub` is shorter than `pub(crate)` and its kin. Only what `confine` wrote stays.
        TokenTree::Group(group)
            if word(at.checked_sub(1), "pub")
                && group.delimiter() == Delimiter::Parenthesis
                && group.stream().to_string() != "in crate"
                && syn::parse2::<Visibility>(quote!(pub #group)).is_ok() =>
        {
            TokenStream::new()
        }
        TokenTree::Group(group) => {
            let depth = depth + usize::from(word(at.checked_sub(2), "mod"));
            Group::new(group.delimiter(), relocate(group.stream(), depth)).into_token_stream()
        }
        other => other.to_token_stream(),
    });
    relocated.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_whole_library_compiles_shortened_in_both_editions() {
        let tokens = shorten::shorten(load("lib.rs", "").unwrap(), &Names::default());
        let library = Library::print(tokens, Advice::Dropped);
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("whole.rs"), library + "fn main() {}").unwrap();
        for edition in ["2021", "2024"] {
            let output = crate::compiler::rustc()
                .args(["whole.rs", "--emit=metadata", "--error-format=short", "--edition", edition])
                .current_dir(&folder)
                .output()
                .unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        }
    }
}
