//! Drops the parts of the library that a solution cannot reach.
//!
//! It goes by names, so it may keep too much but never too little. Unlike the compiler's dead-code
//! warnings, that also works for a solution whose other crates are not at hand.

use std::collections::HashSet;

use proc_macro2::Ident;
use quote::ToTokens;
use syn::{ImplItem, Item, ItemImpl, TraitItem, Type, UseTree};

use super::Names;

struct Shaker {
    /// What the code that stays mentions.
    names: Names,
    /// What the library defines, as opposed to the standard library.
    ours: HashSet<String>,
    /// The traits, which an import may serve without their being named.
    traits: HashSet<String>,
}

pub fn shake(items: &mut Vec<Item>, names: Names) {
    let traits = ["BuildHasher", "Hash", "Hasher", "Write"].map(String::from).into();
    let mut shaker = Shaker { names, ours: HashSet::new(), traits };
    shaker.define(items);
    loop {
        let known = shaker.names.len();
        shaker.reach(items);
        if shaker.names.len() == known {
            break;
        }
    }
    shaker.prune(items);
}

fn name(item: &Item) -> Option<&Ident> {
    match item {
        Item::Const(it) => Some(&it.ident),
        Item::Enum(it) => Some(&it.ident),
        Item::Fn(it) => Some(&it.sig.ident),
        Item::Struct(it) => Some(&it.ident),
        Item::Trait(it) => Some(&it.ident),
        Item::Type(it) => Some(&it.ident),
        _ => None,
    }
}

fn member(item: &TraitItem) -> Option<&Ident> {
    match item {
        TraitItem::Fn(it) => Some(&it.sig.ident),
        TraitItem::Const(it) => Some(&it.ident),
        _ => None,
    }
}

impl Shaker {
    fn define(&mut self, items: &[Item]) {
        for item in items {
            self.ours.extend(name(item).map(Ident::to_string));
            match item {
                Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) => self.define(items),
                Item::Trait(it) => drop(self.traits.insert(it.ident.to_string())),
                _ => {}
            }
        }
    }

    /// Adds what the items that are reached so far mention.
    fn reach(&mut self, items: &[Item]) {
        for item in items {
            match item {
                Item::Mod(module) => self.reach(module.content.as_ref().map_or(&[], |it| &it.1)),
                Item::Use(_) => {}
                Item::Macro(_) => self.names.add_all(item.to_token_stream()),
                _ => {
                    // A method call uses a trait without naming it.
                    if let Item::Trait(it) = item
                        && it.items.iter().filter_map(member).any(|it| self.names.has_member(it))
                    {
                        self.names.add_item(&it.ident);
                    }
                    let mut reached = item.clone();
                    if self.trim(&mut reached) {
                        self.names.add(super::bare(&reached));
                    }
                }
            }
        }
    }

    /// Drops an item's unused members, and says whether the item stays.
    fn trim(&self, item: &mut Item) -> bool {
        match item {
            Item::Impl(block) => self.trim_impl(block),
            Item::Trait(it) => {
                it.items.retain(|it| member(it).is_none_or(|name| self.names.has_member(name)));
                self.names.has_item(&it.ident)
            }
            _ => name(item).is_none_or(|name| self.names.has_item(name)),
        }
    }

    fn trim_impl(&self, block: &mut ItemImpl) -> bool {
        let last = |path: &syn::Path| path.segments.last().map(|it| it.ident.clone());
        let implemented = block.trait_.as_ref().and_then(|(path, _)| last(path));
        // The standard library calls the methods of its own traits unseen.
        if implemented.as_ref().is_none_or(|it| self.ours.contains(&it.to_string())) {
            block.items.retain(|item| match item {
                ImplItem::Fn(it) => self.names.has_member(&it.sig.ident),
                ImplItem::Const(it) => self.names.has_member(&it.ident),
                _ => true,
            });
        }
        let target = match &*block.self_ty {
            Type::Path(it) => last(&it.path),
            _ => None,
        };
        (implemented.is_some() || !block.items.is_empty())
            && [implemented, target].iter().flatten().all(|name| self.is_left(name))
    }

    /// Whether a name still means something after the pruning.
    fn is_left(&self, name: &Ident) -> bool {
        self.names.has_item(name) || !self.ours.contains(&name.to_string())
    }

    fn prune(&self, items: &mut Vec<Item>) {
        items.retain_mut(|item| match item {
            Item::Mod(syn::ItemMod { content: Some((_, items)), ident, .. }) => {
                self.prune(items);
                let exports = |it: &Item| matches!(it, Item::Use(it) if !matches!(it.vis, syn::Visibility::Inherited));
                if items.iter().all(|it| matches!(it, Item::Use(_)) && !exports(it)) {
                    items.clear();
                }
                !items.is_empty() || self.names.has_item(ident)
            }
            _ => self.trim(item),
        });

        let mut here = Names::default();
        for item in items.iter().filter(|item| !matches!(item, Item::Use(_))) {
            here.add_all(super::bare(item));
        }
        items.retain_mut(|item| {
            let Item::Use(import) = item else { return true };
            let exported = !matches!(import.vis, syn::Visibility::Inherited);
            prune_import(&mut import.tree, &|name| {
                let needed =
                    exported || here.has_item(name) || self.traits.contains(&name.to_string());
                needed && self.is_left(name)
            })
        });
    }
}

fn prune_import(tree: &mut UseTree, stays: &impl Fn(&Ident) -> bool) -> bool {
    match tree {
        UseTree::Path(path) => prune_import(&mut path.tree, stays),
        UseTree::Name(it) => it.ident == "self" || stays(&it.ident),
        UseTree::Group(group) => {
            let trees = std::mem::take(&mut group.items).into_iter();
            group.items =
                trees.filter_map(|mut it| prune_import(&mut it, stays).then_some(it)).collect();
            !group.items.is_empty()
        }
        UseTree::Rename(_) | UseTree::Glob(_) => true,
    }
}
