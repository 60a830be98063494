//! Shortens the names of the library's items and fields.
//!
//! A name is replaced everywhere or nowhere, so one that the standard library uses too must stay.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use proc_macro2::{Group, Ident, Literal, TokenStream, TokenTree};
use quote::{format_ident, quote};
use syn::Item;
use syn::visit::{self, Visit};

use super::Names;

/// The names that the library both declares and takes from the standard library. If one is
/// missing, the test that compiles the whole library fails.
const SHARED: &str = "BITS Range Unbounded ZERO add capacity cell chain clear collect contains count default \
    elapsed end entries error expect field fill find finish first fmt from from_fn get get_mut \
    hash index index_mut insert is_empty iter last len map max min mul new next now parse pop \
    position product push reverse size_hint sort start sum take write write_u64";

/// The commonest names that it only takes, which get an alias.
const ALIASED: [&str; 3] = ["usize", "bool", "Option"];

pub fn rename(items: &[Item], tokens: TokenStream, kept: &Names) -> TokenStream {
    let mut census = Census::default();
    for item in items {
        census.visit_item(item);
    }
    census.count(tokens.clone());
    let Census { declared, uses } = census;

    let stays = |name: &str| kept.has_item(&name) || SHARED.split(' ').any(|it| it == name);
    let mut long: Vec<_> = uses.iter().filter(|(name, _)| name.len() > 2).collect();
    long.retain(|(name, _)| {
        ALIASED.contains(&&***name) || (declared.contains(*name) && !stays(name))
    });
    long.sort_by_key(|(_, uses)| Reverse(**uses));

    // The small letters are for variables, and a capital keeps a pair clear of `gt` and `if`.
    let capitals = || 'A'..='Z';
    let pairs =
        capitals().chain('a'..='z').flat_map(|a| capitals().map(move |b| format!("{a}{b}")));
    let short = capitals().map(String::from).chain(pairs);
    let short = short.filter(|name| !uses.contains_key(name) && !kept.has_item(name));
    let names: BTreeMap<_, _> = long.into_iter().map(|(name, _)| name.clone()).zip(short).collect();

    let aliases = ALIASED.iter().filter_map(|name| {
        let (name, alias) = (format_ident!("{name}"), format_ident!("{}", names.get(*name)?));
        Some(quote!(use #name as #alias;))
    });
    aliases.chain([replace(tokens, &names)]).collect()
}

fn replace(tokens: TokenStream, names: &BTreeMap<String, String>) -> TokenStream {
    let rename = |token| match token {
        TokenTree::Group(it) => Group::new(it.delimiter(), replace(it.stream(), names)).into(),
        TokenTree::Ident(it) => match names.get(&it.to_string()) {
            Some(short) => Ident::new(short, it.span()).into(),
            None => TokenTree::Ident(it),
        },
        TokenTree::Literal(it) => replace_captures(&it, names).unwrap_or(it).into(),
        TokenTree::Punct(_) => token,
    };
    tokens.into_iter().map(rename).collect()
}

/// Follows a variable into a format string, as in `"{limit:?}"`.
fn replace_captures(literal: &Literal, names: &BTreeMap<String, String>) -> Option<Literal> {
    let text = literal.to_string();
    let (start, rest) = text.split_once('{').filter(|_| text.starts_with('"'))?;
    let renamed = rest.split('{').fold(start.to_owned(), |text, piece| {
        let (name, rest) = piece.split_at(piece.find([':', '}']).unwrap_or(0));
        text + "{" + names.get(name).map_or(name, String::as_str) + rest
    });
    renamed.parse().ok()
}

#[derive(Default)]
struct Census {
    declared: HashSet<String>,
    uses: BTreeMap<String, usize>,
}

impl Census {
    fn count(&mut self, tokens: TokenStream) {
        for token in tokens {
            match token {
                TokenTree::Group(group) => self.count(group.stream()),
                TokenTree::Ident(name) => *self.uses.entry(name.to_string()).or_default() += 1,
                _ => {}
            }
        }
    }

    fn declare(&mut self, name: &Ident) {
        self.declared.insert(name.to_string());
    }
}

macro_rules! declares {
    ($($visit:ident: $node:ident),*) => {$(
        fn $visit(&mut self, node: &syn::$node) {
            self.declare(&node.ident);
            visit::$visit(self, node);
        }
    )*};
}

impl Visit<'_> for Census {
    declares!(
        visit_signature: Signature, visit_variant: Variant, visit_item_mod: ItemMod,
        visit_item_struct: ItemStruct, visit_item_enum: ItemEnum, visit_item_trait: ItemTrait,
        visit_item_type: ItemType, visit_item_const: ItemConst, visit_type_param: TypeParam,
        visit_const_param: ConstParam, visit_impl_item_const: ImplItemConst,
        visit_trait_item_const: TraitItemConst, visit_trait_item_type: TraitItemType
    );

    fn visit_field(&mut self, field: &syn::Field) {
        field.ident.iter().for_each(|name| self.declare(name));
    }

    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        // `None` parses as a binding too.
        if pattern.ident != "None" {
            self.declare(&pattern.ident);
        }
        visit::visit_pat_ident(self, pattern);
    }
}
