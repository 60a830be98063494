//! The last resort for a bundle that is too large: short names for what only the library sees.

use std::collections::{HashMap, HashSet};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};

use super::mentions::captures;
use super::syntax::{ident, is_capitalised};
use crate::tokens::{regroup, words};

/// Renames what the module defines, except the names that `must_stay`. No two words become one, so
/// a word that also names something of std gives an error, and never another meaning.
pub fn shorten(module: TokenStream, must_stay: &dyn Fn(&str) -> bool) -> syn::Result<TokenStream> {
    let mut defined = Definitions::default();
    defined.visit_file(&syn::parse2(module.clone())?);
    let words = words(module.clone());
    let captured = words.iter().filter(|it| it.ends_with('"')).flat_map(|it| captures(it));
    defined.foreign.extend(captured.map(String::from));
    let mut savings = HashMap::<_, usize>::new();
    for word in
        words.iter().filter(|it| it.len() > 2 && defined.names.contains(*it) && !must_stay(it))
    {
        *savings.entry(word).or_default() += word.len();
    }
    let mut old: Vec<_> =
        savings.keys().copied().filter(|it| !defined.foreign.contains(*it)).collect();
    old.sort_by_key(|it| (std::cmp::Reverse(savings[it]), *it));

    let taken: HashSet<_> = words.iter().collect();
    let fresh = |first: std::ops::RangeInclusive<char>| {
        let letters = first.clone().map(String::from);
        let pairs =
            first.flat_map(|a| ('a'..='z').chain('A'..='Z').map(move |b| format!("{a}{b}")));
        letters.chain(pairs).filter(|it| {
            !taken.contains(it) && !must_stay(it) && syn::parse_str::<syn::Ident>(it).is_ok()
        })
    };
    let (upper, lower): (Vec<_>, Vec<_>) = old.into_iter().partition(|it| is_capitalised(it));
    let new =
        upper.into_iter().zip(fresh('A'..='Z')).chain(lower.into_iter().zip(fresh('a'..='z')));
    Ok(rename(module, &new.collect()))
}

fn rename(tokens: TokenStream, new: &HashMap<&String, String>) -> TokenStream {
    let renamed = tokens.into_iter().map(|token| match token {
        TokenTree::Group(group) => regroup(&group, rename(group.stream(), new)),
        TokenTree::Ident(name) => new.get(&name.to_string()).map_or(name, |it| ident(it)).into(),
        other => other,
    });
    renamed.collect()
}

#[derive(Default)]
struct Definitions {
    /// The names of items, members, variants, fields, parameters and variables.
    names: HashSet<String>,
    /// The words that are std's: those of macros, attributes and imports.
    foreign: HashSet<String>,
}

impl Visit<'_> for Definitions {
    fn visit_item(&mut self, item: &syn::Item) {
        self.names.extend(super::syntax::label(&mut item.clone()).map(|it| it.0.to_string()));
        visit::visit_item(self, item);
    }

    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        self.names.extend(Some(pattern.ident.to_string()).filter(|it| !is_capitalised(it)));
    }

    fn visit_signature(&mut self, signature: &syn::Signature) {
        self.names.insert(signature.ident.to_string());
        visit::visit_signature(self, signature);
    }

    fn visit_trait_item_const(&mut self, member: &syn::TraitItemConst) {
        self.names.insert(member.ident.to_string());
    }

    fn visit_variant(&mut self, variant: &syn::Variant) {
        self.names.insert(variant.ident.to_string());
        visit::visit_variant(self, variant);
    }

    fn visit_type_param(&mut self, parameter: &syn::TypeParam) {
        self.names.insert(parameter.ident.to_string());
    }

    fn visit_field(&mut self, field: &syn::Field) {
        self.names.extend(field.ident.as_ref().map(ToString::to_string));
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.foreign.insert(super::syntax::last(&call.path));
    }

    fn visit_attribute(&mut self, attr: &syn::Attribute) {
        self.foreign.extend(words(quote::quote!(#attr)));
    }

    fn visit_item_use(&mut self, import: &syn::ItemUse) {
        self.foreign.extend(words(quote::quote!(#import)));
    }

    fn visit_member(&mut self, member: &syn::Member) {
        // The fields of std's ranges.
        self.foreign.extend(
            words(quote::quote!(#member)).into_iter().filter(|it| it == "start" || it == "end"),
        );
    }
}
