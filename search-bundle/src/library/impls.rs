//! Finds what must be in a program for an `impl` to apply.

use quote::ToTokens;
use syn::Item;

use super::outline::{Id, Outline};
use super::syntax::{last, type_name};
use crate::tokens::words;

/// The traits of std that need another, which the library may implement by hand too.
const SUPERTRAITS: [(&str, &str); 10] = [
    ("Copy", "Clone"),
    ("DerefMut", "Deref"),
    ("DoubleEndedIterator", "Iterator"),
    ("Eq", "PartialEq"),
    ("Error", "Display"),
    ("ExactSizeIterator", "Iterator"),
    ("FusedIterator", "Iterator"),
    ("IndexMut", "Index"),
    ("Ord", "PartialOrd"),
    ("PartialOrd", "PartialEq"),
];

pub struct Header {
    /// Empty if the `impl` is inherent.
    pub trait_name: String,
    /// The trait, if it is the library's.
    pub own_trait: Option<Id>,
    /// The words in the trait's arguments.
    pub arguments: Vec<String>,
    /// The name of `Self`. It is empty for a parameter, a tuple or an array.
    pub owner: String,
    /// `Self` in full.
    pub target: String,
    /// The library's types that a program must have before it can use the `impl`.
    pub types: Vec<Id>,
    /// The library's traits that its parameters must implement.
    pub bounds: Vec<Id>,
    pub supertraits: Vec<String>,
}

impl Header {
    pub fn of(outline: &Outline, id: Id) -> Option<Self> {
        let Item::Impl(block) = &outline.nodes[id].item else { return None };
        let path = block.trait_.as_ref().map(|it| &it.0);
        let trait_name = path.map(last).unwrap_or_default();
        let own_trait = path.filter(|it| it.segments.len() == 1).and(outline.item(&trait_name));
        let arguments =
            words(path.and_then(|it| it.segments.last()).map(|it| &it.arguments).to_token_stream());

        let is_parameter = |name: &str| block.generics.type_params().any(|it| it.ident == name);
        let items = |words: &[String]| -> Vec<Id> {
            let is_free = |at: &usize| *at < 2 || words[at - 2..*at] != [":", ":"];
            let names = (0..words.len()).filter(is_free).map(|at| &words[at]);
            names.filter(|it| !is_parameter(it)).filter_map(|it| outline.item(it)).collect()
        };
        let target = words(block.self_ty.to_token_stream());
        let mut types = items(&target);
        // The compiler can infer an argument of the library's own trait from the `impl` alone.
        if own_trait.is_none() {
            types.extend(items(&arguments));
        }
        types.retain(|&id| matches!(outline.nodes[id].item, Item::Struct(_) | Item::Enum(_)));

        let (generics, clause) = (&block.generics, &block.generics.where_clause);
        let mut bounds = items(&words(quote::quote!(#generics #clause)));
        bounds.retain(|&id| matches!(outline.nodes[id].item, Item::Trait(_)));

        let supertraits = match own_trait.map(|id| &outline.nodes[id].item) {
            Some(Item::Trait(it)) => words(it.supertraits.to_token_stream()),
            _ => SUPERTRAITS.iter().filter(|it| it.0 == trait_name).map(|it| it.1.into()).collect(),
        };
        let owner = Some(type_name(&block.self_ty)).filter(|it| !is_parameter(it));
        let owner = match owner
            .as_ref()
            .and_then(|it| outline.item(it))
            .map(|id| &outline.nodes[id].item)
        {
            Some(Item::Type(alias)) => {
                types.extend(items(&words(alias.ty.to_token_stream())).into_iter().take(1));
                Some(type_name(&alias.ty))
            }
            _ => owner,
        };
        let (owner, target) =
            (owner.unwrap_or_default(), block.self_ty.to_token_stream().to_string());
        Some(Self { trait_name, own_trait, arguments, owner, target, types, bounds, supertraits })
    }

    pub fn is_inherent(&self) -> bool {
        self.trait_name.is_empty()
    }

    /// Whether std's code may call its methods to compute something, and not only to print it.
    pub fn serves_std(&self) -> bool {
        self.own_trait.is_none() && !["", "Debug", "Display"].contains(&&*self.trait_name)
    }

    /// Whether `other` implements a supertrait for the same type.
    pub fn rests_on(&self, other: &Self) -> bool {
        self.target == other.target && self.supertraits.contains(&other.trait_name)
    }
}
