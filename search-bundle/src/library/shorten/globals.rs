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
const SHARED: &str = "BITS Range Unbounded ZERO add all append capacity cell chain clear \
    collect contains count default elapsed end entries error expect field fill find finish first \
    fmt from from_fn front get get_mut hash index index_mut insert is_empty iter last len map max \
    min mul new next now parse pop position product push reverse size_hint sort start sum take \
    windows write write_u64";

/// The commonest names that it only takes, which get an alias.
const ALIASED: [&str; 3] = ["usize", "bool", "Option"];

const FORMATTING: [&str; 6] = ["format", "format_args", "write", "writeln", "panic", "assert"];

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
    aliases.chain([replace(tokens, &names, false)]).collect()
}

/// `formats` says that the tokens are the arguments of a macro such as `format!`.
fn replace(tokens: TokenStream, names: &BTreeMap<String, String>, formats: bool) -> TokenStream {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let replaced = tokens.iter().enumerate().map(|(at, token)| match token {
        TokenTree::Group(it) => {
            let formats = matches!(&tokens[..at], [.., TokenTree::Ident(name), TokenTree::Punct(_)]
                if FORMATTING.iter().any(|it| name == it));
            Group::new(it.delimiter(), replace(it.stream(), names, formats)).into()
        }
        TokenTree::Ident(it) => match names.get(&it.to_string()) {
            Some(short) => Ident::new(short, it.span()).into(),
            None => token.clone(),
        },
        TokenTree::Literal(it) if formats => replace_captures(it, names).into(),
        _ => token.clone(),
    });
    replaced.collect()
}

/// Follows a variable into a format string, as in `"{limit:?}"`.
fn replace_captures(literal: &Literal, names: &BTreeMap<String, String>) -> Literal {
    let replace = |text: &str| {
        let mut pieces = text.split('{');
        let start = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(start, |text, piece| {
            let (name, rest) = piece.split_at(piece.find([':', '}']).unwrap_or(0));
            text + "{" + names.get(name).map_or(name, String::as_str) + rest
        })
    };
    let text = literal.to_string().split("{{").map(replace).collect::<Vec<_>>().join("{{");
    text.parse().unwrap_or_else(|_| literal.clone())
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
