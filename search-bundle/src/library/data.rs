//! Drops the variants that nothing makes and the fields that nothing reads.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Fields, Item, Member, Pat, Path};

use super::mentions::Mention;
use super::options::{fold_empty, is_none};
use super::outline::Outline;
use super::syntax::{is_pure, visit_arguments};
use crate::tokens::words;

/// Edits one node on the assumption that nothing more will be mentioned.
pub struct Shrinker<'a> {
    pub outline: &'a Outline,
    pub mentioned: &'a HashSet<Mention>,
    /// What `Self` stands for.
    pub owner: &'a str,
    /// If one of these is mentioned later, the node must be edited anew.
    pub assumed: Vec<Mention>,
    /// The fields that the node reads in patterns, or fills with an effect.
    pub fields: Vec<Mention>,
    /// A variant or a field that the type cannot do without, unless another takes its place.
    pub missed: Option<Mention>,
}

pub fn variant(owner: &impl ToString, name: &impl ToString) -> Mention {
    Mention::Member(Some(owner.to_string()), name.to_string())
}

impl Shrinker<'_> {
    fn lacks(&mut self, part: Mention) -> bool {
        let lacks = !self.mentioned.contains(&part);
        self.assumed.extend(lacks.then_some(part));
        lacks
    }

    fn is_optional(&self, field: &syn::Ident) -> bool {
        self.outline.optional.get(&field.to_string()) == Some(&true)
    }

    fn named(&self, name: &syn::Ident) -> Option<&Item> {
        let name = if name == "Self" { self.owner.into() } else { name.to_string() };
        Some(&self.outline.nodes[self.outline.item(&name)?].item)
    }

    fn lacks_variant(&mut self, path: &Path) -> bool {
        let [owner, name] = path.segments.iter().collect::<Vec<_>>()[..] else { return false };
        match self.named(&owner.ident) {
            Some(Item::Enum(it))
                if can_shrink(it) && it.variants.iter().any(|it| it.ident == name.ident) =>
            {
                self.lacks(variant(&it.ident, &name.ident))
            }
            _ => false,
        }
    }

    /// Drops the alternatives that cannot match, and says whether any are left.
    fn can_match(&mut self, pattern: &mut Pat) -> bool {
        match pattern {
            Pat::Path(it) => !self.lacks_variant(&it.path),
            Pat::Struct(it) => !self.lacks_variant(&it.path),
            Pat::TupleStruct(it) => {
                !self.lacks_variant(&it.path) && it.elems.iter_mut().all(|it| self.can_match(it))
            }
            Pat::Tuple(it) => it.elems.iter_mut().all(|it| self.can_match(it)),
            Pat::Guard(it) => self.can_match(&mut it.pat),
            Pat::Paren(it) => self.can_match(&mut it.pat),
            Pat::Reference(it) => self.can_match(&mut it.pat),
            Pat::Or(it) => {
                let mut cases = it.cases.clone();
                retain(&mut cases, |it| self.can_match(it));
                let can_match = !cases.is_empty();
                if can_match {
                    it.cases = cases;
                }
                can_match
            }
            _ => true,
        }
    }

    /// Keeps the parts of a type that are mentioned.
    fn shrink<T: ToTokens, P: Default + ToTokens>(
        &mut self,
        generics: &syn::Generics,
        parts: &mut Punctuated<T, P>,
        mention: impl Fn(&T) -> Option<Mention>,
    ) {
        let mut dropped = Vec::new();
        retain(parts, |part| {
            let gone = mention(part).filter(|it| self.lacks(it.clone()));
            dropped.extend(gone.clone().map(|it| (it, words(part.to_token_stream()))));
            gone.is_none()
        });
        let kept = words(parts.to_token_stream());
        let types = generics.type_params().map(|it| it.ident.to_string());
        let all = types.chain(generics.lifetimes().map(|it| it.lifetime.ident.to_string()));
        // A parameter that only a bound uses is in no part, so any of them may be the missed one.
        let unused: Vec<_> = all.filter(|it| !kept.contains(it)).collect();
        let is_missed = |words: &[String]| {
            if unused.is_empty() {
                kept.is_empty()
            } else {
                unused.iter().any(|it| words.contains(it))
            }
        };
        self.missed = dropped.into_iter().find(|it| is_missed(&it.1)).map(|it| it.0);
    }
}

/// Dropping a variant of a plain enum could change what a cast gives.
fn can_shrink(item: &syn::ItemEnum) -> bool {
    item.variants.iter().any(|it| !it.fields.is_empty())
}

