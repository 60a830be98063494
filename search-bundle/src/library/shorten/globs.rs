//! Replaces the imports between the library's modules by globs.

use syn::{Item, ItemMod, UseTree, parse_quote};

/// Lets every module see every other through its parent. The root's exports and the modules that
/// only export stay as they are, so a solution sees no new name.
pub fn replace_imports(root: &mut Vec<Item>) {
    let children = open_children(root);
    root.extend(children.iter().map(|child| -> Item { parse_quote!(use #child::*;) }));
}

/// Gives the names of the modules that it opened.
fn open_children(items: &mut [Item]) -> Vec<syn::Ident> {
    let mut opened = Vec::new();
    for item in items {
        let Item::Mod(ItemMod { ident, content: Some((_, items)), .. }) = item else { continue };
        if items.iter().all(|item| matches!(item, Item::Use(_))) {
            continue;
        }
        items.retain(|item| match item {
            Item::Use(import) => matches!(&import.tree, UseTree::Path(path) if path.ident == "std"),
            _ => true,
        });
        let children = open_children(items);
        items.push(parse_quote!(
            use super::*;
        ));
        items.extend(children.iter().map(|child| -> Item { parse_quote!(pub use #child::*;) }));
        opened.push(ident.clone());
    }
    opened
}
