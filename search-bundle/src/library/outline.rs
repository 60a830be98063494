//! The library as a tree whose nodes can be dropped one by one: items, members, variants and arms.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Expr, Fields, ImplItem, Item, Pat, Signature, Stmt, TraitItem, Visibility};

use super::NAME;
use super::mentions::{Import, Mentions};
use crate::tokens::list;

/// A node's place in [`Outline::nodes`].
pub type Id = usize;

/// The library's root module.
pub const ROOT: Id = 0;
/// A module that stands for all of the solution, whose scopes are merged into one.
pub const SOLUTION: Id = 1;

pub struct Outline {
    pub nodes: Vec<Node>,
}

pub struct Node {
    pub kind: Kind,
    pub name: String,
    pub parent: Id,
    /// The module in whose scope its code stands.
    pub module: Id,
    /// The module in which it is visible. `None` means everywhere, the solution included.
    pub visible_in: Option<Id>,
    /// Its code, up to the braces around its children if it has those.
    pub head: TokenStream,
    pub has_braces: bool,
    pub children: Vec<Id>,
    pub mentions: Mentions,
}

pub enum Kind {
    Module,
    /// A struct or an enum.
    Type,
    Alias,
    Trait,
    /// A function, a constant or a static.
    Value,
    MacroRules,
    /// A call of a macro that makes items.
    MacroCall,
    /// Its head is the attributes and the visibility. One that stands inside other code is printed
    /// with that code.
    Import {
        import: Import,
        is_item: bool,
    },
    Impl,
    /// A function or a constant in a trait or an `impl`. A method says whether it has parameters
    /// besides `self`.
    Member {
        method: Option<bool>,
    },
    Variant,
    /// The arm of a `match self` for the variant that has its name.
    Arm,
    /// Stays as long as its parent does.
    Fixed,
}

