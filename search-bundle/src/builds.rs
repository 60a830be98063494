//! The programs that a solution can be, under the `cfg`s that a judge may or may not set.

use std::collections::{BTreeSet, HashSet};

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::quote;

use crate::condition::arguments;
use crate::tokens::{is_punct, is_word, list, regroup, words};

/// Up to so many options, every combination of them is tried.
const FEW: usize = 3;

/// The options that are the other way round than they are here.
pub struct Build(BTreeSet<String>);

impl Build {
    /// Whether one of them is a feature or `test`, which no judge sets.
    pub fn is_unlikely(&self) -> bool {
        self.0.iter().any(|it| it == "test" || it.starts_with("feature "))
    }

    /// A program that compiles here as `text` does in this build.
    pub fn apply(&self, text: &str) -> String {
        let Some(tokens) = (!self.0.is_empty()).then(|| text.parse().ok()).flatten() else {
            return text.into();
        };
        let mut flip = |option: TokenStream| {
            if self.0.contains(&option.to_string()) { quote!(not(#option)) } else { option }
        };
        map_conditions(tokens, &mut |it| map_options(it, &mut flip)).to_string()
    }
}

/// The build here, and then each other setting of the options in each of a solution's conditions.
pub fn all(solution: &TokenStream) -> Vec<Build> {
    let mut groups = Vec::new();
    map_conditions(solution.clone(), &mut |condition| {
        let mut options = BTreeSet::new();
        map_options(condition, &mut |option| {
            options.insert(option.to_string());
            option
        });
        groups.push(options);
        condition.iter().cloned().collect()
    });
    let all: BTreeSet<_> = groups.iter().flatten().cloned().collect();
    let mut flips = BTreeSet::from([BTreeSet::new(), all.clone()]);
    for group in if all.len() <= FEW { vec![all] } else { groups } {
        let subsets = (0..1_usize << group.len().min(FEW)).map(|mask| {
            group
                .iter()
                .enumerate()
                .filter(|it| mask >> it.0.min(FEW) & 1 == 1)
                .map(|it| it.1.clone())
                .collect()
        });
        flips.extend(subsets.chain(group.iter().map(|it| BTreeSet::from([it.clone()]))));
    }
    flips.into_iter().map(Build).collect()
}

fn map_conditions(
    tokens: TokenStream,
    map: &mut dyn FnMut(&[TokenTree]) -> TokenStream,
) -> TokenStream {
    let tokens = list(tokens);
    let mapped = tokens.iter().enumerate().map(|(at, token)| {
        let TokenTree::Group(group) = token else { return token.clone() };
        let name = tokens[..at].iter().rev().find(|it| !is_punct(Some(it), '!'));
        let is_condition = (is_word(name, "cfg") || is_word(name, "cfg_attr"))
            && group.delimiter() == Delimiter::Parenthesis;
        match &arguments(if is_condition { group.stream() } else { TokenStream::new() })[..] {
            [condition, rest @ ..] => {
                let condition = map(condition);
                let rest = rest.iter().map(|it| map_conditions(it.iter().cloned().collect(), map));
                regroup(group, quote!(#condition #(, #rest)*))
            }
            [] => regroup(group, map_conditions(group.stream(), map)),
        }
    });
    mapped.collect()
}

fn map_options(
    condition: &[TokenTree],
    map: &mut dyn FnMut(TokenStream) -> TokenStream,
) -> TokenStream {
    if let [operator, TokenTree::Group(operands)] = condition {
        let operands = arguments(operands.stream());
        let operands = operands.iter().map(|it| map_options(it, map));
        return quote!(#operator(#(#operands),*));
    }
    map(condition.iter().cloned().collect())
}

/// The words that occur only under a `#[cfg]`.
pub fn conditional_words(solution: &TokenStream) -> HashSet<String> {
    fn sort(tokens: TokenStream, found: &mut [HashSet<String>; 2]) {
        let mut is_conditional = false;
        for token in tokens {
            match &token {
                TokenTree::Group(it) if is_conditional => {
                    found[1].extend(words(it.stream()));
                    is_conditional = it.delimiter() != Delimiter::Brace;
                }
                TokenTree::Group(it) => {
                    is_conditional = is_word(list(it.stream()).first(), "cfg");
                    sort(it.stream(), found);
                }
                word => drop(found[usize::from(is_conditional)].insert(word.to_string())),
            }
            is_conditional &= !is_punct(Some(&token), ';');
        }
    }
    let mut found = Default::default();
    sort(solution.clone(), &mut found);
    &found[1] - &found[0]
}
