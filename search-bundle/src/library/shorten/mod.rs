//! Rewrites the library in fewer bytes, for the judges that take no more than 64 KiB.

mod globals;
mod globs;
mod locals;

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::Item;

use super::{Names, bare};

/// Adds the names that a derived `Debug` prints.
pub fn add_printed(items: &[Item], names: &mut Names) {
    for item in items {
        let attrs = match item {
            Item::Struct(it) => &it.attrs,
            Item::Enum(it) => &it.attrs,
            Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) => {
                add_printed(items, names);
                continue;
            }
            _ => continue,
        };
        let mut derives = attrs.iter().filter(|attr| attr.path().is_ident("derive"));
        if derives.any(|attr| attr.to_token_stream().to_string().contains("Debug")) {
            names.add_all(bare(item));
        }
    }
}

/// The same library, in which the `kept` names still mean what they did.
pub fn shorten(mut items: Vec<Item>, kept: &Names) -> TokenStream {
    globs::replace_imports(&mut items);
    locals::rename(&mut items);
    globals::rename(&items, items.iter().map(bare).collect(), kept)
}
