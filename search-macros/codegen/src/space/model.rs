//! A state as the user declared it.

use proc_macro2::{Ident, TokenStream};
use syn::{Generics, Member, Path, Type};

pub struct State {
    pub name: Ident,
    pub generics: Generics,
    pub krate: Path,
    pub world: Option<Type>,
    pub hashed: bool,
    /// Whether it is `#[repr(packed)]`.
    pub packed: bool,
    /// A struct is one variant without a name.
    pub variants: Vec<Variant>,
}

pub struct Variant {
    pub name: Option<Ident>,
    pub fields: Vec<Field>,
}

pub struct Field {
    pub member: Member,
    pub ty: Type,
    /// The expression in `#[within(...)]`.
    pub within: Option<TokenStream>,
    /// The type in `#[within(..., as = Type)]`, which is numbered in place of the field's own.
    pub proxy: Option<Type>,
}

impl Field {
    /// The type that the bounds apply to.
    pub fn bounded_type(&self) -> &Type {
        self.proxy.as_ref().unwrap_or(&self.ty)
    }
}
