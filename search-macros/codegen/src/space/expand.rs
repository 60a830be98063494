//! Writes the impl of `SearchSpace`: the bounds, and the numbering in both directions.

use proc_macro2::{Ident, Spacing, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Lifetime, Member, Type};

use super::model::{Field, State, Variant};
use super::plain::{is_from_zero, is_plain};
use crate::support::{generated, hot, mentions, name_of, poison, state_generics, world_type};

pub fn state(state: &State, error: Option<&syn::Error>) -> TokenStream {
    let State { name, krate, .. } = state;
    let generics = state_generics(&state.generics);
    let (impl_generics, type_generics, where_clause) = generics.split_for_impl();
    let target = quote!(#name #type_generics #where_clause);

    let poison = error.and_then(poison);
    let world = state.world.as_ref().map_or(quote!(()), |it| name_lifetimes(it.to_token_stream()));
    let numbering = poison.map_or_else(|| numbering(state), |poison| stub(state, &poison));

    let world_type = world_type(krate);
    let worldless = state.world.is_none().then(|| {
        quote! {
            impl #impl_generics __search::Worldless for #target {
                fn __world<'__w>() -> &'__w #world_type where Self: '__w {
                    &()
                }
            }
        }
    });
    let only_field = only_field(state).map(|Field { member, ty, .. }| {
        let field = if state.packed { quote!({ self.#member }) } else { quote!(self.#member) };
        quote! {
            impl #impl_generics __search::OnlyField<#ty> for #target {
                #[inline]
                fn __wrap(__field: #ty) -> Self {
                    Self { #member: __field }
                }
                #[inline]
                fn __field(&self) -> #ty {
                    ::core::clone::Clone::clone(&#field)
                }
            }
        }
    });
    quote! {
        const _: () = {
            use #krate::private::{self as __search, Unknown as _};

            impl #impl_generics #krate::SearchSpace for #target {
                type World<'__w> = #world where Self: '__w;
                #numbering
            }
            #worldless
            #only_field
        };
    }
}

fn only_field(state: &State) -> Option<&Field> {
    match &state.variants[..] {
        [Variant { name: None, fields }] if fields.len() == 1 => {
            fields.first().filter(|field| field.within.is_some() && field.proxy.is_none())
        }
        _ => None,
    }
}

fn numbering(state: &State) -> TokenStream {
    let fields: Vec<_> = state.variants.iter().flat_map(|variant| &variant.fields).collect();
    let (count, world_type) = (fields.len(), world_type(&state.krate));
    let shape = state.variants.iter().map(|variant| variant.fields.len());
    let hashed = state.hashed.then(|| quote!(__search::Extent::Hashed,));
    let bare = fields.iter().filter(|field| field.within.is_none()).map(|field| probe(field));
    let (indices, axes) = (0..count, fields.iter().map(|field| axis(field)));
    let plain = fields.iter().map(|field| field.within.as_ref().is_some_and(is_plain));
    let from_zero = fields.iter().map(|field| field.within.as_ref().is_some_and(is_from_zero));
    let hot = hot();

    let mut first_axis = 0;
    let numbers = state.variants.iter().enumerate().map(|(index, variant)| {
        first_axis += variant.fields.len();
        number(variant, index, first_axis - variant.fields.len(), state.packed)
    });
    let mut end = 0;
    let decodes = state.variants.iter().enumerate().map(|(index, variant)| {
        end += variant.fields.len();
        let path = constructor(variant);
        let members = variant.fields.iter().rev().map(|field| &field.member);
        let values = variant.fields.iter().rev().zip((0..end).rev()).map(|(field, at)| {
            let (probe, ty) = (probe(field), &field.ty);
            let value = quote!(#probe.pop(__digits, __fresh(#at)));
            field.proxy.as_ref().map_or(value.clone(), |proxy| convert(&value, proxy, ty, proxy))
        });
        quote!(#index => #path { #(#members: #values),* })
    });
    quote! {
        const __EXTENT: __search::Extent = __search::Extent::of(&[#hashed #(#bare.extent()),*]);
        const __VARIANTS: &'static [::core::primitive::usize] = &[#(#shape),*];
        type __Axes = [__search::Axis; #count];
        const __PLAIN: &'static [[::core::primitive::bool; 2]] = &[#([#plain, #from_zero]),*];

        #hot
        fn __axis<'__w>(__field: ::core::primitive::usize, __world: &#world_type) -> __search::Axis
        where Self: '__w {
            match __field {
                #(#indices => #axes,)*
                _ => ::core::unreachable!(),
            }
        }

        #hot
        fn __number<__B: __search::Blame>(
            &self,
            __axes: &[__search::Axis],
            __fresh: impl __search::Fresh,
        ) -> __search::Number<__B> {
            match *self { #(#numbers)* }
        }

        #hot
        fn __decode(__digits: &mut __search::Digits<'_>, __fresh: impl __search::Fresh) -> Self {
            match __digits.variant {
                #(#decodes,)*
                _ => ::core::unreachable!(),
            }
        }
    }
}

fn stub(state: &State, poison: &TokenStream) -> TokenStream {
    let world_type = world_type(&state.krate);
    quote! {
        const __EXTENT: __search::Extent = #poison;
        const __VARIANTS: &'static [::core::primitive::usize] = &[];
        type __Axes = [__search::Axis; 0];
        const __PLAIN: &'static [[::core::primitive::bool; 2]] = &[];

        fn __axis<'__w>(_: ::core::primitive::usize, _: &#world_type) -> __search::Axis
        where Self: '__w { loop {} }
        fn __number<__B>(&self, _: &[__search::Axis], _: impl __search::Fresh)
        -> __search::Number<__B> { loop {} }
        fn __decode(_: &mut __search::Digits<'_>, _: impl __search::Fresh) -> Self { loop {} }
    }
}

/// Converts a value between a field's type and its `proxy`, at which a missing `From` shows.
fn convert(value: &TokenStream, from: &Type, to: &Type, proxy: &Type) -> TokenStream {
    quote_spanned!(generated(proxy.span())=> <#to as ::core::convert::From<#from>>::from(#value))
}

fn probe(field: &Field) -> TokenStream {
    let ty = field.bounded_type();
    let mode = if field.within.is_some() { quote!(__WITHIN) } else { quote!(__BARE) };
    quote!(__search::Probe::<#ty>::#mode)
}

fn axis(field: &Field) -> TokenStream {
    let Some(bounds) = &field.within else {
        let probe = probe(field);
        return quote!(#probe.axis());
    };
    let ty = field.bounded_type();
    let world = mentions(bounds, "world");
    let axis = quote_spanned!(generated(bounds.span())=> __search::within::<#ty>(&(#bounds)));
    if world.is_empty() {
        return axis;
    }
    quote!({ #(let #world = __world; let _ = #world;)* #axis })
}

/// The match arm that numbers one variant.
fn number(variant: &Variant, index: usize, first_axis: usize, packed: bool) -> TokenStream {
    // A packed field may be misaligned, so it is copied, as the standard derives do.
    let (binding, borrow) =
        if packed { (None, Some(quote!(&))) } else { (Some(quote!(ref)), None) };
    let path = constructor(variant);
    let members = variant.fields.iter().map(|field| &field.member);
    let values: Vec<Ident> = (0..variant.fields.len()).map(|at| format_ident!("__{at}")).collect();
    let digits =
        variant.fields.iter().zip(&values).zip(first_axis..).map(|((field, value), at)| {
            let (probe, label) = (probe(field), label(variant, field));
            let value = field.proxy.as_ref().map_or(quote!(#borrow #value), |proxy| {
                let own = quote!(::core::clone::Clone::clone(#borrow #value));
                let converted = convert(&own, &field.ty, proxy, proxy);
                quote!(&#converted)
            });
            quote!(let __number = #probe.push::<__B>(__number, #value, #label, &__axes[#at], __fresh(#at))?;)
        });
    quote! {
        #path { #(#members: #binding #values),* } => {
            let __number = 0;
            #(#digits)*
            __search::in_variant::<Self, __B>(__number, #index, __axes)
        }
    }
}

fn constructor(variant: &Variant) -> TokenStream {
    let name = variant.name.iter();
    quote!(Self #(::#name)*)
}

/// How an error names a field.
fn label(variant: &Variant, field: &Field) -> String {
    let member = match &field.member {
        Member::Named(name) => name_of(name),
        Member::Unnamed(index) => index.index.to_string(),
    };
    variant.name.iter().map(name_of).chain([member]).collect::<Vec<_>>().join(".")
}

/// Gives the world's elided lifetimes, in `Maze<'_>` and in `&str`, the name `'__w`.
fn name_lifetimes(world: TokenStream) -> TokenStream {
    let is =
        |token: &TokenTree, char| matches!(token, TokenTree::Punct(it) if it.as_char() == char);
    let mut named = TokenStream::new();
    let mut tokens = world.into_iter().peekable();
    while let Some(token) = tokens.next() {
        let lifetime = Lifetime::new("'__w", generated(token.span()));
        let blank = |next: &TokenTree| matches!(next, TokenTree::Ident(it) if it == "_");
        match token {
            // The parentheses of `Fn(&T)` have an elision of their own.
            TokenTree::Ident(ref name) if ["Fn", "FnMut", "fn"].iter().any(|it| name == it) => {
                named.extend([token].into_iter().chain(tokens.next()));
            }
            TokenTree::Group(group) => {
                let mut copy =
                    proc_macro2::Group::new(group.delimiter(), name_lifetimes(group.stream()));
                copy.set_span(group.span());
                copy.to_tokens(&mut named);
            }
            _ if is(&token, '\'') && tokens.next_if(blank).is_some() => {
                lifetime.to_tokens(&mut named);
            }
            _ if is(&token, '&') && !tokens.peek().is_some_and(|next| is(next, '\'')) => {
                proc_macro2::Punct::new('&', Spacing::Alone).to_tokens(&mut named);
                lifetime.to_tokens(&mut named);
            }
            _ => token.to_tokens(&mut named),
        }
    }
    named
}
