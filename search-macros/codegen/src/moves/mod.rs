//! `#[moves]`.

mod block;
mod expand;
mod model;
mod move_enum;
mod parse;
mod short_range;
mod signature;
mod validate;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};

use crate::Expansion;
use crate::support::Errors;
use block::{Block, Item};

/// Expands `#[moves(options)]`.
#[must_use]
pub fn moves(options: TokenStream, item: TokenStream) -> Expansion {
    let mut errors = Errors::default();
    let Some(mut block) = errors.ok(syn::parse2::<Block>(item.clone())) else {
        return Expansion { item, generated: TokenStream::new(), error: errors.0 };
    };
    let generated = parse::moves(options, &mut block, &mut errors).map(|moves| {
        let (names, impls) = (move_enum::expand(&moves), expand::impls(&moves, errors.0.as_ref()));
        quote!(#names #impls)
    });
    let generated = generated.unwrap_or_default();
    Expansion { item: block.into_token_stream(), generated, error: errors.0 }
}

/// Expands a `#[step]` that no `#[moves]` has consumed, to an error that says so.
#[must_use]
pub fn stray_step(item: TokenStream) -> Expansion {
    let message = "`#[step]` marks a move inside a `#[moves]` block; put `#[moves]` on the `impl`";
    let item = match syn::parse2(item.clone()) {
        Ok(Item::Method(mut method)) => {
            method.strip_parameters();
            method.into_token_stream()
        }
        _ => item,
    };
    let error = Some(syn::Error::new(Span::call_site(), message));
    Expansion { item, generated: TokenStream::new(), error }
}
