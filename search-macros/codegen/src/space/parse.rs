//! Reads a struct or an enum and its attributes.

use proc_macro2::TokenStream;
use syn::parse::ParseStream;
use syn::{Attribute, Data, DeriveInput, Fields, Meta, Path, Token, Type};

use super::model::{Field, State, Variant};
use crate::support::{Errors, Key, default_crate, keep_precedence, mentions, parse_options};

const OPTIONS: &[Key] =
    &[("world", "world = Maze"), ("hashed", "hashed"), ("crate", "crate = path")];

pub fn state(item: DeriveInput, errors: &mut Errors) -> Option<State> {
    let mut state = State {
        name: item.ident,
        generics: item.generics,
        krate: default_crate(),
        world: None,
        hashed: false,
        packed: item.attrs.iter().any(is_packed),
        variants: Vec::new(),
    };
    options(&item.attrs, &mut state, errors);
    // Options with a mistake may have been meant to declare a world.
    let worldless = state.world.is_none() && errors.0.is_none();
    refuse(&item.attrs, "within", "on the field that it bounds", errors);

    let variants = match item.data {
        Data::Struct(data) => vec![(None, data.fields)],
        Data::Enum(data) => (data.variants.into_iter())
            .map(|variant| {
                refuse(&variant.attrs, "within", "on the field that it bounds", errors);
                refuse(&variant.attrs, "search", "on the enum itself", errors);
                (Some(variant.ident), variant.fields)
            })
            .collect(),
        Data::Union(data) => {
            errors.at(data.union_token, "a union cannot be a state; use a struct or an enum");
            return None;
        }
    };
    for (name, declared) in variants {
        state.variants.push(Variant { name, fields: fields(&declared, worldless, errors) });
    }
    Some(state)
}

fn is_packed(attr: &Attribute) -> bool {
    matches!(&attr.meta, Meta::List(it) if it.path.is_ident("repr") && !mentions(&it.tokens, "packed").is_empty())
}

fn options(attrs: &[Attribute], state: &mut State, errors: &mut Errors) {
    for attr in attrs.iter().filter(|attr| attr.path().is_ident("search")) {
        let Meta::List(list) = &attr.meta else {
            errors.at(attr, "`#[search]` takes options, as in `#[search(world = Maze)]`");
            continue;
        };
        parse_options(list.tokens.clone(), "search", OPTIONS, errors, |key, input| {
            match key {
                "world" => {
                    state.world = match input.parse()? {
                        Type::Tuple(unit) if unit.elems.is_empty() => None,
                        world => Some(world),
                    }
                }
                "crate" => state.krate = Path::parse_mod_style(input)?,
                _ => state.hashed = true,
            }
            Ok(())
        });
    }
}

fn fields(fields: &Fields, worldless: bool, errors: &mut Errors) -> Vec<Field> {
    let field = |(field, member): (&syn::Field, _)| {
        refuse(&field.attrs, "search", "on the type itself", errors);
        let (within, proxy) = within(&field.attrs, worldless, errors).unzip();
        Field { member, ty: field.ty.clone(), within, proxy: proxy.flatten() }
    };
    fields.iter().zip(fields.members()).map(field).collect()
}

fn within(attrs: &[Attribute], worldless: bool, errors: &mut Errors) -> Option<Within> {
    let mut attrs = attrs.iter().filter(|attr| attr.path().is_ident("within"));
    let attr = attrs.next()?;
    for second in attrs {
        errors.at(second, "a field takes one `#[within]`; merge the two");
    }
    let Ok((bounds, proxy)) = attr.parse_args_with(arguments) else {
        let message = "`#[within]` takes one expression, as in `#[within(0..10)]`, and then perhaps a \
                       type to convert to, as in `#[within([0..9, 0..9], as = [i32; 2])]`";
        errors.at(attr, message);
        return None;
    };
    if worldless && let Some(used) = mentions(&bounds, "world").first() {
        errors.at(used, "this state has no world; name its type with `#[search(world = ...)]`");
    }
    Some((keep_precedence(bounds), proxy))
}

/// The bounds, and the type after `as =`.
type Within = (TokenStream, Option<Type>);

fn arguments(input: ParseStream<'_>) -> syn::Result<Within> {
    // The user's own tokens are kept, because printing the expression again could regroup them.
    let mut cursor = input.cursor();
    input.parse::<syn::Expr>()?;
    let mut bounds = TokenStream::new();
    while let Some((token, rest)) = cursor.token_tree().filter(|_| cursor < input.cursor()) {
        bounds.extend([token]);
        cursor = rest;
    }
    if input.parse::<Option<Token![,]>>()?.is_none() || input.is_empty() {
        return Ok((bounds, None));
    }
    input.parse::<Token![as]>()?;
    input.parse::<Token![=]>()?;
    let proxy = input.parse()?;
    input.parse::<Option<Token![,]>>()?;
    Ok((bounds, Some(proxy)))
}

fn refuse(attrs: &[Attribute], name: &str, place: &str, errors: &mut Errors) {
    for attr in attrs.iter().filter(|attr| attr.path().is_ident(name)) {
        errors.at(attr, format!("`#[{name}]` does not belong here; put it {place}"));
    }
}
