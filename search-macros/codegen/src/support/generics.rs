//! The generics of generated impls.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Generics, Path, parse_quote};

/// A generic state is searchable for the arguments that make it `Clone + Eq + Hash`.
pub fn state_generics(generics: &Generics) -> Generics {
    let mut generics = generics.clone();
    if generics.type_params().next().is_some() {
        let bound = parse_quote!(Self: ::core::clone::Clone + ::core::cmp::Eq + ::core::hash::Hash);
        generics.make_where_clause().predicates.push(bound);
    }
    generics
}

/// The state's world for the lifetime `'__w`. In an enum, `Self::World` could be a variant.
pub fn world_type(krate: &Path) -> TokenStream {
    quote!(<Self as #krate::SearchSpace>::World<'__w>)
}
