//! The moves of a state as the user declared them.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{Attribute, Generics, Path, ReturnType, Type};

use crate::support::mentions;

pub struct Moves {
    pub state: Type,
    pub generics: Generics,
    pub options: Options,
    pub enum_name: Ident,
    pub steps: Vec<Step>,
    /// More than one only under `#[cfg]`.
    pub valid: Vec<Method>,
    /// Whether generated code must be allowed to use deprecated items.
    pub allows_deprecated: bool,
}

pub struct Options {
    pub krate: Path,
    pub cost_type: Type,
    pub reversible: bool,
    pub two_way: bool,
    pub name: Option<Ident>,
    pub derives: Vec<Path>,
}

/// What a move and a `#[valid]` method have in common.
pub struct Method {
    pub name: Ident,
    pub conditions: Conditions,
    /// `None` for a move that returns offsets.
    pub receiver: Option<Receiver>,
    pub world: Option<Parameter>,
    pub elapsed: Option<Parameter>,
    pub each: Vec<Each>,
    pub output: ReturnType,
}

impl Method {
    /// The `self` that the `#[each]` of a move without a receiver mentions, if any does.
    pub fn self_in_each(&self) -> Option<Ident> {
        self.each.iter().flat_map(|each| mentions(&each.items, "self")).next()
    }

    /// Whether the move has the same offsets from every cell.
    pub fn is_shift(&self) -> bool {
        self.receiver.is_none() && self.self_in_each().is_none()
    }
}

pub struct Step {
    pub method: Method,
    pub variant: Ident,
    pub docs: Vec<Attribute>,
    pub cost: TokenStream,
    /// The value of `cut_corners`, if it is given.
    pub cut_corners: Option<syn::LitBool>,
}

pub struct Receiver {
    /// The user's own `self`, which `#[each]` may mention.
    pub token: Ident,
    pub by_value: bool,
}

pub struct Parameter {
    /// `None` for a pattern such as `_`.
    pub name: Option<Ident>,
    pub ty: Type,
}

pub struct Each {
    pub name: Ident,
    pub ty: Type,
    pub items: TokenStream,
}

/// The predicates of a method's `#[cfg]`s. They reach the macro unevaluated, so everything that
/// is generated for the method carries them, by printing this.
#[derive(Default)]
pub struct Conditions(pub Vec<TokenStream>);

impl ToTokens for Conditions {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let predicates = &self.0;
        tokens.extend(quote!(#(#[cfg(#predicates)])*));
    }
}
