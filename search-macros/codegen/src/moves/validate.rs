//! The mistakes that show only once a whole block is parsed.

use quote::ToTokens;
use syn::{Block, Expr, ExprUnary, Lit, RangeLimits, Stmt, UnOp};

use super::model::{Method, Options, Step};
use super::parse::type_name;
use crate::support::{Errors, name_of};

pub fn check(options: &Options, steps: &[Step], valid: &[Method], errors: &mut Errors) {
    let clash = |a: &Method, b: &Method| a.conditions.0.is_empty() && b.conditions.0.is_empty();
    for (at, method) in valid.iter().enumerate() {
        if let Some(first) = valid[..at].iter().find(|first| clash(first, method)) {
            errors.at(&method.name, second_valid(first));
        }
    }
    let cost_type = type_name(&options.cost_type).map(name_of).unwrap_or_default();
    for (at, Step { method, variant, cost, cut_corners, .. }) in steps.iter().enumerate() {
        let twin =
            steps[..at].iter().find(|it| it.variant == *variant && clash(&it.method, method));
        if let Some(twin) = twin.filter(|twin| twin.method.name != method.name) {
            let message =
                format!("`{}` is also the move `{variant}`; rename one", twin.method.name);
            errors.at(&method.name, message);
        }
        if let Some(elapsed) =
            method.elapsed.as_ref().filter(|_| options.reversible || options.two_way)
        {
            let option = if options.reversible { "reversible" } else { "two_way" };
            let message = format!(
                "a move that depends on the time cannot be searched backward; remove this \
                 `#[elapsed]` parameter, or `{option}`"
            );
            errors.at(&elapsed.ty, message);
        }
        if let Some(value) = cut_corners.as_ref().filter(|_| method.receiver.is_some()) {
            let message = "`cut_corners` is for a shift, which takes no `self` and returns an \
                           `Offset`; write this move so, or test the corners in it";
            errors.at(value, message);
        }
        let Ok(expression) = syn::parse2(cost.clone()) else { continue };
        if let Some(message) = cost_mistake(&expression, &cost_type) {
            errors.at(cost, message);
        } else if depends_on_the_call(&expression, method) {
            let message = "a declared cost is a constant; declare a range, as in `cost = 1..=9` or \
                           `cost = ..`, and return `(Self, cost)`";
            errors.at(cost, message);
        }
    }
}

/// Whether a cost reads the state, the world or a parameter.
fn depends_on_the_call(cost: &Expr, method: &Method) -> bool {
    let is = |expr: &Expr, name: &str| matches!(expr, Expr::Path(it) if it.path.get_ident().is_some_and(|it| name_of(it) == name));
    let given = [&method.world, &method.elapsed].into_iter().flatten().flat_map(|it| &it.name);
    let parameters = given.chain(method.each.iter().map(|each| &each.name)).map(name_of);
    let operands = operands(cost);
    // A constant may be called `world`, so that word alone proves nothing.
    let looks_inside = matches!(
        cost,
        Expr::Field(_)
            | Expr::Index(_)
            | Expr::MethodCall(_)
            | Expr::Unary(ExprUnary { op: UnOp::Deref(_), .. })
    );
    parameters.chain(["self".into()]).any(|name| is(cost, &name))
        || (looks_inside && is(operands[0], "world"))
        || operands.iter().any(|it| depends_on_the_call(it, method))
}

/// The parts of an expression in which a word is sure to mean what it means outside. A macro or a
/// pattern may give it another meaning, and a mistake there is left to the compiler.
fn operands(expr: &Expr) -> Vec<&Expr> {
    fn value(block: &Block) -> Option<&Expr> {
        if let [Stmt::Expr(value, None)] = &block.stmts[..] { Some(value) } else { None }
    }
    match expr {
        Expr::Array(it) => it.elems.iter().collect(),
        Expr::Binary(it) => vec![&it.left, &it.right],
        Expr::Block(it) => value(&it.block).into_iter().collect(),
        Expr::Call(it) => it.args.iter().collect(),
        Expr::Cast(it) => vec![&it.expr],
        Expr::Field(it) => vec![&it.base],
        Expr::Group(it) => vec![&it.expr],
        Expr::If(it) => vec![&it.cond],
        Expr::Index(it) => vec![&it.expr, &it.index],
        Expr::Match(it) => vec![&it.expr],
        Expr::MethodCall(it) => [&*it.receiver].into_iter().chain(&it.args).collect(),
        Expr::Paren(it) => vec![&it.expr],
        Expr::Range(it) => it.start.iter().chain(&it.end).map(|end| &**end).collect(),
        Expr::Reference(it) => vec![&it.expr],
        Expr::Struct(it) => it.fields.iter().map(|field| &field.expr).collect(),
        Expr::Tuple(it) => it.elems.iter().collect(),
        Expr::Unary(it) => vec![&it.expr],
        _ => Vec::new(),
    }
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
