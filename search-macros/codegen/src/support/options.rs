//! Parses lists of options, such as `world = Maze, hashed`.

use proc_macro2::{Ident, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Path, Token, parse_quote};

use super::Errors;

/// An option's name and an example of its use. The example shows whether it takes `= value`.
pub type Key = (&'static str, &'static str);

pub fn default_crate() -> Path {
    parse_quote!(::search_core)
}

/// Calls `value` for each known key, with the input just after the key and its `=`. After a
/// mistake it goes on at the next comma.
pub fn parse_options(
    tokens: TokenStream,
    attribute: &str,
    keys: &[Key],
    errors: &mut Errors,
    mut value: impl FnMut(&Ident, ParseStream<'_>) -> syn::Result<()>,
) {
    let mut seen = Vec::new();
    let mut option = |input: ParseStream<'_>| {
        let first: TokenTree = input.fork().parse()?;
        let unknown = || syn::Error::new(first.span(), unknown(&first, attribute, keys));
        let key = Ident::parse_any(input).map_err(|_| unknown())?;
        let &(name, example) = keys.iter().find(|(name, _)| key == name).ok_or_else(unknown)?;
        if seen.contains(&name) {
            let message = format!("`{name}` is given twice; keep one");
            return Err(syn::Error::new(key.span(), message));
        }
        seen.push(name);
        let misuse = |span| {
            syn::Error::new(span, format!("write `{name}` like this: `#[{attribute}({example})]`"))
        };
        if example.contains('=') && (input.parse::<Token![=]>().is_err() || at_end(input)) {
            return Err(misuse(key.span()));
        }
        value(&key, input).map_err(|error| misuse(error.span()))?;
        if at_end(input) { Ok(()) } else { Err(misuse(input.span())) }
    };
    let list = |input: ParseStream<'_>| {
        while !input.is_empty() {
            errors.ok(option(input));
            while !at_end(input) {
                input.parse::<TokenTree>()?;
            }
            input.parse::<Option<Token![,]>>()?;
        }
        Ok(())
    };
    let parsed = list.parse2(tokens);
    errors.ok(parsed);
}

fn at_end(input: ParseStream<'_>) -> bool {
    input.is_empty() || input.peek(Token![,])
}

fn unknown(found: &TokenTree, attribute: &str, keys: &[Key]) -> String {
    let found = found.to_string();
    let nearest = keys.iter().map(|key| (strsim::osa_distance(&found, key.0), key)).min();
    match nearest {
        Some((distance, (name, _))) if distance <= 2 || name.starts_with(&found) => {
            format!("`#[{attribute}]` has no option `{found}`; did you mean `{name}`?")
        }
        _ => {
            let examples: Vec<_> = keys.iter().map(|(_, example)| format!("`{example}`")).collect();
            format!("`#[{attribute}]` has no option `{found}`; it takes {}", examples.join(", "))
        }
    }
}
