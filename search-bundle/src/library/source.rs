//! Reads the library's files into one stream of tokens.

use anyhow::{Context, Result, anyhow};
use proc_macro2::{Delimiter, Group, TokenStream};

use crate::minify::strip;
use crate::tokens::{is_punct, is_word, list};

/// Each file under the library's `src`, by its path from there.
pub type Files<'a> = &'a [(&'a str, &'a str)];

pub const SOURCES: Files<'_> = include!(concat!(env!("OUT_DIR"), "/sources.rs"));

fn file<'a>(files: Files<'a>, name: &str) -> Option<&'a str> {
    files.iter().find(|file| file.0 == name).map(|file| file.1)
}

/// The whole crate with its modules inlined. Of the inert attributes, those named in `kept` stay.
pub fn load(files: Files<'_>, kept: &[&str]) -> Result<TokenStream> {
    module(files, file(files, "lib.rs").context("the library has no lib.rs")?, "", kept)
}

/// The tokens of a file whose own modules lie in `folder`, with those inlined.
fn module(files: Files<'_>, text: &str, folder: &str, kept: &[&str]) -> Result<TokenStream> {
    let tokens = text.parse().map_err(|error| anyhow!("in the library's {folder}: {error}"))?;
    let mut tokens = list(strip(tokens, kept));
    for at in 2..tokens.len() {
        if is_word(tokens.get(at - 2), "mod") && is_punct(tokens.get(at), ';') {
            let stem = format!("{folder}{}", tokens[at - 1]);
            let text = [".rs", "/mod.rs"].iter().find_map(|end| file(files, &(stem.clone() + end)));
            let text = text.with_context(|| format!("the library has no file for {stem}"))?;
            tokens[at] =
                Group::new(Delimiter::Brace, module(files, text, &(stem + "/"), kept)?).into();
        }
    }
    Ok(tokens.into_iter().collect())
}
