//! Leaves out what the finished module need not spell out. No name of the library changes.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, GenericArgument, ImplItem, Item, PathArguments};

use super::syntax::ident;

/// Each macro, and the attribute that it puts on several functions.
const MACROS: [(&str, &str); 2] = [("hot", "inline (always)"), ("warm", "inline")];

pub fn abbreviate(module: TokenStream) -> syn::Result<TokenStream> {
    let mut file = syn::parse2(module)?;
    Abbreviator::default().visit_file_mut(&mut file);
    Ok(file.into_token_stream())
}

#[derive(Default)]
struct Abbreviator {
    /// The macros that are called and not yet defined.
    called: BTreeSet<(&'static str, &'static str)>,
}

impl Abbreviator {
    /// Moves the functions that have a macro's attribute into one call of it.
    fn gather<T: ToTokens>(
        &mut self,
        items: &mut Vec<T>,
        attributes: fn(&mut T) -> Option<&mut Vec<Attribute>>,
        verbatim: fn(TokenStream) -> T,
    ) {
        for (name, attribute) in MACROS {
            let gathered = items.extract_if(.., |item| {
                let is_it = |it: &mut Attribute| it.meta.to_token_stream().to_string() == attribute;
                attributes(item).is_some_and(|it| it.extract_if(.., is_it).count() > 0)
            });
            let gathered: Vec<_> = gathered.collect();
            if !gathered.is_empty() {
                self.called.insert((name, attribute));
                let name = ident(name);
                items.push(verbatim(quote!(#name! { #(#gathered)* })));
            }
        }
    }
}

impl VisitMut for Abbreviator {
    fn visit_item_mod_mut(&mut self, module: &mut syn::ItemMod) {
        visit_mut::visit_item_mod_mut(self, module);
        let Some((_, items)) = &mut module.content else { return };
        self.gather(
            items,
            |it| if let Item::Fn(it) = it { Some(&mut it.attrs) } else { None },
            Item::Verbatim,
        );
        for (name, attribute) in std::mem::take(&mut self.called) {
            let (name, attribute) = (ident(name), attribute.parse::<TokenStream>().ok());
            let rule = quote!(($($function:item)*) => { $(#[#attribute] $function)* });
            items.insert(0, Item::Verbatim(quote!(macro_rules! #name { #rule })));
        }
    }

    fn visit_item_impl_mut(&mut self, block: &mut syn::ItemImpl) {
        visit_mut::visit_item_impl_mut(self, block);
        self.gather(
            &mut block.items,
            |it| if let ImplItem::Fn(it) = it { Some(&mut it.attrs) } else { None },
            ImplItem::Verbatim,
        );
    }

    fn visit_trait_item_fn_mut(&mut self, function: &mut syn::TraitItemFn) {
        visit_mut::visit_trait_item_fn_mut(self, function);
        for input in function.sig.inputs.iter_mut().filter(|_| function.default.is_none()) {
            if let syn::FnArg::Typed(input) = input {
                *input.pat = syn::parse_quote!(_);
            }
        }
    }

    fn visit_signature_mut(&mut self, signature: &mut syn::Signature) {
        signature.inputs.pop_punct();
        signature.inputs.iter_mut().for_each(|it| Elider.visit_fn_arg_mut(it));
    }
}

/// Writes `Budget` for `Budget<'_>`, which a parameter's type may do.
struct Elider;

impl VisitMut for Elider {
    fn visit_type_path_mut(&mut self, ty: &mut syn::TypePath) {
        visit_mut::visit_type_path_mut(self, ty);
        // An associated type must keep its lifetimes.
        if ty.path.segments.len() > 1 || ty.qself.is_some() {
            return;
        }
        let arguments = &mut ty.path.segments[0].arguments;
        let PathArguments::AngleBracketed(list) = arguments else { return };
        let is_named = |it: &_| matches!(it, GenericArgument::Lifetime(it) if it.ident != "_");
        if !list.args.iter().any(is_named) {
            let all = std::mem::take(&mut list.args).into_iter();
            list.args.extend(all.filter(|it| !matches!(it, GenericArgument::Lifetime(_))));
            if list.args.is_empty() {
                *arguments = PathArguments::None;
            }
        }
    }
}
