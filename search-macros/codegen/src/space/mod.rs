//! `#[derive(SearchSpace)]`.

mod expand;
mod model;
mod parse;
mod plain;

use proc_macro2::TokenStream;

use crate::Expansion;
use crate::support::Errors;

/// Expands `#[derive(SearchSpace)]`.
#[must_use]
pub fn derive_search_space(item: TokenStream) -> Expansion {
    let mut errors = Errors::default();
    let state = errors.ok(syn::parse2(item)).and_then(|item| parse::state(item, &mut errors));
    let generated = state.map(|state| expand::state(&state, errors.0.as_ref()));
    Expansion {
        item: TokenStream::new(),
        generated: generated.unwrap_or_default(),
        error: errors.0,
    }
}
