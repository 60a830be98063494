//! Parses lists of options, such as `world = Maze, hashed`.

use proc_macro2::{TokenStream, TokenTree};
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
    mut value: impl FnMut(&str, ParseStream<'_>) -> syn::Result<()>,
) {
    let mut seen = Vec::new();
    let mut option = |input: ParseStream<'_>, errors: &mut Errors| {
        let key: TokenTree = input.parse()?;
        let found = key.to_string();
        let unknown = |advice| {
            syn::Error::new(
                key.span(),
                format!("`#[{attribute}]` has no option `{found}`; {advice}"),
            )
        };
        let Some(&(name, example)) = nearest(&found, keys) else {
            let examples: Vec<_> = keys.iter().map(|(_, example)| format!("`{example}`")).collect();
            return Err(unknown(format!("it takes {}", examples.join(", "))));
        };
        // Reading on as if the key were spelt right keeps its absence from causing more errors.
        if found != name {
            errors.push(unknown(format!("did you mean `{name}`?")));
        }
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
        value(name, input).map_err(|error| misuse(error.span()))?;
        if at_end(input) { Ok(()) } else { Err(misuse(input.span())) }
    };
    let list = |input: ParseStream<'_>| {
        while !input.is_empty() {
            let parsed = option(input, errors);
            errors.ok(parsed);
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

fn nearest<'k>(found: &str, keys: &'k [Key]) -> Option<&'k Key> {
    let (distance, key) = keys.iter().map(|key| (strsim::osa_distance(found, key.0), key)).min()?;
    let abbreviated = || keys.iter().find(|(name, _)| found.len() > 2 && name.starts_with(found));
    (distance <= 2).then_some(key).or_else(abbreviated)
}
