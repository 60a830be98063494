//! Collects mistakes, so that independent ones are reported together.

use std::fmt::Display;

use proc_macro2::TokenStream;
use quote::ToTokens;

#[derive(Default)]
pub struct Errors(pub Option<syn::Error>);

impl Errors {
    /// Notes a mistake in these tokens of the user's.
    pub fn at(&mut self, tokens: impl ToTokens, message: impl Display) {
        self.push(syn::Error::new_spanned(tokens, message));
    }

    pub fn push(&mut self, error: syn::Error) {
        match &mut self.0 {
            Some(earlier) => earlier.combine(error),
            None => self.0 = Some(error),
        }
    }

    /// The value, or `None` after noting the error.
    pub fn ok<T>(&mut self, result: syn::Result<T>) -> Option<T> {
        result.map_err(|error| self.push(error)).ok()
    }
}

/// The last error, for a stub to use as the value of a constant. The compiler is then silent about
/// whatever depends on that constant.
pub fn poison(errors: &syn::Error) -> Option<TokenStream> {
    errors.into_iter().last().map(|last| compile_error(&last))
}

/// One error as a call of `compile_error!` in parentheses, which may stand as an expression.
pub fn compile_error(error: &syn::Error) -> TokenStream {
    use proc_macro2::{Delimiter, Group, TokenTree};

    let call = error.to_compile_error().into_iter().map(|token| match token {
        TokenTree::Group(braces) => {
            let mut parentheses = Group::new(Delimiter::Parenthesis, braces.stream());
            parentheses.set_span(braces.span());
            parentheses.into()
        }
        other => other,
    });
    call.collect()
}
