//! What can be known here of a solution's `cfg`s. All but `test` and the features of its
//! dependencies are left to the judge's compiler.

use std::collections::BTreeSet;

use anyhow::Result;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::{Attribute, Item, ItemMod};

use super::{SourceFile, Text};
use crate::condition::{Options, evaluate};
use crate::minify::minify;
use crate::tokens::{is_punct, is_word, list};

/// The condition of each `cfg` among these attributes.
pub fn of(attrs: &[Attribute]) -> Vec<TokenStream> {
    let lists = attrs.iter().filter_map(|attr| attr.meta.require_list().ok());
    lists.filter(|it| it.path.is_ident("cfg")).map(|it| it.tokens.clone()).collect()
}

/// The same as `#[cfg]`s, a line each.
pub fn attributes(conditions: &[TokenStream]) -> String {
    conditions.iter().map(|it| minify(quote!(#[cfg(#it)]))).collect()
}

/// Whether they all hold in a build without tests or features, if that is known.
pub fn hold_at_judge(conditions: &[TokenStream]) -> Option<bool> {
    hold(conditions, &|name, _| ["test", "feature"].contains(&name).then_some(false))
}

fn hold(conditions: &[TokenStream], options: Options<'_>) -> Option<bool> {
    evaluate(&list(quote!(all(#(#conditions),*))), options)
}

/// Writes `all()` for each feature that is on, and `any()` for each that is off.
pub fn settle_features(mut file: SourceFile, features: &BTreeSet<String>) -> Result<SourceFile> {
    fn settle(file: &mut SourceFile, tokens: TokenStream, on: &BTreeSet<String>, in_cfg: bool) {
        let (tokens, mut is_exported) = (list(tokens), false);
        for (at, token) in tokens.iter().enumerate() {
            match &tokens[at..] {
                // An exported macro asks about the features of the crate that calls it.
                [TokenTree::Group(it), ..] if is_exported => {
                    is_exported = it.delimiter() == Delimiter::Bracket;
                }
                [TokenTree::Group(it), ..] => {
                    is_exported = is_word(list(it.stream()).first(), "macro_export");
                    let name = tokens[..at].iter().rfind(|it| !is_punct(Some(it), '!'));
                    let opens_cfg = is_word(name, "cfg") || is_word(name, "cfg_attr");
                    settle(file, it.stream(), on, in_cfg || opens_cfg);
                }
                [_, _, TokenTree::Literal(name), ..]
                    if in_cfg && is_word(Some(token), "feature") =>
                {
                    let is_on = on.contains(name.to_string().trim_matches('"'));
                    let (first, last) = (token.span(), name.span());
                    let breaks = "\n".repeat(last.end().line - first.start().line);
                    let text = format!("{}(){breaks}", if is_on { "all" } else { "any" });
                    let bytes = first.byte_range().start..last.byte_range().end;
                    file.replace(bytes, Text::at(&file.place(first), &text));
                }
                _ => {}
            }
        }
    }
    let tokens = file.tokens.clone();
    settle(&mut file, tokens, features, false);
    file.reread()
}

/// Removes the items that only tests compile, from the text and from the syntax.
pub fn drop_tests(file: &mut SourceFile, items: &mut Vec<Item>) {
    items.retain_mut(|item| {
        let outer = |input: ParseStream<'_>| {
            Ok((Attribute::parse_outer(input)?, input.parse::<TokenStream>()?).0)
        };
        let attrs = outer.parse2(item.to_token_stream()).unwrap_or_default();
        let is_test = attrs.iter().any(|attr| attr.path().is_ident("test"))
            || hold(&of(&attrs), &|name, _| (name == "test").then_some(false)) == Some(false);
        if is_test {
            file.remove(item.span());
        } else if let Item::Mod(ItemMod { content: Some((_, items)), .. }) = item {
            drop_tests(file, items);
        }
        !is_test
    });
}
