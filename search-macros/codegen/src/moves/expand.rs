//! Writes the impl of `Moves`, and for each move an impl of `NthMove`: its declared cost, and a
//! method that pushes its results into a sink.
//!
//! The user's traits are in scope here, and one may be implemented for every type. So a method is
//! either inherent and called on exactly the type that it takes, or has a name that starts with
//! `__`.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::ReturnType;
use syn::spanned::Spanned;

use super::model::{Method, Moves, Parameter, Step};
use super::move_enum::{self, field_name};
use super::short_range;
use super::validate::second_valid;
use crate::support::{
    compile_error, generated, hot, mentions, name_of, poison, relocated, state_generics, world_type,
};

pub fn impls(moves: &Moves, error: Option<&syn::Error>) -> TokenStream {
    let Moves { state, enum_name, options, .. } = moves;
    let (krate, cost_type) = (&options.krate, &options.cost_type);
    let enum_generics = move_enum::generics(moves);
    let (_, enum_arguments, _) = enum_generics.split_for_impl();
    let (enum_type, world) = (quote!(#enum_name #enum_arguments), world_type(krate));
    let mut generics = state_generics(&moves.generics);
    if enum_generics.type_params().next().is_some() {
        let bounds = quote!(::core::clone::Clone + ::core::fmt::Debug + ::core::cmp::PartialEq);
        generics.make_where_clause().predicates.push(syn::parse_quote!(#enum_type: #bounds));
    }
    let (impl_generics, _, where_clause) = generics.split_for_impl();

    let poison = error.and_then(poison);
    let (steps, valid) =
        if poison.is_some() { (&[][..], &[][..]) } else { (&moves.steps[..], &moves.valid[..]) };

    let conditions: Vec<_> = steps.iter().map(|step| &step.method.conditions).collect();
    let traits: Vec<_> = (0..steps.len()).map(nth_move).collect();
    let items = steps.iter().zip(&traits).map(|(step, nth)| step_items(moves, step, nth));
    let declared = poison.unwrap_or_else(|| quote!(&[#(#conditions <Self as #traits>::__COSTS),*]));
    let validity = valid.iter().enumerate().map(|(at, method)| validity(method, &valid[..at]));
    let on_grid = (steps.iter().any(|step| step.method.receiver.is_none())).then(|| {
        quote! {
            const __ON_GRID: ::core::option::Option<__search::OnGrid<Self>> = __search::Probe::<Self>::__ON_GRID;
        }
    });
    let reversible = (options.reversible || error.is_some())
        .then(|| quote!(impl #impl_generics __search::Reversible for #state #where_clause {}));
    let promise = reversible.is_some().then(|| {
        quote!(
            const __REVERSIBLE: ::core::primitive::bool = true;
        )
    });
    let two_way = (options.two_way || reversible.is_some())
        .then(|| quote!(impl #impl_generics __search::TwoWay for #state #where_clause {}));
    let way_back = two_way.is_some().then(|| {
        quote!(
            const __TWO_WAY: ::core::primitive::bool = true;
        )
    });
    // `cargo check` evaluates a free constant, but not always an associated one.
    let checks = (moves.generics.params.is_empty()).then(
        || quote!(#(#conditions const _: __search::Declared = <#state as #traits>::__COSTS;)*),
    );
    let (hot, allow) = (hot(), moves.allows_deprecated.then(|| quote!(#[allow(deprecated)])));

    quote! {
        #allow
        const _: () = {
            use #krate::private::{self as __search, AnyButResult as _, AnyWorld as _, OffGrid as _};

            impl #impl_generics #krate::Moves for #state #where_clause {
                type Cost = #cost_type;
                type Move = #enum_type;

                const __DECLARED: &'static [__search::Declared] = #declared;
                #on_grid
                #promise
                #way_back

                fn __name(__via: &#enum_type) -> &'static ::core::primitive::str {
                    __via.name()
                }

                #[inline(always)]
                fn __valid<'__w>(&self, __world: &#world) -> ::core::primitive::bool
                where Self: '__w {
                    let __valid = true;
                    #(#validity)*
                    __valid
                }

                #hot
                fn __expand<'__w>(
                    &self,
                    __world: &#world,
                    __now: #cost_type,
                    __sink: &mut impl __search::Sink<Self>,
                ) -> __search::Outcome
                where Self: '__w {
                    #(
                        #conditions
                        if __search::Sink::wants(__sink, &<Self as #traits>::__COSTS) {
                            <Self as #traits>::__run(self, __world, __now, __sink)?;
                        }
                    )*
                    ::core::result::Result::Ok(())
                }
            }

            #(#conditions impl #impl_generics #traits for #state #where_clause { #items })*
            #reversible
            #two_way
            #checks
        };
    }
}

/// The trait of one move. Unlike inherent items, its members stay out of an editor's completions.
fn nth_move(index: usize) -> TokenStream {
    let index = Literal::usize_unsuffixed(index);
    quote!(__search::NthMove<#index>)
}

/// The first argument of a call of `method`, given a reference to the state.
fn this(method: &Method, state: &TokenStream, at: Span) -> TokenStream {
    if method.receiver.as_ref().is_some_and(|receiver| receiver.by_value) {
        quote_spanned!(at=> ::core::clone::Clone::clone(#state))
    } else {
        state.clone()
    }
}

/// The arguments for the world and the cost so far. A mismatch shows at the parameter's type.
fn given(method: &Method) -> impl Iterator<Item = TokenStream> {
    let world = method.world.iter().map(|Parameter { ty, .. }| {
        quote_spanned!(generated(ty.span())=> __search::World(__world).__pass())
    });
    let elapsed = method.elapsed.iter().map(|Parameter { ty, .. }| {
        quote_spanned!(generated(ty.span())=> __search::elapsed::<Self, #ty>(__now))
    });
    world.chain(elapsed)
}

fn output_span(method: &Method) -> Span {
    generated(match &method.output {
        ReturnType::Type(_, ty) => ty.span(),
        ReturnType::Default => method.name.span(),
    })
}

/// The name keeps its span, since an editor that renames the method edits whatever has that span.
fn callee(method: &Method, at: Span) -> TokenStream {
    let name = &method.name;
    quote_spanned!(at=> Self::#name)
}

fn validity(method: &Method, earlier: &[Method]) -> TokenStream {
    let (conditions, at) = (&method.conditions, output_span(method));
    let (callee, this) = (callee(method, at), this(method, &quote!(self), at));
    let world = given(method);
    let clashes = earlier.iter().map(|first| {
        let (first_conditions, error) =
            (&first.conditions, syn::Error::new_spanned(&method.name, second_valid(first)));
        let error = compile_error(&error);
        quote!(#conditions #first_conditions #error;)
    });
    let verdict = quote_spanned!(at=> __search::verdict(#callee(#this #(, #world)*)));
    quote! {
        #(#clashes)*
        #conditions
        let __valid = __valid && #verdict;
    }
}

fn step_items(moves: &Moves, step: &Step, nth: &TokenStream) -> TokenStream {
    let Step { method, cost, .. } = step;
    let (world, cost_type) = (world_type(&moves.options.krate), &moves.options.cost_type);
    let name = name_of(&method.name);

    let at = generated(cost.span());
    let ends = quote_spanned!(at=> (&__search::cost::<#cost_type, _>(#cost)).ends());
    let shift = method.is_shift().then(|| quote!(.shift()));
    let corners =
        step.cut_corners.as_ref().filter(|it| !it.value).map(|_| quote!(.around_corners()));
    let timed = method.elapsed.is_some().then(|| quote!(.timed()));
    let declared = quote_spanned! {at=>
        (&__ends).declare(#name, __ends.start as #cost_type, __ends.end as #cost_type)
    };
    let this = receiver(method);
    let (function, receiver, state) = if method.receiver.as_ref().is_some_and(|it| it.by_value) {
        (quote!(__run_owned), quote!(#this), quote!(&#this))
    } else {
        (quote!(__run), quote!(&#this), quote!(#this))
    };
    let (body, hot) = (loops(method, 0, send(moves, step, &state, &ends, nth)), hot());
    quote! {
        const __COSTS: __search::Declared = {
            let __ends = #ends;
            #declared #shift #corners #timed
        };

        #hot
        fn #function<'__w>(
            #receiver,
            __world: &#world,
            __now: #cost_type,
            __sink: &mut impl __search::Sink<Self>,
        ) -> __search::Outcome
        where Self: '__w {
            #body
        }
    }
}

/// The `self` that `#[each]` sees. Inside `macro_rules!`, only the user's own token is that one.
fn receiver(method: &Method) -> Ident {
    let own = method.receiver.as_ref().map(|it| it.token.clone()).or_else(|| method.self_in_each());
    own.unwrap_or_else(|| Ident::new("self", Span::call_site()))
}

fn item(depth: usize) -> Ident {
    format_ident!("__each_{depth}")
}

/// Wraps `body` in the loops of the `#[each]` parameters from `depth` on.
fn loops(method: &Method, depth: usize, body: TokenStream) -> TokenStream {
    let Some(each) = method.each.get(depth) else { return body };
    let bind = |name: &Ident, value: TokenStream| {
        let wanted = !mentions(&each.items, &name_of(name)).is_empty();
        let name = relocated(name, Span::call_site());
        wanted.then(|| quote!(let #name = #value; let _ = &#name;))
    };
    let named =
        |parameter: &Option<Parameter>, value| bind(parameter.as_ref()?.name.as_ref()?, value);
    let (world, now) =
        (named(&method.world, quote!(__world)), named(&method.elapsed, quote!(__now)));
    let earlier = method.each[..depth].iter().enumerate().map(|(depth, earlier)| {
        let item = item(depth);
        bind(&earlier.name, quote!(::core::clone::Clone::clone(&#item)))
    });
    let (item, ty, items) = (item(depth), &each.ty, &each.items);
    let (each, items) = if depth + 1 == method.each.len() {
        (quote!(last_each), short_range::as_array(items).unwrap_or_else(|| items.clone()))
    } else {
        (quote!(each), items.clone())
    };
    let (inner, hot) = (loops(method, depth + 1, body), hot());
    quote! {
        #world #now #(#earlier)*
        __search::#each::<#ty, _>(#items, __sink, #hot |#item, __sink| { #inner })
    }
}

/// Calls the move once, and sends its results.
fn send(
    moves: &Moves,
    step: &Step,
    state: &TokenStream,
    ends: &TokenStream,
    nth: &TokenStream,
) -> TokenStream {
    let (Step { method, variant, .. }, enum_name) = (step, &moves.enum_name);
    let at = output_span(method);
    let items: Vec<_> = (0..method.each.len()).map(item).collect();
    let items: Vec<_> =
        items.iter().map(|item| quote!(::core::clone::Clone::clone(&#item))).collect();
    let arguments = (method.receiver.iter().map(|_| this(method, state, at)))
        .chain(given(method))
        .chain(items.iter().cloned());
    let callee = callee(method, at);
    let results = quote_spanned!(at=> __search::Returned(#callee(#(#arguments),*)).__accept());

    let fields = method.each.iter().map(field_name);
    let rest =
        quote!(__sink, &<Self as #nth>::__COSTS, &|| #enum_name::#variant { #(#fields: #items),* });
    if method.receiver.is_some() {
        quote!(#ends.kind.send::<Self, _>(#results, #rest))
    } else {
        let this = relocated(&receiver(method), at);
        let kind = quote_spanned!(generated(step.cost.span())=> #ends.kind);
        quote!(__search::shift(#kind, #this, #results, #rest))
    }
}
