//! The flat library as a list of nodes that can be dropped one by one: items and their members.

use std::collections::{BTreeMap, HashMap, HashSet};

use quote::ToTokens;
use syn::{ImplItem, Item, TraitItem, Visibility};

use super::flatten::{Export, Flat, Foreign};
use super::impls::Header;
use super::scopes::ModuleId;
use super::syntax::{label, last};
use crate::tokens::words;

/// A node's place in [`Outline::nodes`].
pub type Id = usize;

/// The end of the name of a constant that switches a kernel on.
pub const SWITCH: &str = "_KERNEL";

pub struct Outline {
    pub nodes: Vec<Node>,
    pub imports: BTreeMap<String, Foreign>,
    pub exports: Vec<Export>,
    /// The kernels' switches, the worthiest first.
    pub switches: Vec<String>,
    /// The constants and constant functions whose values a judge's machine or a switch may change.
    pub variable: HashSet<String>,
    /// For the name of each field, whether all the fields of that name are `Option`s.
    pub optional: HashMap<String, bool>,
    items: HashMap<String, Id>,
    members: HashMap<String, Vec<Id>>,
}

pub struct Node {
    pub name: String,
    /// Its code, without its visibility or its members.
    pub item: Item,
    pub is_public: bool,
    pub module: ModuleId,
    /// The trait or the `impl` of a member.
    pub parent: Option<Id>,
    pub members: Vec<Id>,
    pub header: Option<Header>,
}

impl Node {
    /// Whether it is a function that runs only at run time, so that the compiler's output tells
    /// whether a program has it.
    pub fn is_traceable(&self) -> bool {
        matches!(&self.item, Item::Fn(it) if it.sig.constness.is_none())
    }

    pub fn derives(&self) -> Vec<String> {
        let (Item::Struct(syn::ItemStruct { attrs, .. }) | Item::Enum(syn::ItemEnum { attrs, .. })) =
            &self.item
        else {
            return Vec::new();
        };
        attrs.iter().flat_map(|it| words(it.meta.to_token_stream())).collect()
    }

    pub fn is_type(&self) -> bool {
        matches!(self.item, Item::Struct(_) | Item::Enum(_) | Item::Trait(_) | Item::Type(_))
    }
}

impl Outline {
    pub fn new(Flat { items, imports, exports }: Flat) -> Self {
        let mut outline = Self {
            nodes: Vec::new(),
            imports,
            exports,
            switches: Vec::new(),
            variable: HashSet::new(),
            optional: HashMap::new(),
            items: HashMap::new(),
            members: HashMap::new(),
        };
        for (module, mut item) in items {
            for field in if let Item::Struct(it) = &item { Some(&it.fields) } else { None }
                .into_iter()
                .flatten()
            {
                let name = field.ident.to_token_stream().to_string();
                let is_optional =
                    matches!(&field.ty, syn::Type::Path(it) if last(&it.path) == "Option");
                *outline.optional.entry(name).or_insert(true) &= is_optional;
            }
            let members = match &mut item {
                Item::Trait(it) => it.items.drain(..).map(declared).collect(),
                Item::Impl(it) => it.items.drain(..).map(implemented).collect(),
                _ => Vec::new(),
            };
            let parent = outline.push(module, None, item);
            for member in members {
                let id = outline.push(module, Some(parent), member);
                outline.nodes[parent].members.push(id);
            }
        }
        for id in 0..outline.nodes.len() {
            outline.nodes[id].header = Header::of(&outline, id);
        }
        outline.variable = outline.find_variable();
        outline
    }

    fn push(&mut self, module: ModuleId, parent: Option<Id>, mut item: Item) -> Id {
        let (name, is_public) = match label(&mut item) {
            Some((name, visibility)) => {
                let visibility = std::mem::replace(visibility, Visibility::Inherited);
                (name.to_string(), matches!(visibility, Visibility::Public(_)))
            }
            None if parent.is_some() => {
                let words = words(item.to_token_stream());
                let names = words.windows(2).filter(|it| ["fn", "const"].contains(&&*it[0]));
                (names.map(|it| it[1].clone()).next().unwrap_or_default(), false)
            }
            None => (String::new(), false),
        };
        let id = self.nodes.len();
        if parent.is_some() {
            self.members.entry(name.clone()).or_default().push(id);
        } else {
            self.switches.extend(name.ends_with(SWITCH).then(|| name.clone()));
            self.items.insert(name.clone(), id);
        }
        let members = Vec::new();
        self.nodes.push(Node { name, item, is_public, module, parent, members, header: None });
        id
    }

