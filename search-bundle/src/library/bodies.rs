//! Empties the functions that the compiler never instantiates for a solution.
//!
//! Names alone cannot tell which engine a declaration selects, because that choice is a constant.
//! So each body gets a string of its own, and the compiler's output shows which strings survive.

use std::collections::HashSet;

use quote::ToTokens;
use syn::{Attribute, Block, ImplItem, Item, Signature, parse_quote};

const MARK: &str = "search-bundle body ";

/// Makes each body leave a trace in the compiled program.
pub fn mark(items: &mut [Item]) {
    for (index, (_, body)) in bodies(items).into_iter().enumerate() {
        let mark = format!("{MARK}{index};");
        body.stmts.insert(0, parse_quote!(::core::hint::black_box(#mark);));
    }
}

/// Empties the bodies that left no trace in `compiled`.
pub fn empty_unused(items: &mut [Item], compiled: &str) {
    let traces = compiled.split(MARK).skip(1).filter_map(|rest| rest.split_once(';'));
    let used: HashSet<usize> = traces.filter_map(|(index, _)| index.parse().ok()).collect();
    for (index, (attrs, body)) in bodies(items).into_iter().enumerate() {
        if !used.contains(&index) {
            attrs.retain(|attr| attr.path().is_ident("cfg"));
            *body = parse_quote!({ panic!() });
        }
    }
}

fn bodies(items: &mut [Item]) -> Vec<(&mut Vec<Attribute>, &mut Block)> {
    // A `const fn` may run in the compiler alone, and an `impl Trait` needs its body for its type.
    let can_go = |sig: &Signature| {
        sig.constness.is_none() && !sig.output.to_token_stream().to_string().contains("impl ")
    };
    let mut found = Vec::new();
    for item in items {
        match item {
            Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) => {
                found.extend(bodies(items));
            }
            Item::Fn(it) if can_go(&it.sig) => found.push((&mut it.attrs, &mut *it.block)),
            Item::Impl(block) => {
                found.extend(block.items.iter_mut().filter_map(|item| match item {
                    ImplItem::Fn(it) if can_go(&it.sig) => Some((&mut it.attrs, &mut it.block)),
                    _ => None,
                }));
            }
            _ => {}
        }
    }
    found
}
