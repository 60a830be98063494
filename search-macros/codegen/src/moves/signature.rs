//! Reads the parameters of a marked method.

use proc_macro2::Ident;
use quote::ToTokens;
use syn::{
    Attribute, FnArg, GenericParam, Meta, Pat, PatType, ReceiverKind, ReturnType, Safety,
    Signature, Type,
};

use super::block;
use super::model::{Conditions, Each, Method, Parameter, Receiver};
use crate::support::{Errors, keep_precedence, mentions, name_of, relocated};

// What to say of a parameter that is neither marked nor the world.
const UNSUPPLIED_IN_STEP: &str = "nothing supplies this parameter; give it values with \
                                  `#[each(0..4)]`, or take the world here by reference";
const UNSUPPLIED_IN_VALID: &str = "a `#[valid]` method takes only `&self` and the world, by \
                                   reference, as in `maze: &Maze`";

pub fn step(item: &mut block::Method, conditions: Conditions, errors: &mut Errors) -> Method {
    let method = method(&item.sig, conditions, UNSUPPLIED_IN_STEP, errors);
    if matches!(method.output, ReturnType::Default) {
        errors
            .at(&method.name, "a move returns the next state; add `-> Self` or `-> Option<Self>`");
    }
    if method.receiver.is_none()
        && let Some(parameter) = method.world.as_ref().or(method.elapsed.as_ref())
    {
        let message = "a move without `self` is a shift, which is the same everywhere and at \
                           all times; add `&self` as the first parameter and return the next state";
        errors.at(&parameter.ty, message);
    } else if method.receiver.is_none()
        && !mentions(&method.output.to_token_stream(), "Self").is_empty()
    {
        errors.at(&method.name, "a move starts from a state; add `&self` as the first parameter");
    }

    // An editor that renames a parameter finds its uses in `#[each]` by these tokens.
    let names = (method.receiver.iter().map(|receiver| &receiver.token))
        .chain(
            [&method.world, &method.elapsed]
                .into_iter()
                .flatten()
                .filter_map(|it| it.name.as_ref()),
        )
        .chain(method.each.iter().map(|each| &each.name));
    let uses = names.flat_map(|name| {
        let uses = method.each.iter().flat_map(|each| mentions(&each.items, &name_of(name)));
        uses.map(|used| relocated(name, used.span()))
    });
    item.mark_used(&uses.collect::<Vec<_>>());
    method
}

pub fn valid(item: &block::Method, conditions: Conditions, errors: &mut Errors) -> Method {
    let method = method(&item.sig, conditions, UNSUPPLIED_IN_VALID, errors);
    if method.receiver.is_none() || method.elapsed.is_some() || !method.each.is_empty() {
        errors.at(&method.name, "a `#[valid]` method takes `&self`, and optionally the world");
    }
    if matches!(method.output, ReturnType::Default) {
        errors.at(&method.name, "a `#[valid]` method returns `bool`; add `-> bool`");
    }
    method
}

pub fn unmarked(item: &block::Method, errors: &mut Errors) {
    let marked = |input: &FnArg| matches!(input, FnArg::Typed(it) if marks(it).next().is_some());
    if item.sig.inputs.iter().any(marked) {
        let message = "only a move has `#[each]` or `#[elapsed]` parameters; mark this method with \
                       `#[step(cost = 1)]`";
        errors.at(&item.sig.ident, message);
    }
}

fn marks(parameter: &PatType) -> impl Iterator<Item = &Attribute> {
    parameter.attrs.iter().filter(|it| it.path().is_ident("each") || it.path().is_ident("elapsed"))
}

