//! Tells the bounds that are free to evaluate from those that may run the user's code.

use proc_macro2::TokenStream;
use syn::{
    Expr, ExprCast, ExprField, ExprGroup, ExprLit, ExprParen, ExprRange, ExprReference, ExprUnary,
    Lit, UnOp,
};

/// Whether bounds are arithmetic on constants, such as `0..=2 * N`, or a part of the world, such as
/// `world.cells`.
pub fn is_plain(bounds: &TokenStream) -> bool {
    syn::parse2(bounds.clone()).is_ok_and(|bounds| is_constant(&bounds) || is_place(&bounds))
}

/// Whether bounds are a range that begins with the literal 0, such as `0..world.len()`.
pub fn is_from_zero(bounds: &TokenStream) -> bool {
    let Ok(ExprRange { start: Some(start), .. }) = syn::parse2(bounds.clone()) else {
        return false;
    };
    matches!(*start, Expr::Lit(ExprLit { lit: Lit::Int(ref it), .. }) if it.base10_digits() == "0")
}

fn is_constant(bounds: &Expr) -> bool {
    match bounds {
        Expr::Lit(_) => true,
        Expr::Path(it) => !it.path.is_ident("world"),
        Expr::Range(it) => it.start.iter().chain(&it.end).all(|end| is_constant(end)),
        Expr::Binary(it) => is_constant(&it.left) && is_constant(&it.right),
        Expr::Call(it) => is_distinct(&it.func) && it.args.iter().all(is_constant),
        Expr::Unary(ExprUnary { expr, op: UnOp::Neg(_), .. })
        | Expr::Cast(ExprCast { expr, .. })
        | Expr::Paren(ExprParen { expr, .. })
        | Expr::Group(ExprGroup { expr, .. }) => is_constant(expr),
        _ => false,
    }
}

fn is_distinct(callee: &Expr) -> bool {
    let Expr::Path(it) = callee else { return false };
    it.path.segments.last().is_some_and(|last| last.ident == "Distinct")
}

fn is_place(bounds: &Expr) -> bool {
    match bounds {
        Expr::Path(_) => true,
        Expr::Field(ExprField { base: expr, .. })
        | Expr::Reference(ExprReference { expr, .. })
        | Expr::Group(ExprGroup { expr, .. }) => is_place(expr),
        _ => false,
    }
}
