//! Spells out a short range of literals as an array, whose loop the library can unroll.

use proc_macro2::{Literal, TokenStream};
use quote::quote_spanned;
use syn::spanned::Spanned;
use syn::{Expr, ExprLit, ExprRange, ExprUnary, Lit, RangeLimits, UnOp};

use crate::support::generated;

/// The longest array that the library unrolls.
const LONGEST: i32 = 8;

/// `[-1, 0, 1]` for `-1..=1`, and `None` for anything but a short range of bare integers.
pub fn as_array(items: &TokenStream) -> Option<TokenStream> {
    let ExprRange { start, limits, end, .. } = syn::parse2(items.clone()).ok()?;
    let is_closed = matches!(limits, RangeLimits::Closed(_));
    let (start, end) = (integer(&*start?)?, integer(&*end?)? + i32::from(is_closed));
    let at = generated(items.span());
    let literals = (start..end).map(|value| {
        let mut literal = Literal::i32_unsuffixed(value.abs());
        literal.set_span(at);
        if value < 0 { quote_spanned!(at=> -#literal) } else { quote_spanned!(at=> #literal) }
    });
    (1..=LONGEST).contains(&(end - start)).then(|| quote_spanned!(at=> [#(#literals),*]))
}

/// A literal that is small enough for every integer type of its sign.
fn integer(end: &Expr) -> Option<i32> {
    match end {
        Expr::Lit(ExprLit { lit: Lit::Int(it), .. }) if it.suffix().is_empty() => {
            it.base10_parse::<i8>().ok().map(i32::from)
        }
        Expr::Unary(ExprUnary { op: UnOp::Neg(_), expr, .. }) => integer(expr).map(|it| -it),
        _ => None,
    }
}