/// A type that uses some of these parameters, and holds no value of them.
fn holder(generics: &syn::Generics, is_used: impl Fn(&syn::Ident) -> bool) -> syn::Type {
    let types = generics.type_params().map(|it| &it.ident).filter(|it| is_used(it));
    let lifetimes = generics.lifetimes().map(|it| &it.lifetime).filter(|it| is_used(&it.ident));
    syn::parse_quote!(fn() -> (#(*const #types,)* #(&#lifetimes(),)*))
}

/// Whether a derive reads all the fields of a struct.
fn is_read_whole(attrs: &[syn::Attribute]) -> bool {
    let words = words(attrs.iter().map(ToTokens::to_token_stream).collect::<TokenStream>());
    words.iter().any(|it| ["Debug", "Hash", "PartialEq", "repr"].contains(&&**it))
}

/// A field whose name starts with `_` is there for what its destructor does.
fn field(name: &syn::Ident) -> Option<Mention> {
    Some(name.to_string()).filter(|it| !it.starts_with('_')).map(Mention::Field)
}

fn retain<T, P: Default>(list: &mut Punctuated<T, P>, keep: impl FnMut(&mut T) -> bool) {
    let mut kept: Vec<_> = std::mem::take(list).into_iter().collect();
    kept.retain_mut(keep);
    list.extend(kept);
}

impl VisitMut for Shrinker<'_> {
    fn visit_item_fn_mut(&mut self, function: &mut syn::ItemFn) {
        fold_empty(&mut function.block, |name| {
            self.is_optional(name) && field(name).is_some_and(|it| self.lacks(it))
        });
        // What is dropped here must not count as a use below.
        super::conditions::fold(&mut function.block);
        visit_mut::visit_item_fn_mut(self, function);
    }

    fn visit_item_enum_mut(&mut self, item: &mut syn::ItemEnum) {
        if can_shrink(item) {
            let mention =
                |it: &syn::Variant| it.attrs.is_empty().then(|| variant(&item.ident, &it.ident));
            self.shrink(&item.generics, &mut item.variants, mention);
            // A variant that cannot be made holds the parameters that are left over.
            if self.missed.is_some() && !item.variants.is_empty() && item.attrs.is_empty() {
                let holder = holder(&item.generics, |_| true);
                item.variants.push(syn::parse_quote!(Never(std::convert::Infallible, #holder)));
                self.missed = None;
            }
        }
    }

    fn visit_item_struct_mut(&mut self, item: &mut syn::ItemStruct) {
        let Fields::Named(fields) = &mut item.fields else { return };
        if is_read_whole(&item.attrs) {
            self.fields.extend(fields.named.iter().filter_map(|it| field(it.ident.as_ref()?)));
        } else {
            // An empty field stays, with a type that only holds its parameters.
            for it in &mut fields.named {
                if it
                    .ident
                    .as_ref()
                    .filter(|it| self.is_optional(it))
                    .and_then(field)
                    .is_some_and(|it| self.lacks(it))
                {
                    let words = words(it.ty.to_token_stream());
                    let holder = holder(&item.generics, |name| words.contains(&name.to_string()));
                    it.ty = syn::parse_quote!(Option<#holder>);
                }
            }
            let optional = &self.outline.optional;
            let can_go = |name: &&syn::Ident| optional.get(&name.to_string()) != Some(&true);
            self.shrink(&item.generics, &mut fields.named, |it| {
                field(it.ident.as_ref().filter(can_go)?)
            });
        }
    }

    fn visit_expr_struct_mut(&mut self, literal: &mut syn::ExprStruct) {
        let named = literal.path.segments.last().and_then(|it| self.named(&it.ident));
        if literal.path.segments.len() == 1 && matches!(named, Some(Item::Struct(_))) {
            retain(&mut literal.fields, |value| {
                let Member::Named(name) = &value.member else { return true };
                let Some(field) = field(name) else { return true };
                if self.is_optional(name) && is_none(&value.expr) {
                    return true;
                } else if is_pure(&value.expr) && !self.is_optional(name) {
                    return !self.lacks(field);
                }
                self.fields.push(field);
                true
            });
            if literal.rest.is_some() && !literal.fields.empty_or_trailing() {
                literal.fields.push_punct(syn::token::Comma::default());
            }
        }
        visit_mut::visit_expr_struct_mut(self, literal);
    }

    fn visit_field_pat_mut(&mut self, pattern: &mut syn::FieldPat) {
        if let Member::Named(name) = &pattern.member {
            self.fields.extend(field(name));
        }
        visit_mut::visit_field_pat_mut(self, pattern);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Match(it) => {
                let assumed = self.assumed.len();
                it.arms.retain_mut(|arm| self.can_match(&mut arm.pat));
                let is_open = it.arms.iter().any(|arm| matches!(arm.pat, Pat::Wild(_)));
                if self.assumed.len() > assumed && !is_open {
                    it.arms.push(syn::parse_quote!(_ => unreachable!()));
                }
            }
            Expr::Let(it) if is_pure(&it.expr) && !self.can_match(&mut it.pat.clone()) => {
                *expr = syn::parse_quote!(false);
            }
            _ => {}
        }
        visit_mut::visit_expr_mut(self, expr);
    }

    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        let assumed = self.assumed.len();
        self.can_match(&mut local.pat);
        if let Some(init) = local.init.as_mut().filter(|_| self.assumed.len() > assumed) {
            init.diverge.get_or_insert((
                syn::token::Else::default(),
                syn::parse_quote!({ unreachable!() }),
            ));
        }
        visit_mut::visit_local_mut(self, local);
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        visit_arguments(self, call);
    }
}
