//! Writes the enum that names the moves.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{GenericParam, Generics, Type};

use super::model::{Each, Moves, Step};
use crate::support::{name_of, rewrite};

pub fn expand(moves: &Moves) -> TokenStream {
    let Moves { enum_name, .. } = moves;
    let generics = generics(moves);
    let (impl_generics, type_generics, where_clause) = generics.split_for_impl();
    let always = |path: &&syn::Path| {
        let last = path.segments.last();
        last.is_some_and(|last| ["Clone", "Debug", "PartialEq"].iter().any(|it| last.ident == it))
    };
    let derives = moves.options.derives.iter().filter(|path| !always(path));

    // Two moves of one name are an error already, unless `#[cfg]` keeps them apart.
    let steps: Vec<_> = (moves.steps.iter().enumerate())
        .filter(|&(at, step)| {
            let is_twin =
                |it: &Step| it.variant == step.variant && it.method.conditions.0.is_empty();
            !moves.steps[..at].iter().any(is_twin)
        })
        .map(|(_, step)| step)
        .collect();
    let variants = steps.iter().map(|step| variant(step, &moves.state));
    let names = steps.iter().map(|Step { method, variant, .. }| {
        let (conditions, name) = (&method.conditions, name_of(&method.name));
        quote!(#conditions Self::#variant { .. } => #name)
    });
    let (filler, filler_name) = filler(moves, &generics).unzip();
    let sentinel = sentinel(&moves.state);
    quote! {
        #sentinel

        /// A move, with its arguments.
        #[derive(::core::clone::Clone, ::core::fmt::Debug, ::core::cmp::PartialEq #(, #derives)*)]
        pub enum #enum_name #impl_generics #where_clause {
            #(#variants,)*
            #filler
        }

        impl #impl_generics #enum_name #type_generics #where_clause {
            /// The name of the method that makes this move.
            #[must_use]
            pub const fn name(&self) -> &'static ::core::primitive::str {
                match *self {
                    #(#names,)*
                    #filler_name
                }
            }
        }
    }
}

/// A macro cannot see a second `#[moves]` on the same type, but the compiler sees this name twice,
/// and its error then reads as advice.
fn sentinel(state: &Type) -> Option<TokenStream> {
    let Type::Path(path) = state else { return None };
    let state = path.path.get_ident()?;
    let name =
        format_ident!("_{state}_takes_one_moves_block_so_merge_the_two", span = Span::call_site());
    Some(quote!(mod #name {}))
}

fn variant(Step { method, variant, docs, .. }: &Step, state: &Type) -> TokenStream {
    let conditions = &method.conditions;
    let summary = format!(" The move `{}`.", name_of(&method.name));
    let docs = if docs.is_empty() { quote!(#[doc = #summary]) } else { quote!(#(#docs)*) };
    let fields = method.each.iter().map(|each| {
        let (name, ty) = (field_name(each), field_type(each, state));
        quote! {
            /// The argument of this name.
            #name: #ty
        }
    });
    let fields = (!method.each.is_empty()).then(|| quote!({ #(#fields),* }));
    quote!(#conditions #docs #variant #fields)
}

/// As generated code, a field of a private type draws no warning in a public enum. It does not have
/// the parameter's span, so that an editor can rename the parameter.
pub fn field_name(each: &Each) -> Ident {
    let mut name = each.name.clone();
    name.set_span(Span::call_site());
    name
}

fn field_type(each: &Each, state: &Type) -> TokenStream {
    rewrite(each.ty.to_token_stream(), &|token| match token {
        TokenTree::Ident(name) if name == "Self" => Some(state.to_token_stream()),
        _ => None,
    })
}

fn name(parameter: &GenericParam) -> &Ident {
    match parameter {
        GenericParam::Lifetime(it) => &it.lifetime.ident,
        GenericParam::Type(it) => &it.ident,
        GenericParam::Const(it) => &it.ident,
    }
}

fn contains(tokens: TokenStream, name: &Ident) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Group(group) => contains(group.stream(), name),
        TokenTree::Ident(ident) => ident == *name,
        _ => false,
    })
}

fn uses(step: &Step, state: &Type, parameter: &GenericParam) -> bool {
    step.method.each.iter().any(|each| contains(field_type(each, state), name(parameter)))
}

/// The parameters of the `impl` that the fields use, with the bounds that need no others.
pub fn generics(moves: &Moves) -> Generics {
    let used = |it: &&GenericParam| moves.steps.iter().any(|step| uses(step, &moves.state, it));
    let (kept, dropped): (Vec<_>, Vec<_>) = moves.generics.params.iter().partition(used);
    let stands_alone = |tokens: TokenStream| {
        let this = Ident::new("Self", Span::call_site());
        !dropped.iter().map(|it| name(it)).chain([&this]).any(|it| contains(tokens.clone(), it))
    };

    let mut generics =
        Generics { params: kept.into_iter().cloned().collect(), ..Generics::default() };
    for parameter in generics.type_params_mut() {
        let bounds = std::mem::take(&mut parameter.bounds).into_iter();
        parameter.bounds = bounds.filter(|it| stands_alone(it.to_token_stream())).collect();
    }
    let predicates = moves.generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    for predicate in predicates.filter(|it| stands_alone(it.to_token_stream())) {
        generics.make_where_clause().predicates.push(predicate.clone());
    }
    generics
}

/// A variant without values, for the parameters that `#[cfg]` may leave unused, and its match arm.
fn filler(moves: &Moves, generics: &Generics) -> Option<(TokenStream, TokenStream)> {
    let certain = || moves.steps.iter().filter(|step| step.method.conditions.0.is_empty());
    let doubtful =
        generics.params.iter().filter(|it| !certain().any(|step| uses(step, &moves.state, it)));
    let types: Vec<_> = doubtful
        .filter_map(|parameter| match parameter {
            GenericParam::Lifetime(syn::LifetimeParam { lifetime, .. }) => {
                Some(quote!(&#lifetime ()))
            }
            GenericParam::Type(it) => Some(it.ident.to_token_stream()),
            GenericParam::Const(_) => None,
        })
        .collect();
    let variant = quote! {
        #[doc(hidden)]
        __Never(::core::convert::Infallible, ::core::marker::PhantomData<(#(#types,)*)>)
    };
    (!types.is_empty()).then(|| (variant, quote!(Self::__Never(__never, _) => match __never {})))
}
