//! Small tools for syntax trees, which the passes over the library share.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::visit_mut::VisitMut;
use syn::{Expr, Ident, Item, Macro, Pat, Path, Stmt, Token, Type, Visibility};

pub fn ident(name: &str) -> Ident {
    quote::format_ident!("{name}")
}

pub fn last(path: &Path) -> String {
    path.segments.last().map(|segment| segment.ident.to_string()).unwrap_or_default()
}

pub fn is_capitalised(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}

/// The name of a type without its arguments, or nothing if it is a tuple, an array or the like.
pub fn type_name(ty: &Type) -> String {
    match ty {
        Type::Path(it) => last(&it.path),
        Type::Reference(it) => type_name(&it.elem),
        _ => String::new(),
    }
}

/// The name and the visibility of an item that has them.
pub fn label(item: &mut Item) -> Option<(&mut Ident, &mut Visibility)> {
    Some(match item {
        Item::Const(it) => (&mut it.ident, &mut it.vis),
        Item::Enum(it) => (&mut it.ident, &mut it.vis),
        Item::Fn(it) => (&mut it.sig.ident, &mut it.vis),
        Item::Static(it) => (&mut it.ident, &mut it.vis),
        Item::Struct(it) => (&mut it.ident, &mut it.vis),
        Item::Trait(it) => (&mut it.ident, &mut it.vis),
        Item::Type(it) => (&mut it.ident, &mut it.vis),
        _ => return None,
    })
}

pub fn unreachable() -> Expr {
    syn::parse_quote!(unreachable!())
}

/// Whether control never passes the end of a statement.
pub fn diverges(statement: &Stmt) -> bool {
    match statement {
        Stmt::Expr(Expr::Return(_) | Expr::Break(_) | Expr::Continue(_), _) => true,
        Stmt::Expr(Expr::Block(it), _) if it.label.is_none() => {
            it.block.stmts.last().is_some_and(diverges)
        }
        _ => false,
    }
}

/// Whether an expression has no effect, so that it may go if its value is not needed.
pub fn is_pure(expr: &Expr) -> bool {
    match expr {
        Expr::Lit(_) | Expr::Path(_) | Expr::Const(_) => true,
        Expr::Field(it) => is_pure(&it.base),
        Expr::Unary(it) => is_pure(&it.expr),
        Expr::Cast(it) => is_pure(&it.expr),
        Expr::Reference(it) => is_pure(&it.expr),
        Expr::Index(it) => is_pure(&it.expr) && is_pure(&it.index),
        Expr::Array(it) => it.elems.iter().all(is_pure),
        Expr::Tuple(it) => it.elems.iter().all(is_pure),
        Expr::Binary(it) => {
            let operator = it.op.to_token_stream().to_string();
            let assigns =
                operator.ends_with('=') && !["==", "!=", "<=", ">="].contains(&&*operator);
            !assigns && is_pure(&it.left) && is_pure(&it.right)
        }
        Expr::MethodCall(it) => {
            it.method == "then" && it.receiver.to_token_stream().to_string() == "false"
        }
        Expr::Call(it) => {
            let is_constructor = |path: &Path| ["new", "default"].contains(&&*last(path));
            let is_cast = |path: &Path| path.segments[0].ident == "usize" && last(path) == "from";
            let Expr::Path(syn::ExprPath { path, .. }) = &*it.func else { return false };
            (it.args.is_empty() && is_constructor(path))
                || (is_cast(path) && it.args.iter().all(is_pure))
        }
        _ => false,
    }
}

/// Has a visitor edit the arguments of one of std's macros, which `syn` leaves as tokens.
pub fn visit_arguments(visitor: &mut impl VisitMut, call: &mut Macro) {
    let has_pattern = last(&call.path) == "matches";
    let arguments = |input: ParseStream<'_>| {
        let mut tokens = TokenStream::new();
        while !input.is_empty() {
            if has_pattern && !tokens.is_empty() {
                let mut pattern = Pat::parse_multi_with_leading_vert(input)?;
                visitor.visit_pat_mut(&mut pattern);
                pattern.to_tokens(&mut tokens);
                if input.parse::<Option<Token![if]>>()?.is_none() {
                    input.parse::<Option<Token![,]>>()?;
                    break;
                }
                tokens.extend(quote!(if));
            }
            let mut argument = input.parse()?;
            visitor.visit_expr_mut(&mut argument);
            argument.to_tokens(&mut tokens);
            let separator = input.parse::<Option<proc_macro2::Punct>>()?;
            separator.filter(|_| !input.is_empty()).to_tokens(&mut tokens);
        }
        Ok(tokens)
    };
    if let Ok(tokens) = arguments.parse2(call.tokens.clone()) {
        call.tokens = tokens;
    }
}
