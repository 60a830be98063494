//! Expands the library's own macros, so that what they make can be dropped piece by piece.

use std::collections::HashMap;
use std::rc::Rc;

use anyhow::{Result, anyhow};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::discouraged::Speculative;
use syn::parse::{Parse, ParseStream, Parser};
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, ImplItem, Item, Macro, Stmt};

use super::syntax::{ident, last, visit_arguments};
use crate::tokens::{is_punct, list, regroup, words};

pub fn expand(file: &mut syn::File) -> Result<()> {
    let mut expander = Expander::default();
    expander.items(&mut file.items);
    expander.failed.map_or(Ok(()), |name| Err(anyhow!("cannot expand the library's `{name}!`")))
}

#[derive(Default)]
struct Expander {
    /// The latest definition of each name.
    macros: HashMap<String, Rc<[TokenTree]>>,
    failed: Option<String>,
}

/// What a variable of a macro stands for.
#[derive(Clone)]
enum Binding {
    One(TokenStream),
    Many(Vec<Binding>),
}

type Bindings = HashMap<String, Binding>;

fn many<T: Parse>(input: ParseStream<'_>) -> syn::Result<Vec<T>> {
    std::iter::from_fn(|| (!input.is_empty()).then(|| input.parse())).collect()
}

impl Expander {
    /// What a call stands for, if the macro is the library's.
    fn call<T>(&mut self, call: &Macro, parser: impl Parser<Output = T>) -> Option<T> {
        let name = last(&call.path);
        let rules = Rc::clone(self.macros.get(&name)?);
        let expansion = rules.split(|it| is_punct(Some(it), ';')).find_map(|rule| {
            let [TokenTree::Group(pattern), .., TokenTree::Group(body)] = rule else { return None };
            let mut bindings = Bindings::new();
            read_all(&list(pattern.stream()), call.tokens.clone(), &mut bindings).ok()?;
            let body = rename(body.stream(), &captured(body.stream(), &call.tokens));
            Some(write(&list(body), &bindings))
        });
        let parsed = expansion.and_then(|tokens| parser.parse2(tokens).ok());
        self.failed = self.failed.take().or(parsed.is_none().then_some(name));
        parsed
    }

    /// Notes a definition, and says whether the item is one.
    fn defines(&mut self, item: &Item) -> bool {
        let Item::Macro(syn::ItemMacro { ident: Some(name), mac, .. }) = item else { return false };
        self.macros.insert(name.to_string(), list(mac.tokens.clone()).into());
        true
    }

    fn items(&mut self, items: &mut Vec<Item>) {
        for mut item in std::mem::take(items) {
            if self.defines(&item) {
                continue;
            }
            if let Item::Macro(call) = &item
                && let Some(mut made) = self.call(&call.mac, many)
            {
                self.items(&mut made);
                items.extend(made);
            } else {
                self.visit_item_mut(&mut item);
                items.push(item);
            }
        }
    }
}

impl VisitMut for Expander {
    fn visit_item_mod_mut(&mut self, module: &mut syn::ItemMod) {
        module.content.iter_mut().for_each(|(_, items)| self.items(items));
    }

