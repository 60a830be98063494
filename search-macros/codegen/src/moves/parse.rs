//! Reads the options and the marked methods, and takes the marks off.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, LitBool, Meta, Path, Token, Type, parse_quote};

use super::block::{self, Block, Item};
use super::model::{Conditions, Method, Moves, Options, Step};
use super::{signature, validate};
use crate::support::{
    Errors, Key, default_crate, keep_precedence, mentions, name_of, parse_options,
};

const OPTIONS: &[Key] = &[
    ("cost_type", "cost_type = f64"),
    ("reversible", "reversible"),
    ("two_way", "two_way"),
    ("name", "name = Turn"),
    ("derive", "derive(Copy, Eq)"),
    ("crate", "crate = path"),
];

const STEP_OPTIONS: &[Key] = &[("cost", "cost = 1"), ("cut_corners", "cut_corners = false")];

pub fn moves(options: TokenStream, block: &mut Block, errors: &mut Errors) -> Option<Moves> {
    let options = self::options(options, errors);
    let (mut steps, mut valid) = (Vec::new(), Vec::new());
    let mut allows_deprecated = block.header.attrs.iter().any(tolerates_deprecated);
    for item in &mut block.items {
        match item {
            Item::Method(method) => {
                allows_deprecated |= method.attrs.iter().any(tolerates_deprecated);
                self::method(method, &mut steps, &mut valid, errors);
            }
            Item::Other(attrs, _) => {
                for mark in [take(attrs, "step"), take(attrs, "valid")].concat() {
                    errors.at(mark, "this attribute belongs on a method with a body");
                }
            }
        }
    }

    let header = &block.header;
    if let Some((path, _)) = &header.trait_ {
        errors.at(path, "`#[moves]` belongs on an inherent `impl`; move the steps to `impl State`");
    } else if steps.is_empty() && errors.0.is_none() {
        errors.at(&header.self_ty, "there is no move; mark a method with `#[step(cost = 1)]`");
    }
    validate::check(&options, &steps, &valid, errors);

    let Some(enum_name) = options.name.clone().or_else(|| enum_name(&header.self_ty)) else {
        errors.at(&header.self_ty, "`#[moves]` needs a type that derives `SearchSpace`");
        return None;
    };
    let (state, generics) = ((*header.self_ty).clone(), header.generics.clone());
    Some(Moves { state, generics, options, enum_name, steps, valid, allows_deprecated })
}

/// Whether this is `#[deprecated]` or `#[allow(deprecated)]`, perhaps under `#[cfg_attr]`. Only
/// then may generated code say `allow`, which is an error under the user's `forbid`.
fn tolerates_deprecated(attr: &Attribute) -> bool {
    let has = |word| !mentions(&attr.meta.to_token_stream(), word).is_empty();
    has("deprecated") && !["warn", "deny", "forbid"].into_iter().any(has)
}

fn options(tokens: TokenStream, errors: &mut Errors) -> Options {
    let mut options = Options {
        krate: default_crate(),
        cost_type: parse_quote!(::core::primitive::u64),
        reversible: false,
        two_way: false,
        name: None,
        derives: Vec::new(),
    };
    parse_options(tokens, "moves", OPTIONS, errors, |key, input| {
        match key {
            "cost_type" => options.cost_type = input.parse()?,
            "name" => options.name = Some(input.parse()?),
            "crate" => options.krate = Path::parse_mod_style(input)?,
            "derive" => {
                let list;
                syn::parenthesized!(list in input);
                options.derives.extend(list.parse_terminated(Path::parse_mod_style, Token![,])?);
            }
            "two_way" => options.two_way = true,
            _ => options.reversible = true,
        }
        Ok(())
    });
    let unfit = ["u8", "u16", "u128", "usize", "i8", "i16", "i32", "i128", "isize"];
    if type_name(&options.cost_type).is_some_and(|name| unfit.iter().any(|it| name == it)) {
        errors.at(
            &options.cost_type,
            "`cost_type` is `u64`, `u32`, `i64`, `f64`, `f32` or a `CustomCost`",
        );
        options.cost_type = parse_quote!(::core::primitive::u64);
    }
    options
}

pub fn type_name(ty: &Type) -> Option<&Ident> {
    match ty {
        Type::Path(path) => path.path.segments.last().map(|segment| &segment.ident),
        Type::Group(group) => type_name(&group.elem),
        Type::Paren(paren) => type_name(&paren.elem),
        _ => None,
    }
}

fn enum_name(state: &Type) -> Option<Ident> {
    type_name(state).map(|name| format_ident!("{name}Move", span = Span::call_site()))
}

fn take(attrs: &mut Vec<Attribute>, name: &str) -> Vec<Attribute> {
    let named = |path: &Path| path.segments.last().is_some_and(|last| last.ident == name);
    attrs.extract_if(.., |attr| named(attr.path())).collect()
}