    pub fn item(&self, name: &str) -> Option<Id> {
        self.items.get(name).copied().filter(|_| !name.is_empty())
    }

    /// The members of this name, in all traits and `impl`s.
    pub fn members(&self, name: &str) -> &[Id] {
        self.members.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn member(&self, parent: Id, name: &str) -> Option<Id> {
        self.nodes[parent].members.iter().copied().find(|&id| self.nodes[id].name == name)
    }

    /// The header of the `impl` that a member stands in.
    pub fn header_around(&self, member: Id) -> Option<&Header> {
        self.nodes[self.nodes[member].parent?].header.as_ref()
    }

    /// Whether a solution can use a member.
    pub fn is_offered(&self, member: Id) -> bool {
        let node = &self.nodes[member];
        node.is_public || node.parent.is_some_and(|it| self.nodes[it].is_public)
    }

    /// Whether a path or a call can resolve to the node. One never does to a member of a trait's
    /// `impl`, but to the trait's own.
    pub fn is_callee(&self, id: Id) -> bool {
        let node = &self.nodes[id];
        !node.is_type()
            && !node.name.is_empty()
            && self.header_around(id).is_none_or(Header::is_inherent)
    }

    /// The names that `Debug` may print, and those that std's traits dictate.
    pub fn shown_names(&self) -> HashSet<String> {
        let mut names = HashSet::new();
        for (id, node) in self.nodes.iter().enumerate() {
            let is_of_std = self
                .header_around(id)
                .is_some_and(|it| !it.is_inherent() && it.own_trait.is_none());
            if is_of_std {
                names.insert(node.name.clone());
            } else if node.is_public && node.derives().contains(&"Debug".into()) {
                names.insert(node.name.clone());
                if let Item::Enum(it) = &node.item {
                    names.extend(it.variants.iter().map(|it| it.ident.to_string()));
                }
                let words = words(node.item.to_token_stream());
                names.extend(words.windows(2).filter(|it| it[1] == ":").map(|it| it[0].clone()));
            }
        }
        names
    }

    fn find_variable(&self) -> HashSet<String> {
        let is_constant =
            |it: &&Node| matches!(it.item, Item::Const(_) | Item::Fn(_)) && !it.is_traceable();
        let constants = self.nodes.iter().filter(is_constant);
        let constants: Vec<_> =
            constants.map(|it| (&*it.name, words(it.item.to_token_stream()))).collect();
        depending_on_machine(&constants, self.switches.iter().cloned().collect())
    }
}

/// Whether constant code may have another value on another machine, or mentions a name that may.
pub fn is_variable(words: &[String], names: &HashSet<String>) -> bool {
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    (0..words.len()).any(|at| match words[at..] {
        // What is empty on one machine is empty on all.
        ["size_of", ":", ":", "<", _, ">", ">", "0", ..]
        | ["size_of", ":", ":", "<", _, ">", "=" | "!", "=", "0", ..] => false,
        ["size_of" | "size_of_val" | "align_of" | "cfg" | "env" | "option_env", ..]
        | ["usize" | "isize", ":", ":", "MAX" | "MIN" | "BITS", ..] => true,
        _ => names.contains(words[at]),
    })
}

/// Adds to `names` those of the constants that are variable, directly or through each other.
pub fn depending_on_machine(
    constants: &[(&str, Vec<String>)],
    mut names: HashSet<String>,
) -> HashSet<String> {
    while let Some((name, _)) =
        constants.iter().find(|it| !names.contains(it.0) && is_variable(&it.1, &names))
    {
        names.insert((*name).into());
    }
    names
}

fn declared(member: TraitItem) -> Item {
    match member {
        TraitItem::Fn(syn::TraitItemFn { attrs, modifiers, sig, default: Some(block), .. }) => {
            let (vis, block) = (Visibility::Inherited, Box::new(block));
            Item::Fn(syn::ItemFn { attrs, vis, modifiers, sig, block })
        }
        TraitItem::Const(it) if it.default.is_some() => syn::parse_quote!(#it),
        other => Item::Verbatim(other.into_token_stream()),
    }
}

fn implemented(member: ImplItem) -> Item {
    match member {
        ImplItem::Fn(syn::ImplItemFn { attrs, vis, modifiers, sig, block }) => {
            Item::Fn(syn::ItemFn { attrs, vis, modifiers, sig, block: Box::new(block) })
        }
        ImplItem::Const(it) => syn::parse_quote!(#it),
        other => Item::Verbatim(other.into_token_stream()),
    }
}
