//! Drops the calls of methods of which nothing is left, such as those that look at a clock which
//! the solution never sets.

use std::collections::{HashMap, HashSet};

use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Item, Stmt};

use super::client::Client;
use super::mentions::{Mention, mentions};
use super::outline::{Id, Outline};
use super::probe::Usage;
use super::reach::Kept;
use super::syntax::{is_pure, last};

/// The value of each method that has no effect, and gives the same for all types.
#[derive(Default)]
pub struct Idle(HashMap<String, Expr>);

/// What a member gives.
enum Yield {
    Value(Box<Expr>),
    /// It has no body, never runs, or only calls another method of its name.
    Any,
    Unknown,
}

fn is_success(expr: &Expr) -> bool {
    matches!(expr, Expr::Call(it) if it.to_token_stream().to_string() == "Ok (())")
}

fn yields(item: &Item) -> Yield {
    let function = match item {
        Item::Fn(it) if !it.attrs.iter().any(|it| it.path().is_ident("cold")) => it,
        Item::Verbatim(_) => return Yield::Any,
        _ => return Yield::Unknown,
    };
    match &function.block.stmts[..] {
        [] => Yield::Value(syn::parse_quote!({})),
        [Stmt::Expr(it @ Expr::Lit(syn::ExprLit { lit: syn::Lit::Bool(_), .. }), None)] => {
            Yield::Value(it.clone().into())
        }
        [Stmt::Expr(it, None)] if is_success(it) => Yield::Value(it.clone().into()),
        [Stmt::Expr(it, None)] if callee(it).is_some_and(|it| function.sig.ident == it) => {
            Yield::Any
        }
        [only] if only.to_token_stream().to_string() == "unreachable ! ()" => Yield::Any,
        _ => Yield::Unknown,
    }
}

/// The type that a function or its declaration returns.
fn output(item: &Item) -> Option<String> {
    let signature = match item {
        Item::Fn(it) => it.sig.clone(),
        other => syn::parse2::<syn::TraitItemFn>(other.to_token_stream()).ok()?.sig,
    };
    Some(signature.output.to_token_stream().to_string())
}

/// The member that an expression calls, if it has no other effect.
fn callee(expr: &Expr) -> Option<String> {
    match expr {
        Expr::MethodCall(it) if is_pure(&it.receiver) && it.args.iter().all(is_pure) => {
            Some(it.method.to_string())
        }
        Expr::Call(it) if it.args.iter().all(is_pure) => match &*it.func {
            Expr::Path(it) if it.path.segments.len() > 1 => Some(last(&it.path)),
            _ => None,
        },
        _ => None,
    }
}

impl Idle {
    pub fn new(outline: &Outline, client: &Client, kept: &Kept, usage: &Usage) -> Self {
        let nodes = || (0..outline.nodes.len()).filter(|&id| kept.items[id].is_some());
        let value = |name: &str| {
            let mut values = Vec::new();
            let items = || outline.members(name).iter().filter_map(|&id| kept.items[id].as_ref());
            for item in items() {
                match yields(item) {
                    Yield::Value(value) => values.push(*value),
                    Yield::Any => {}
                    Yield::Unknown => return None,
                }
            }
            values.dedup_by_key(|it| it.to_token_stream().to_string());
            let value = values.pop().filter(|_| values.is_empty())?;
            // The value of one type cannot stand for that of a type parameter.
            let outputs: HashSet<_> = items().map(output).collect();
            let is_fixed = |it: &Option<String>| it.as_ref().is_some_and(|it| !it.contains("Self"));
            (outputs.len() == 1 && outputs.iter().all(is_fixed)).then_some(value)
        };
        // The solution may implement a member that it names.
        let names = nodes().map(|id| &outline.nodes[id].name);
        let names = names.filter(|it| !client.words.contains(*it));
        let mut idle: HashMap<_, _> =
            names.filter_map(|name| Some((name.clone(), value(name)?))).collect();

        // A name must not mean one of std's methods anywhere.
        for id in nodes() {
            let mut found = Vec::new();
            mentions(outline.nodes[id].item.to_token_stream(), "", &mut found);
            idle.retain(|name, _| {
                let is_call = |it: &&Mention| matches!(it, Mention::Member(_, it) if it == name);
                let resolved = |&member: &Id| usage.references(Some(id), member);
                found.iter().filter(is_call).count()
                    == outline.members(name).iter().map(resolved).sum::<usize>()
            });
        }
        Self(idle)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl VisitMut for &Idle {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        if let Some(value) = callee(expr).and_then(|name| self.0.get(&name)) {
            *expr = value.clone();
        } else if matches!(expr, Expr::Try(it) if is_success(&it.expr)) {
            *expr = syn::parse_quote!({});
        }
    }
}
