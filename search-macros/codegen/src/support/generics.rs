//! The generics of generated impls.

use syn::{Generics, parse_quote};

/// A generic state is searchable for the arguments that make it `Clone + Eq + Hash`.
pub fn state_generics(generics: &Generics) -> Generics {
    let mut generics = generics.clone();
    if generics.type_params().next().is_some() {
        let bound = parse_quote!(Self: ::core::clone::Clone + ::core::cmp::Eq + ::core::hash::Hash);
        generics.make_where_clause().predicates.push(bound);
    }
    generics
}
