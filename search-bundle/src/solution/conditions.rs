//! What can be known here of a solution's `cfg`s. All but `test` are left to the judge's compiler.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::spanned::Spanned;
use syn::{Attribute, Item, ItemMod};

use super::SourceFile;
use crate::condition::{Options, evaluate};
use crate::minify::minify;
use crate::tokens::list;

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