    fn visit_item_impl_mut(&mut self, block: &mut syn::ItemImpl) {
        for member in std::mem::take(&mut block.items) {
            let made =
                if let ImplItem::Macro(it) = &member { self.call(&it.mac, many) } else { None };
            block.items.extend(made.unwrap_or_else(|| vec![member]));
        }
        visit_mut::visit_item_impl_mut(self, block);
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        for mut statement in std::mem::take(&mut block.stmts) {
            match &statement {
                Stmt::Item(item) if self.defines(item) => continue,
                Stmt::Macro(call) if self.macros.contains_key(&last(&call.mac.path)) => {
                    let (call, semicolon) = (&call.mac, call.semi_token);
                    statement = Stmt::Expr(syn::parse_quote!(#call), semicolon);
                }
                _ => {}
            }
            self.visit_stmt_mut(&mut statement);
            block.stmts.push(statement);
        }
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if let Expr::Macro(call) = expr
            && let Some(statements) = self.call(&call.mac, Block::parse_within)
        {
            *expr = syn::parse_quote!({ #(#statements)* });
        }
        visit_mut::visit_expr_mut(self, expr);
        // The printer puts back the parentheses that precedence needs.
        if let Expr::Paren(it) = expr {
            *expr = std::mem::replace(&mut it.expr, Expr::PLACEHOLDER);
        }
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        visit_arguments(self, call);
    }
}

/// The local variables of a macro's body that would capture a name in its arguments.
fn captured(body: TokenStream, arguments: &TokenStream) -> Vec<String> {
    let (body, arguments) = (words(body), words(arguments.clone()));
    let mut locals = Vec::new();
    for at in (0..body.len()).filter(|&at| body[at] == "let") {
        let pattern = body[at..].windows(2).take_while(|it| !["=", ":", ";"].contains(&&*it[1]));
        let names = pattern.filter(|it| it[0] != "$").map(|it| it[1].clone());
        locals.extend(names.filter(|it| it.starts_with(char::is_lowercase) && it != "mut"));
    }
    locals.retain(|it| arguments.contains(it));
    locals
}

fn rename(tokens: TokenStream, names: &[String]) -> TokenStream {
    let mut renamed: Vec<TokenTree> = Vec::new();
    for token in tokens {
        let is_free = !is_punct(renamed.last(), '$') && !is_punct(renamed.last(), '.');
        renamed.push(match token {
            TokenTree::Group(group) => regroup(&group, rename(group.stream(), names)),
            TokenTree::Ident(name) if is_free && names.contains(&name.to_string()) => {
                ident(&format!("{name}_")).into()
            }
            other => other,
        });
    }
    renamed.into_iter().collect()
}

/// Splits what follows `$(...)` into the separator, the operator and the rest.
fn repetition(tokens: &[TokenTree]) -> (&[TokenTree], Option<&TokenTree>, &[TokenTree]) {
    let is_operator = |it| "*+?".chars().any(|mark| is_punct(Some(it), mark));
    let at = tokens.iter().position(is_operator).unwrap_or(tokens.len());
    (&tokens[..at], tokens.get(at), tokens.get(at + 1..).unwrap_or_default())
}

fn variables(tokens: TokenStream) -> Vec<String> {
    let (mut names, mut is_after_dollar) = (Vec::new(), false);
    for token in tokens {
        match &token {
            TokenTree::Ident(name) if is_after_dollar => names.push(name.to_string()),
            TokenTree::Group(group) => names.extend(variables(group.stream())),
            _ => {}
        }
        is_after_dollar = is_punct(Some(&token), '$');
    }
    names
}

fn read_all(pattern: &[TokenTree], tokens: TokenStream, bound: &mut Bindings) -> syn::Result<()> {
    (|input: ParseStream<'_>| read(pattern, input, bound)).parse2(tokens)
}

/// Matches the pattern of a rule against the start of the input.
fn read(
    mut pattern: &[TokenTree],
    input: ParseStream<'_>,
    bound: &mut Bindings,
) -> syn::Result<()> {
    while let [first, rest @ ..] = pattern {
        pattern = rest;
        match (is_punct(Some(first), '$'), rest) {
            (true, [TokenTree::Ident(name), _, kind, rest @ ..]) => {
                bound.insert(name.to_string(), Binding::One(fragment(&kind.to_string(), input)?));
                pattern = rest;
            }
            (true, [TokenTree::Group(group), rest @ ..]) => {
                let (separator, operator, rest) = repetition(rest);
                let mut rounds: Vec<Bindings> = Vec::new();
                while !input.is_empty() && (rounds.is_empty() || !is_punct(operator, '?')) {
                    let before = if rounds.is_empty() { &[] } else { separator };
                    let whole: Vec<_> = before.iter().cloned().chain(group.stream()).collect();
                    let (ahead, mut round) = (input.fork(), Bindings::new());
                    if read(&whole, &ahead, &mut round).is_err() {
                        break;
                    }
                    input.advance_to(&ahead);
                    rounds.push(round);
                }
                if rounds.is_empty() && is_punct(operator, '+') {
                    return Err(input.error("expected a repetition"));
                }
                for name in variables(group.stream()) {
                    let values = rounds.iter().filter_map(|round| round.get(&name).cloned());
                    bound.insert(name.clone(), Binding::Many(values.collect()));
                }
                pattern = rest;
            }
            _ => match (first, input.parse()?) {
                (TokenTree::Group(wanted), TokenTree::Group(found))
                    if wanted.delimiter() == found.delimiter() =>
                {
                    read_all(&list(wanted.stream()), found.stream(), bound)?;
                }
                (wanted, found) if wanted.to_string() == found.to_string() => {}
                _ => return Err(input.error("expected another token")),
            },
        }
    }
    Ok(())
}

fn fragment(kind: &str, input: ParseStream<'_>) -> syn::Result<TokenStream> {
    Ok(match kind {
        "expr" => input.parse::<Expr>().map(|it| quote!((#it)))?,
        "ty" => input.parse::<syn::Type>()?.into_token_stream(),
        "path" => input.parse::<syn::Path>()?.into_token_stream(),
        "pat" => syn::Pat::parse_multi(input)?.into_token_stream(),
        "block" => input.parse::<Block>()?.into_token_stream(),
        "item" => input.parse::<Item>()?.into_token_stream(),
        "meta" => input.parse::<syn::Meta>()?.into_token_stream(),
        "vis" => input.parse::<syn::Visibility>()?.into_token_stream(),
        "ident" => input.parse::<syn::Ident>()?.into_token_stream(),
        "lifetime" => input.parse::<syn::Lifetime>()?.into_token_stream(),
        "literal" => input.parse::<syn::Lit>()?.into_token_stream(),
        _ => input.parse::<TokenTree>()?.into_token_stream(),
    })
}

/// The body of a rule, with its variables filled in.
fn write(mut body: &[TokenTree], bound: &Bindings) -> TokenStream {
    let mut written = TokenStream::new();
    while let [first, rest @ ..] = body {
        body = rest;
        match (first, rest) {
            (TokenTree::Group(group), _) => {
                written.extend([regroup(group, write(&list(group.stream()), bound))]);
            }
            (_, [TokenTree::Ident(name), rest @ ..]) if is_punct(Some(first), '$') => {
                match bound.get(&name.to_string()) {
                    Some(Binding::One(tokens)) => tokens.to_tokens(&mut written),
                    _ => name.to_tokens(&mut written),
                }
                body = rest;
            }
            (_, [TokenTree::Group(group), rest @ ..])
                if is_punct(Some(first), '$') && group.delimiter() == Delimiter::Parenthesis =>
            {
                let (separator, _, rest) = repetition(rest);
                let repeated: Vec<_> = (variables(group.stream()).into_iter())
                    .filter_map(|name| match bound.get(&name)? {
                        Binding::Many(values) => Some((name, values)),
                        Binding::One(_) => None,
                    })
                    .collect();
                for round in 0..repeated.iter().map(|it| it.1.len()).min().unwrap_or(0) {
                    let mut bound = bound.clone();
                    bound.extend(repeated.iter().map(|it| (it.0.clone(), it.1[round].clone())));
                    written.extend(separator.iter().filter(|_| round > 0).cloned());
                    written.extend(write(&list(group.stream()), &bound));
                }
                body = rest;
            }
            _ => first.to_tokens(&mut written),
        }
    }
    written
}
