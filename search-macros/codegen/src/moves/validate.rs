//! The mistakes that show only once a whole block is parsed.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{Expr, Lit, RangeLimits, UnOp};

use super::model::{Method, Options, Step};
use super::parse::type_name;
use crate::support::{Errors, mentions, name_of};

pub fn check(options: &Options, steps: &[Step], valid: &[Method], errors: &mut Errors) {
    let clash = |a: &Method, b: &Method| a.conditions.0.is_empty() && b.conditions.0.is_empty();
    for (at, method) in valid.iter().enumerate() {
        if let Some(first) = valid[..at].iter().find(|first| clash(first, method)) {
            errors.at(&method.name, second_valid(first));
        }
    }
    let cost_type = type_name(&options.cost_type).map(name_of).unwrap_or_default();
    for (at, Step { method, variant, cost, .. }) in steps.iter().enumerate() {
        let twin =
            steps[..at].iter().find(|it| it.variant == *variant && clash(&it.method, method));
        if let Some(twin) = twin.filter(|twin| twin.method.name != method.name) {
            let message =
                format!("`{}` is also the move `{variant}`; rename one", twin.method.name);
            errors.at(&method.name, message);
        }
        if let Some(elapsed) = method.elapsed.as_ref().filter(|_| options.reversible) {
            let message = "a move that depends on the time cannot be searched backward; remove \
                           this `#[elapsed]` parameter, or `reversible`";
            errors.at(&elapsed.ty, message);
        }
        if let Some(message) =
            syn::parse2(cost.clone()).ok().and_then(|it| cost_mistake(&it, &cost_type))
        {
            errors.at(cost, message);
        } else if depends_on_the_call(cost, method) {
            let message = "a declared cost is a constant; declare a range, as in `cost = 1..=9` or \
                           `cost = ..`, and return `(Self, cost)`";
            errors.at(cost, message);
        }
    }
}

/// Whether a cost reads the state, the world or a parameter.
fn depends_on_the_call(cost: &TokenStream, method: &Method) -> bool {
    let given = [&method.world, &method.elapsed].into_iter().flatten().flat_map(|it| &it.name);
    let parameters = given.chain(method.each.iter().map(|each| &each.name)).map(name_of);
    let text = cost.to_string().replace(' ', "");
    // A function may share a parameter's name, and a constant may be called `world`.
    let is_read = |name: &str| {
        !mentions(cost, name).is_empty()
            && !["(", "!"].iter().any(|it| text.contains(&format!("{name}{it}")))
    };
    let reads_the_world = ["world.", "world[", "*world"].iter().any(|it| text.contains(it));
    parameters.chain(["self".into()]).any(|name| is_read(&name))
        || (reads_the_world && is_read("world"))
}

pub fn second_valid(first: &Method) -> String {
    format!("a state has one `#[valid]` method; join this one to `{}` with `&&`", first.name)
}

/// The mistakes that show in literals. `search-core` finds the same in constants, in fewer words.
fn cost_mistake(cost: &Expr, cost_type: &str) -> Option<&'static str> {
    let number = |expr: &Expr| {
        expr.to_token_stream().to_string().replace(['_', ' '], "").parse::<f64>().ok()
    };
    // Any other name may be an alias of `i64`.
    let is_unsigned = ["u64", "u32", "f64", "f32"].contains(&cost_type);
    let whole = ["u64", "u32", "i64"].contains(&cost_type);
    match cost {
        Expr::Paren(inner) => cost_mistake(&inner.expr, cost_type),
        Expr::Group(inner) => cost_mistake(&inner.expr, cost_type),
        Expr::Unary(it) if matches!(it.op, UnOp::Neg(_)) && number(&it.expr)? > 0.0 => {
            let negative = "a negative cost needs `#[moves(cost_type = i64)]`; write that, or 0 or more";
            is_unsigned.then_some(negative).or_else(|| cost_mistake(&it.expr, cost_type))
        }
        Expr::Lit(it) => match it.lit {
            _ if ["Lex", "Bottleneck"].contains(&cost_type) => Some(
                "a constant cost has the cost type, as in `cost = Lex(1, 0)` or `cost = Bottleneck(1)`",
            ),
            Lit::Int(_) => None,
            Lit::Float(_) => whole.then_some(
                "these moves have integer costs; write a whole number, or `#[moves(cost_type = f64)]`",
            ),
            _ => Some("a cost is a number or a range, as in `cost = 1` or `cost = 1..=9`"),
        },
        Expr::Range(range) => {
            let mut ends = [&range.start, &range.end].into_iter().flatten();
            ends.find_map(|end| cost_mistake(end, cost_type)).or_else(|| {
                let (start, end) = (range.start.as_deref().map_or(is_unsigned.then_some(0.0), number)?, number(range.end.as_ref()?)?);
                let empty = start > end || (start >= end && end.abs() < 9e15 && matches!(range.limits, RangeLimits::HalfOpen(_)));
                empty.then_some("this range of costs is empty; write the least cost first, as in `1..=9`")
            })
        }
        _ => None,
    }
}
