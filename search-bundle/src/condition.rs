//! Evaluates the condition of a `cfg`, as far as its options are known.

use proc_macro2::{TokenStream, TokenTree};

use crate::tokens::{is_punct, list};

/// Tells whether an option such as `test` or `feature = "local"` is set, if that is known.
pub type Options<'a> = &'a dyn Fn(&str, &str) -> Option<bool>;

/// `None` if the answer depends on an option that is not known.
pub fn evaluate(condition: &[TokenTree], options: Options<'_>) -> Option<bool> {
    match condition {
        [TokenTree::Ident(name)] => options(&name.to_string(), ""),
        [TokenTree::Ident(name), _, TokenTree::Literal(value)] => {
            options(&name.to_string(), value.to_string().trim_matches('"'))
        }
        [TokenTree::Ident(operator), TokenTree::Group(operands)] => {
            let operands = arguments(operands.stream());
            let values: Vec<_> = operands.iter().map(|it| evaluate(it, options)).collect();
            let deciding = match &*operator.to_string() {
                "not" => return values.first()?.map(|value| !value),
                "any" => true,
                "all" => false,
                _ => return None,
            };
            if values.contains(&Some(deciding)) {
                Some(deciding)
            } else {
                (!values.contains(&None)).then_some(!deciding)
            }
        }
        _ => None,
    }
}

/// Splits at the commas.
pub fn arguments(tokens: TokenStream) -> Vec<Vec<TokenTree>> {
    let tokens = list(tokens);
    let arguments = tokens.split(|token| is_punct(Some(token), ','));
    arguments.filter(|it| !it.is_empty()).map(<[_]>::to_vec).collect()
}
