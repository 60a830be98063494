//! Settles the library's `cfg`s as a judge's build would: optimised, without features or tests.

use anyhow::Result;
use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Stmt};

use crate::condition::{Options, arguments, evaluate};
use crate::tokens::{attribute, is_word, list, regroup};

pub fn configure(tokens: TokenStream) -> Result<syn::File> {
    let unset = ["test", "doc", "doctest", "docsrs", "feature", "debug_assertions"];
    let mut file = syn::parse2(settle(tokens, &|name, _| unset.contains(&name).then_some(false)))?;
    remove_disabled(&mut file);
    Ok(file)
}

pub fn remove_disabled(file: &mut syn::File) {
    Remover.visit_file_mut(file);
}

/// Drops each `cfg` that holds, and turns each that fails into `cfg(false)`. This works on tokens,
/// so that it also reaches into macros.
fn settle(tokens: TokenStream, options: Options<'_>) -> TokenStream {
    let tokens = list(tokens);
    let (mut settled, mut rest) = (Vec::new(), &tokens[..]);
    while let [token, after @ ..] = rest {
        if let Some((brackets, after)) = attribute(rest)
            && let [TokenTree::Ident(name), TokenTree::Group(inside)] = &list(brackets.stream())[..]
            && (name == "cfg" || name == "cfg_attr")
            && let [condition, attributes @ ..] = &arguments(inside.stream())[..]
            && let Some(holds) = evaluate(condition, options)
        {
            if holds {
                settled.extend(attributes.iter().flat_map(|it| quote!(#[#(#it)*])));
            } else if name == "cfg" {
                settled.extend(quote!(#[cfg(false)]));
            }
            rest = after;
            continue;
        }
        if let [_, _, TokenTree::Group(condition), after @ ..] = rest
            && is_word(Some(token), "cfg")
            && let Some(holds) = evaluate(&list(condition.stream()), options)
        {
            settled.extend(quote!(#holds));
            rest = after;
            continue;
        }
        settled.push(match token {
            TokenTree::Group(group) => regroup(group, settle(group.stream(), options)),
            other => other.clone(),
        });
        rest = after;
    }
    settled.into_iter().collect()
}

/// Removes debug assertions, and whatever is under `cfg(false)`.
struct Remover;

/// Looks at the first attributes of a node, which are its own.
#[derive(Default)]
struct Switch {
    is_on: Option<bool>,
}

impl VisitMut for Switch {
    fn visit_attributes_mut(&mut self, attrs: &mut Vec<Attribute>) {
        let is_off = |attr: &Attribute| {
            attr.path().is_ident("cfg") && attr.parse_args::<syn::LitBool>().is_ok()
        };
        self.is_on.get_or_insert_with(|| !attrs.iter().any(is_off));
    }

    fn visit_block_mut(&mut self, _: &mut syn::Block) {}
}

fn retain<T>(nodes: &mut Vec<T>, visit: fn(&mut Switch, &mut T)) {
    nodes.retain_mut(|node| {
        let mut switch = Switch::default();
        visit(&mut switch, node);
        switch.is_on != Some(false)
    });
}

fn retain_separated<T, P: Default>(nodes: &mut Punctuated<T, P>, visit: fn(&mut Switch, &mut T)) {
    let mut kept = std::mem::take(nodes).into_iter().collect();
    retain(&mut kept, visit);
    nodes.extend(kept);
}

/// Writes a visitor's method that filters one list in a node, and then visits what is left.
macro_rules! filters {
    ($($method:ident($node:ident.$list:ident): $retain:ident, $visit:ident;)*) => {$(
        fn $method(&mut self, node: &mut syn::$node) {
            $retain(&mut node.$list, Switch::$visit);
            visit_mut::$method(self, node);
        }
    )*};
}

impl VisitMut for Remover {
    filters! {
        visit_file_mut(File.items): retain, visit_item_mut;
        visit_item_impl_mut(ItemImpl.items): retain, visit_impl_item_mut;
        visit_item_trait_mut(ItemTrait.items): retain, visit_trait_item_mut;
        visit_expr_match_mut(ExprMatch.arms): retain, visit_arm_mut;
        visit_item_enum_mut(ItemEnum.variants): retain_separated, visit_variant_mut;
        visit_fields_named_mut(FieldsNamed.named): retain_separated, visit_field_mut;
        visit_signature_mut(Signature.inputs): retain_separated, visit_fn_arg_mut;
        visit_expr_call_mut(ExprCall.args): retain_separated, visit_expr_mut;
        visit_expr_method_call_mut(ExprMethodCall.args): retain_separated, visit_expr_mut;
    }

    fn visit_expr_struct_mut(&mut self, node: &mut syn::ExprStruct) {
        retain_separated(&mut node.fields, Switch::visit_field_value_mut);
        if node.rest.is_some() && !node.fields.empty_or_trailing() {
            node.fields.push_punct(syn::token::Comma::default());
        }
        visit_mut::visit_expr_struct_mut(self, node);
    }

    fn visit_pat_struct_mut(&mut self, node: &mut syn::PatStruct) {
        retain_separated(&mut node.fields, Switch::visit_field_pat_mut);
        visit_mut::visit_pat_struct_mut(self, node);
    }

    fn visit_item_mod_mut(&mut self, node: &mut syn::ItemMod) {
        if let Some((_, items)) = &mut node.content {
            retain(items, Switch::visit_item_mut);
        }
        visit_mut::visit_item_mod_mut(self, node);
    }

    fn visit_block_mut(&mut self, node: &mut syn::Block) {
        retain(&mut node.stmts, Switch::visit_stmt_mut);
        node.stmts.retain(|statement| {
            let Stmt::Macro(call) = statement else { return true };
            let mut names = call.mac.path.segments.iter().map(|it| it.ident.to_string());
            !names.any(|name| name.starts_with("debug_assert"))
        });
        visit_mut::visit_block_mut(self, node);
    }
}