fn method(
    sig: &Signature,
    conditions: Conditions,
    unsupplied: &str,
    errors: &mut Errors,
) -> Method {
    if let Some(token) = &sig.asyncness {
        errors.at(token, "a search calls this method directly; remove `async`");
    }
    if let Safety::Unsafe(token) = &sig.safety {
        errors.at(token, "a search calls this method from safe code; remove `unsafe`");
    }
    if let Some(generic) =
        sig.generics.params.iter().find(|it| !matches!(it, GenericParam::Lifetime(_)))
    {
        errors.at(
            generic,
            "a search cannot choose this parameter; use a concrete type, or move it to the `impl`",
        );
    }
    let mut method = Method {
        name: sig.ident.clone(),
        conditions,
        receiver: None,
        world: None,
        elapsed: None,
        each: Vec::new(),
        output: sig.output.clone(),
    };
    for input in &sig.inputs {
        match input {
            FnArg::Receiver(it) => method.receiver = Some(receiver(it, errors)),
            FnArg::Typed(it) => {
                errors.ok(parameter(it, &mut method, unsupplied));
            }
        }
    }
    method
}

fn receiver(receiver: &syn::Receiver, errors: &mut Errors) -> Receiver {
    let (by_value, mutable) = match &receiver.kind {
        ReceiverKind::Reference(.., mutability) => (false, mutability.is_some()),
        ReceiverKind::Typed(_, ty) => match ungroup(ty) {
            Type::Reference(reference) => (false, reference.mutability.is_some()),
            _ => (true, false),
        },
        _ => (true, false),
    };
    if mutable {
        let message = "a search never changes a state in place; take `&self`, or `mut self` to \
                       change a copy and return it";
        errors.at(receiver, message);
    }
    Receiver { token: Ident::new("self", receiver.self_token.span), by_value }
}

fn parameter(typed: &PatType, method: &mut Method, unsupplied: &str) -> syn::Result<()> {
    let fail = |message| Err(syn::Error::new_spanned(typed, message));
    let name = match &*typed.pat {
        Pat::Ident(it) => Some(it.ident.clone()),
        _ => None,
    };
    let ty = (*typed.ty).clone();
    if typed.attrs.iter().any(|it| it.path().is_ident("cfg") || it.path().is_ident("cfg_attr")) {
        return fail("`#[moves]` cannot see through `#[cfg]` on a parameter; put it on the method");
    }
    let reference = match ungroup(&ty) {
        Type::Reference(reference) => Some(reference),
        _ => None,
    };
    if matches!(reference.map_or(ungroup(&ty), |it| ungroup(&it.elem)), Type::ImplTrait(_)) {
        return fail("a search cannot choose this type; replace `impl Trait` with a concrete one");
    }

    match (&marks(typed).map(|mark| &mark.meta).collect::<Vec<_>>()[..], name) {
        ([], _) if reference.is_none() || method.world.is_some() => fail(unsupplied),
        ([], _) if reference.is_some_and(|it| it.mutability.is_some()) => {
            fail("the world is read-only; take it by `&`, and keep what changes in the state")
        }
        ([], _) if method.elapsed.is_some() || !method.each.is_empty() => {
            fail("the world comes first; move this parameter to just after `self`")
        }
        ([], name) => {
            method.world = Some(Parameter { name, ty });
            Ok(())
        }
        ([Meta::Path(path)], name) if path.is_ident("elapsed") => {
            if method.elapsed.is_some() || !method.each.is_empty() {
                return fail("a move takes one `#[elapsed]` parameter, before any `#[each]`");
            }
            method.elapsed = Some(Parameter { name, ty });
            Ok(())
        }
        ([Meta::List(list)], name)
            if list.path.is_ident("each") && list.parse_args::<syn::Expr>().is_ok() =>
        {
            let Some(name) = name else {
                return fail(
                    "an `#[each]` parameter becomes a field of the move; give it a plain name, and \
                     take it apart in the body",
                );
            };
            if reference
                .is_some_and(|it| it.lifetime.as_ref().is_none_or(|it| it.ident != "static"))
            {
                return fail(
                    "a path keeps `#[each]` values, so they are owned; remove the `&`, and add \
                     `.cloned()` if the items are references",
                );
            }
            method.each.push(Each { name, ty, items: keep_precedence(list.tokens.clone()) });
            Ok(())
        }
        _ => fail("mark a parameter once, with `#[elapsed]` or with values as in `#[each(0..4)]`"),
    }
}

fn ungroup(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => ungroup(&group.elem),
        Type::Paren(paren) => ungroup(&paren.elem),
        other => other,
    }
}
