//! Gives the variables of each function names of one letter.

use std::collections::{HashMap, HashSet};

use proc_macro2::Ident;
use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, FieldPat, FieldValue, ImplItemFn, Item, ItemFn, Macro, PatIdent, TraitItemFn};

use crate::library::Names;

pub fn rename(items: &mut [Item]) {
    let mut library = Survey::default();
    for item in &*items {
        library.visit_item(item);
    }
    let mut renamer = Renamer { functions: library.functions, short: HashMap::new() };
    for item in items {
        renamer.visit_item_mut(item);
    }
}

#[derive(Default)]
struct Survey {
    variables: Vec<Ident>,
    functions: HashSet<Ident>,
    /// A macro's arguments are not parsed, so the variables in them keep their names.
    in_macros: Names,
}

impl Visit<'_> for Survey {
    fn visit_pat_ident(&mut self, pattern: &PatIdent) {
        if pattern.ident.to_string().starts_with(char::is_lowercase) {
            self.variables.push(pattern.ident.clone());
        }
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_item_fn(&mut self, function: &ItemFn) {
        self.functions.insert(function.sig.ident.clone());
        visit::visit_item_fn(self, function);
    }

    fn visit_macro(&mut self, call: &Macro) {
        self.in_macros.add_all(call.tokens.clone());
    }
}

struct Renamer {
    /// The free functions, whose calls look like uses of a variable.
    functions: HashSet<Ident>,
    short: HashMap<Ident, char>,
}

impl Renamer {
    fn begin(&mut self, function: &impl ToTokens, survey: impl FnOnce(&mut Survey)) {
        let (mut found, mut taken) = (Survey::default(), Names::default());
        survey(&mut found);
        taken.add_all(function.to_token_stream());
        let mut letters = ('a'..='z').filter(|letter| !taken.has_item(letter));
        self.short.clear();
        for name in found.variables {
            let stays = found.in_macros.has_item(&name) || self.functions.contains(&name);
            if !stays && !self.short.contains_key(&name) {
                self.short.extend(letters.next().map(|letter| (name, letter)));
            }
        }
    }

    fn shorten(&self, name: &mut Ident) {
        if let Some(letter) = self.short.get(name) {
            *name = Ident::new(&letter.to_string(), name.span());
        }
    }

    /// Whether `Point { x }` must become `Point { x: a }`.
    fn splits(&self, member: &syn::Member) -> bool {
        matches!(member, syn::Member::Named(name) if self.short.contains_key(name))
    }
}

macro_rules! functions {
    ($($visit_mut:ident, $visit:ident: $node:ty;)*) => {$(
        fn $visit_mut(&mut self, function: &mut $node) {
            self.begin(function, |survey| survey.$visit(function));
            visit_mut::$visit_mut(self, function);
            self.short.clear();
        }
    )*};
}

impl VisitMut for Renamer {
    functions! {
        visit_item_fn_mut, visit_item_fn: ItemFn;
        visit_impl_item_fn_mut, visit_impl_item_fn: ImplItemFn;
        visit_trait_item_fn_mut, visit_trait_item_fn: TraitItemFn;
    }

    fn visit_pat_ident_mut(&mut self, pattern: &mut PatIdent) {
        self.shorten(&mut pattern.ident);
        visit_mut::visit_pat_ident_mut(self, pattern);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Path(it) if it.path.get_ident().is_some() => {
                self.shorten(&mut it.path.segments[0].ident);
            }
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }

    fn visit_field_value_mut(&mut self, field: &mut FieldValue) {
        if self.splits(&field.member) {
            field.colon_token.get_or_insert_default();
        }
        visit_mut::visit_field_value_mut(self, field);
    }

    fn visit_field_pat_mut(&mut self, field: &mut FieldPat) {
        if self.splits(&field.member) {
            field.colon_token.get_or_insert_default();
        }
        visit_mut::visit_field_pat_mut(self, field);
    }
}
