//! Reads the library's files into one stream of tokens.

use anyhow::{Context, Result, anyhow};
use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::quote;

use crate::minify::strip;
use crate::tokens::{ends_with, is_punct, is_word, list, regroup, words};

/// Each file under the library's `src`, by its path from there.
pub type Files<'a> = &'a [(&'a str, &'a str)];

pub const SOURCES: Files<'_> = include!(concat!(env!("OUT_DIR"), "/sources.rs"));

pub fn file<'a>(files: Files<'a>, name: &str) -> Option<&'a str> {
    files.iter().find(|file| file.0 == name).map(|file| file.1)
}

pub fn load(files: Files<'_>) -> Result<TokenStream> {
    let tokens = module(files, file(files, "lib.rs").context("the library has no lib.rs")?, "")?;
    let words = words(tokens.clone());
    let definitions = words.windows(3).filter(|it| it[0] == "macro_rules");
    Ok(qualify_macros(tokens, &definitions.map(|it| &*it[2]).collect::<Vec<_>>()))
}

/// The tokens of a file whose own modules lie in `folder`, with those inlined.
fn module(files: Files<'_>, text: &str, folder: &str) -> Result<TokenStream> {
    let tokens = text.parse().map_err(|error| anyhow!("in the library's {folder}: {error}"))?;
    let mut tokens = list(strip(tokens, &["diagnostic"]));
    for at in 2..tokens.len() {
        if is_word(tokens.get(at - 2), "mod") && is_punct(tokens.get(at), ';') {
            let stem = format!("{folder}{}", tokens[at - 1]);
            let text = [".rs", "/mod.rs"].iter().find_map(|end| file(files, &(stem.clone() + end)));
            let text = text.with_context(|| format!("the library has no file for {stem}"))?;
            tokens[at] = Group::new(Delimiter::Brace, module(files, text, &(stem + "/"))?).into();
        }
    }
    Ok(tokens.into_iter().collect())
}

/// Writes `std::vec!` for `vec!`, because a solution's macros are in scope in all code after them.
fn qualify_macros(tokens: TokenStream, own: &[&str]) -> TokenStream {
    let tokens = list(tokens);
    let mut qualified = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let (before, after) = (&tokens[..at], &tokens[at + 1..]);
        if let (TokenTree::Ident(name), [bang, TokenTree::Group(_), ..]) = (token, after)
            && is_punct(Some(bang), '!')
            && !own.iter().any(|own| name == own)
            && !ends_with(before, [':', ':'])
            && !is_punct(before.last(), '$')
            // A keyword, as in `if !(...)`, does not parse.
            && syn::parse2::<Ident>(quote!(#name)).is_ok()
        {
            qualified.extend(quote!(std::));
        }
        qualified.push(match token {
            TokenTree::Group(group) => regroup(group, qualify_macros(group.stream(), own)),
            other => other.clone(),
        });
    }
    qualified.into_iter().collect()
}