fn method(
    method: &mut block::Method,
    steps: &mut Vec<Step>,
    valid: &mut Vec<Method>,
    errors: &mut Errors,
) {
    let conditions = conditions(&mut method.attrs, errors);
    let (step_marks, valid_marks) =
        (take(&mut method.attrs, "step"), take(&mut method.attrs, "valid"));
    for extra in step_marks.iter().chain(&valid_marks).skip(1) {
        errors.at(extra, "a method takes one `#[step]` or one `#[valid]`; remove this one");
    }
    if !step_marks.is_empty() || !valid_marks.is_empty() {
        method.offer_inlining();
    }
    match (step_marks.first(), valid_marks.first(), conditions) {
        (Some(mark), _, Some(conditions)) => {
            let (cost, cut_corners) = step_options(mark, errors);
            let docs =
                method.attrs.iter().filter(|it| it.path().is_ident("doc")).cloned().collect();
            let method = signature::step(method, conditions, errors);
            steps.extend(variant(&method.name, errors).map(|variant| Step {
                method,
                variant,
                docs,
                cost,
                cut_corners,
            }));
        }
        (_, Some(mark), Some(conditions)) => {
            if !matches!(mark.meta, Meta::Path(_)) {
                errors.at(mark, "`#[valid]` takes no options");
            }
            valid.push(signature::valid(method, conditions, errors));
        }
        (.., Some(_)) => signature::unmarked(method, errors),
        (.., None) => {}
    }
    method.strip_parameters();
}

/// `None` after reporting a mark inside `#[cfg_attr]`.
fn conditions(attrs: &mut Vec<Attribute>, errors: &mut Errors) -> Option<Conditions> {
    let (mut conditions, count) = (Conditions::default(), attrs.len());
    attrs.retain(|attr| {
        let unmarked = condition(&attr.meta, &[], &mut conditions);
        if !unmarked {
            let message = "`#[moves]` cannot see through `#[cfg_attr]`; write `#[cfg(...)]` and \
                           the plain attribute, on one copy of the method for each case";
            errors.at(attr, message);
        }
        unmarked
    });
    (attrs.len() == count).then_some(conditions)
}

/// Adds what one attribute requires where all of `given` hold. False if it hides a mark.
fn condition(meta: &Meta, given: &[&TokenStream], conditions: &mut Conditions) -> bool {
    match meta {
        Meta::List(list) if list.path.is_ident("cfg") => {
            let predicate = &list.tokens;
            let implied = quote!(any(#(not(#given),)* #predicate));
            conditions.0.push(if given.is_empty() { predicate.clone() } else { implied });
            true
        }
        Meta::List(list) if list.path.is_ident("cfg_attr") => {
            let mut tokens = list.tokens.clone().into_iter();
            let predicate = tokens.by_ref().take_while(|it| it.to_string() != ",").collect();
            let given = [given, &[&predicate]].concat();
            let parser = Punctuated::<Meta, Token![,]>::parse_terminated;
            let inner = syn::parse::Parser::parse2(parser, tokens.collect());
            inner.iter().flatten().all(|meta| condition(meta, &given, conditions))
        }
        _ => given.is_empty() || !(meta.path().is_ident("step") || meta.path().is_ident("valid")),
    }
}

/// The cost expression, which is empty after a mistake, and the value of `cut_corners`.
fn step_options(mark: &Attribute, errors: &mut Errors) -> (TokenStream, Option<LitBool>) {
    let (mut cost, mut cut_corners, mut own) = (TokenStream::new(), None, Errors::default());
    if let Meta::List(list) = &mark.meta {
        let tokens = keep_precedence(list.tokens.clone());
        parse_options(tokens, "step", STEP_OPTIONS, &mut own, |key, input| {
            match key {
                "cost" => cost = input.parse::<Expr>()?.into_token_stream(),
                _ => cut_corners = Some(input.parse()?),
            }
            Ok(())
        });
    }
    match own.0 {
        Some(error) => errors.push(error),
        None if cost.is_empty() => {
            errors.at(mark, "a move needs a cost; write `#[step(cost = 1)]`");
        }
        None => {}
    }
    (cost, cut_corners)
}

fn variant(method: &Ident, errors: &mut Errors) -> Option<Ident> {
    let capitalise = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    let name: String = name_of(method).split('_').map(capitalise).collect();
    // With the method's span, an editor would take it for a second definition of the method.
    let Ok(variant) = syn::parse_str::<Ident>(&name) else {
        errors.at(
            method,
            format!("`{name}` cannot name a variant of the move enum; rename this move"),
        );
        return None;
    };
    Some(variant)
}
