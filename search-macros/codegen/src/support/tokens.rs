//! Looks into the user's tokens, and carries them into generated code.

use proc_macro2::{Delimiter, Group, Ident, Spacing, Span, TokenStream, TokenTree};
use syn::Expr;
use syn::ext::IdentExt;

/// The name without `r#`.
pub fn name_of(ident: &Ident) -> String {
    ident.unraw().to_string()
}

/// A span that shows at the user's tokens but counts as generated, so that lints leave it alone.
pub fn generated(at: Span) -> Span {
    Span::call_site().located_at(at)
}

/// The same variable, shown at other tokens.
pub fn relocated(name: &Ident, at: Span) -> Ident {
    let mut name = name.clone();
    name.set_span(name.span().located_at(at));
    name
}

/// The attribute that fuses a function with the engine's loop. In a debug build that would only
/// slow the compiler, and add the stack frames of all moves together.
pub fn hot() -> TokenStream {
    quote::quote!(#[cfg_attr(not(debug_assertions), inline(always))])
}

/// The uses of a variable in an expression: not a field or a method of that name, nor part of a
/// path. Binding these very tokens keeps the hygiene of `macro_rules!` intact.
pub fn mentions(tokens: &TokenStream, name: &str) -> Vec<Ident> {
    let tokens: Vec<_> = tokens.clone().into_iter().collect();
    let is = |token: &TokenTree, char, spacing| matches!(token, TokenTree::Punct(it) if it.as_char() == char && it.spacing() == spacing);
    let mut found = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Group(group) => found.extend(mentions(&group.stream(), name)),
            TokenTree::Ident(ident) if name_of(ident) == name => {
                let back =
                    |by: usize, char, spacing| at >= by && is(&tokens[at - by], char, spacing);
                let member = back(1, '.', Spacing::Alone) && !back(2, '.', Spacing::Joint);
                let in_path = (back(2, ':', Spacing::Joint) && back(1, ':', Spacing::Alone))
                    || tokens.get(at + 1).is_some_and(|next| is(next, ':', Spacing::Joint));
                if !member && !in_path {
                    found.push(ident.clone());
                }
            }
            _ => {}
        }
    }
    found
}

/// Replaces each token for which `replace` has a replacement, at any depth.
pub fn rewrite(
    tokens: TokenStream,
    replace: &impl Fn(&TokenTree) -> Option<TokenStream>,
) -> TokenStream {
    rewritten(&tokens, replace).unwrap_or(tokens)
}

/// `None` if nothing changes. A group that is built anew loses the spans of its delimiters.
fn rewritten(
    tokens: &TokenStream,
    replace: &impl Fn(&TokenTree) -> Option<TokenStream>,
) -> Option<TokenStream> {
    let inside = |token: &TokenTree| {
        let TokenTree::Group(group) = token else { return None };
        let mut copy = Group::new(group.delimiter(), rewritten(&group.stream(), replace)?);
        copy.set_span(group.span());
        Some(TokenTree::from(copy).into())
    };
    let mut changed = false;
    let rewrite = |token: TokenTree| {
        let replacement = replace(&token).or_else(|| inside(&token));
        changed |= replacement.is_some();
        replacement.unwrap_or_else(|| token.into())
    };
    let tokens = tokens.clone().into_iter().map(rewrite).collect();
    changed.then_some(tokens)
}

/// Puts parentheses around an `$expr` from `macro_rules!`. The compiler forgets its invisible ones
/// once a macro has handled them, and `$n * 2` would turn into `1 + 2 * 2`.
pub fn keep_precedence(tokens: TokenStream) -> TokenStream {
    rewrite(tokens, &|token| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
            let compound = matches!(
                syn::parse2(group.stream()).ok()?,
                Expr::Binary(_) | Expr::Cast(_) | Expr::Range(_) | Expr::Unary(_)
            );
            let mut kept = Group::new(Delimiter::Parenthesis, keep_precedence(group.stream()));
            kept.set_span(generated(group.span()));
            compound.then(|| TokenTree::from(kept).into())
        }
        _ => None,
    })
}