impl Outline {
    pub fn new(items: Vec<Item>, solution: Mentions) -> Self {
        let name = quote::format_ident!("{NAME}");
        let mut outline = Self { nodes: Vec::new() };
        outline.push(ROOT, Kind::Module, &NAME, quote!(mod #name));
        outline.push(SOLUTION, Kind::Module, &"", TokenStream::new());
        outline.nodes[ROOT].has_braces = true;
        outline.import(SOLUTION, Import { path: vec!["crate".into()], name: NAME.into() }, false);
        outline.mention(SOLUTION, solution);
        for item in items {
            outline.item(ROOT, &item);
        }
        outline
    }

    /// A node and those around it, from the inside out.
    pub fn ancestors(&self, node: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(node), |&id| Some(self.nodes[id].parent).filter(|&it| it != id))
    }

    pub fn child(&self, parent: Id, name: &str) -> Option<Id> {
        self.nodes[parent].children.iter().copied().find(|&id| self.nodes[id].name == name)
    }

    pub fn is_visible(&self, node: Id, from: Id) -> bool {
        self.nodes[node].visible_in.is_none_or(|module| self.ancestors(from).any(|it| it == module))
    }

    fn push(&mut self, parent: Id, kind: Kind, name: &dyn ToString, head: TokenStream) -> Id {
        let id = self.nodes.len();
        let mut module = parent;
        if let Some(outer) = self.nodes.get_mut(parent) {
            outer.children.push(id);
            if !matches!(outer.kind, Kind::Module) {
                module = outer.module;
            }
        }
        self.nodes.push(Node {
            kind,
            name: name.to_string(),
            parent,
            module,
            visible_in: None,
            head,
            has_braces: false,
            children: Vec::new(),
            mentions: Mentions::default(),
        });
        id
    }

    fn leaf(&mut self, parent: Id, kind: Kind, name: &dyn ToString, code: &dyn ToTokens) -> Id {
        let id = self.push(parent, kind, name, code.to_token_stream());
        self.mention(id, Mentions::of(self.nodes[id].head.clone()));
        id
    }

    /// Adds code that ends in braces, whose contents are to be its children.
    fn branch(&mut self, parent: Id, kind: Kind, name: &dyn ToString, code: &dyn ToTokens) -> Id {
        let mut head = list(code.to_token_stream());
        head.pop_if(|last| matches!(last, TokenTree::Group(_)));
        let id = self.leaf(parent, kind, name, &TokenStream::from_iter(head));
        self.nodes[id].has_braces = true;
        id
    }

    fn mention(&mut self, id: Id, mentions: Mentions) {
        for import in &mentions.imports {
            self.import(self.nodes[id].module, import.clone(), false);
        }
        self.nodes[id].mentions = mentions;
    }

    fn import(&mut self, module: Id, import: Import, is_item: bool) -> Id {
        let (name, path) = (import.name.clone(), import.path.clone());
        let id = self.push(module, Kind::Import { import, is_item }, &name, TokenStream::new());
        self.nodes[id].mentions.paths.push(path);
        id
    }

    fn restrict(&mut self, id: Id, visibility: &Visibility) {
        let module = self.nodes[id].module;
        self.nodes[id].visible_in = match visibility {
            Visibility::Public(_) => None,
            Visibility::Inherited => Some(module),
            Visibility::Restricted(it) if it.path.is_ident("super") => {
                Some(self.nodes[module].parent)
            }
            Visibility::Restricted(_) => Some(ROOT),
        };
    }

    fn item(&mut self, module: Id, item: &Item) {
        let (id, visibility) = match item {
            Item::Struct(it) => (self.leaf(module, Kind::Type, &it.ident, it), &it.vis),
            Item::Type(it) => (self.leaf(module, Kind::Alias, &it.ident, it), &it.vis),
            Item::Fn(it) => (self.leaf(module, Kind::Value, &it.sig.ident, it), &it.vis),
            Item::Const(it) => (self.leaf(module, Kind::Value, &it.ident, it), &it.vis),
            Item::Static(it) => (self.leaf(module, Kind::Value, &it.ident, it), &it.vis),
            Item::Enum(it) => (self.enumeration(module, it), &it.vis),
            Item::Trait(it) => (self.declaration(module, it), &it.vis),
            Item::Impl(it) => return self.implementation(module, it),
            Item::Mod(syn::ItemMod { attrs, vis, ident, content, .. }) => {
                let id = self.push(module, Kind::Module, ident, quote!(#(#attrs)* #vis mod #ident));
                self.nodes[id].has_braces = true;
                content.iter().flat_map(|it| &it.1).for_each(|item| self.item(id, item));
                (id, vis)
            }
            Item::Use(syn::ItemUse { attrs, vis, tree, .. }) => {
                for import in Import::leaves(tree, &[]) {
                    let id = self.import(module, import, true);
                    self.nodes[id].head = quote!(#(#attrs)* #vis);
                    self.restrict(id, vis);
                }
                return;
            }
            Item::Macro(syn::ItemMacro { ident: Some(name), .. }) => {
                (self.leaf(module, Kind::MacroRules, name, item), &Visibility::Inherited)
            }
            Item::Macro(_) => {
                (self.leaf(module, Kind::MacroCall, &"", item), &Visibility::Inherited)
            }
            _ => (self.leaf(module, Kind::Fixed, &"", item), &Visibility::Inherited),
        };
        self.restrict(id, visibility);
    }

    fn enumeration(&mut self, module: Id, item: &syn::ItemEnum) -> Id {
        let id = self.branch(module, Kind::Type, &item.ident, item);
        // Dropping a variant could leave a parameter unused, or change what a cast gives.
        let can_shrink =
            item.generics.params.is_empty() && item.variants.iter().any(|it| !it.fields.is_empty());
        for (index, variant) in item.variants.iter().enumerate() {
            // The first stays, because a `match self` needs an arm.
            let can_go = can_shrink && index > 0 && !matches!(variant.fields, Fields::Unit);
            let kind = if can_go { Kind::Variant } else { Kind::Fixed };
            self.leaf(id, kind, &variant.ident, &quote!(#variant,));
        }
        id
    }

    fn declaration(&mut self, module: Id, item: &syn::ItemTrait) -> Id {
        let id = self.branch(module, Kind::Trait, &item.ident, item);
        for member in &item.items {
            match member {
                TraitItem::Fn(it) => self.leaf(id, function(&it.sig), &it.sig.ident, it),
                TraitItem::Const(it) => self.leaf(id, Kind::Member { method: None }, &it.ident, it),
                _ => self.leaf(id, Kind::Fixed, &"", member),
            };
        }
        id
    }

    fn implementation(&mut self, module: Id, item: &syn::ItemImpl) {
        let block = self.branch(module, Kind::Impl, &"", item);
        for member in &item.items {
            let (id, visibility) = match member {
                ImplItem::Fn(it) => (self.method(block, it), &it.vis),
                ImplItem::Const(it) => {
                    (self.leaf(block, Kind::Member { method: None }, &it.ident, it), &it.vis)
                }
                _ => (self.leaf(block, Kind::Fixed, &"", member), &Visibility::Inherited),
            };
            self.restrict(id, visibility);
        }
    }

    fn method(&mut self, block: Id, item: &syn::ImplItemFn) -> Id {
        let (kind, name) = (function(&item.sig), &item.sig.ident);
        let [Stmt::Expr(Expr::Match(body), None)] = &item.block.stmts[..] else {
            return self.leaf(block, kind, name, item);
        };
        let id = self.branch(block, kind, name, item);
        let arms = self.branch(id, Kind::Fixed, &"", body);
        for arm in &body.arms {
            match own_variant(&arm.pat) {
                Some(variant) => self.leaf(arms, Kind::Arm, variant, arm),
                None => self.leaf(arms, Kind::Fixed, &"", arm),
            };
        }
        id
    }
}

fn function(signature: &Signature) -> Kind {
    Kind::Member { method: signature.receiver().map(|_| signature.inputs.len() > 1) }
}

/// The `Name` of a pattern such as `Self::Name { .. }`.
fn own_variant(pattern: &Pat) -> Option<&syn::Ident> {
    let path = match pattern {
        Pat::Struct(it) => &it.path,
        Pat::TupleStruct(it) => &it.path,
        _ => return None,
    };
    (path.segments.len() == 2 && path.segments[0].ident == "Self").then(|| &path.segments[1].ident)
}
