//! Asks the compiler what a solution uses.
//!
//! A probe is a copy of the library in which each function, and each value of each constant
//! condition, calls a marker with its own number. The numbers in the compiler's output are those
//! that the solution instantiates. Each function and constant is also deprecated, so the warnings
//! tell which of them each call resolves to.

use std::collections::{HashMap, HashSet};

use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Expr, Item, Stmt};

use super::conditions::for_each_constant;
use super::outline::{Id, Outline, is_variable};
use super::syntax::last;
use crate::compiler::Output;
use crate::tokens::words;

/// How many markers a node has room for.
const MARKS: usize = 1 << 10;

/// What the compiler found that a solution uses.
#[derive(Default)]
pub struct Usage {
    marks: HashSet<usize>,
    /// Each node, or the solution, with each node that it refers to, and in how many places.
    references: HashMap<(Option<Id>, Id), usize>,
    /// Each type with each trait of which a method is instantiated for it.
    derives: HashSet<(String, String)>,
}

impl Usage {
    /// Adds what a probe showed. `lines` has the node on each of its lines.
    pub fn add(&mut self, output: &Output, lines: &[Option<Id>]) {
        for line in output.code.lines() {
            if let Some(name) = line.strip_prefix("; <") {
                self.derives.extend(implementation(name));
            } else if let Some((_, call)) =
                line.split_once("__mark").filter(|_| line.starts_with(' '))
            {
                let argument = call.split(')').next().and_then(|it| it.rsplit(' ').next());
                self.marks.extend(argument.and_then(|it| it.parse::<usize>().ok()));
            }
        }
        let mut references = HashMap::new();
        for (line, message) in &output.warnings {
            if let Some(Ok(callee)) = message.rsplit_once(": node ").map(|it| it.1.parse()) {
                let caller = lines.get(line - 1).copied().flatten();
                *references.entry((caller, callee)).or_default() += 1;
            }
        }
        self.references.extend(references);
    }

    pub fn instantiates(&self, function: Id) -> bool {
        self.marks.contains(&(function * MARKS))
    }

    pub fn references(&self, from: Option<Id>, to: Id) -> usize {
        self.references.get(&(from, to)).copied().unwrap_or(0)
    }

    pub fn derives(&self, owner: &str, name: &str) -> bool {
        self.derives.contains(&(owner.into(), name.into()))
    }

    /// The value of a function's constant, if it has the same in every instance.
    pub fn value(&self, function: Id, constant: usize) -> Option<bool> {
        let [no, yes] = [false, true].map(|it| self.marks.contains(&mark(function, constant, it)));
        (no != yes).then_some(yes)
    }
}

fn mark(function: Id, constant: usize, value: bool) -> usize {
    function * MARKS + 1 + 2 * constant + usize::from(value)
}

/// The type and the trait in `path::Type<T> as path::Trait>::method`.
fn implementation(name: &str) -> Option<(String, String)> {
    let end = |path: &str| Some(path.split(['<', '>']).next()?.rsplit(':').next()?.into());
    Some((end(name.split(' ').next()?)?, end(name.rsplit_once(" as ")?.1)?))
}

/// The functions that a probe calls.
pub fn markers() -> proc_macro2::TokenStream {
    quote!(
        #[inline(never)]
        fn __mark(_: u32) {}
        fn __either(it: bool) -> bool {
            it
        }
    )
}

/// Adds a node's markers. The compiler is to take both branches at a switch that is not `off`, and
/// at a constant that may have another value on the judge's machine.
pub fn instrument(outline: &Outline, id: Id, off: &[String], item: &mut Item) {
    let Item::Fn(function) = item else { return };
    if function.sig.constness.is_some() {
        return;
    }
    let number = proc_macro2::Literal::usize_unsuffixed;
    let mut constant = 0;
    for_each_constant(&mut function.block, |expr| {
        let [no, yes] = [false, true].map(|value| number(mark(id, constant, value)));
        constant += 1;
        *expr = if is_off(outline, expr, off) {
            syn::parse_quote!(false)
        } else if is_variable(&words(expr.to_token_stream()), &outline.variable) {
            syn::parse_quote!(__either(#expr))
        } else {
            // In this shape the compiler still sees that the condition is constant.
            syn::parse_quote!(#expr && { __mark(#yes); true } || { __mark(#no); false })
        };
    });
    Matches(outline).visit_block_mut(&mut function.block);
    let entry = number(id * MARKS);
    function.block.stmts.insert(0, syn::parse_quote!(__mark(#entry);));
}

/// Whether a constant is false because a switch is off. It may test that through another constant
/// or a function.
pub fn is_off(outline: &Outline, constant: &Expr, off: &[String]) -> bool {
    let yields = |block: &syn::Block| matches!(&block.stmts[..], [Stmt::Expr(it, None)] if is_off(outline, it, off));
    match constant {
        Expr::Binary(it) if matches!(it.op, BinOp::And(_)) => {
            is_off(outline, &it.left, off) || is_off(outline, &it.right, off)
        }
        Expr::Binary(it) if matches!(it.op, BinOp::Or(_)) => {
            is_off(outline, &it.left, off) && is_off(outline, &it.right, off)
        }
        Expr::Call(it) => is_off(outline, &it.func, off),
        Expr::Const(it) => yields(&it.block),
        Expr::Path(it) if it.qself.is_none() && it.path.segments.len() == 1 => {
            let name = last(&it.path);
            let id = outline.item(&name).filter(|_| outline.variable.contains(&name));
            match id.map(|id| &outline.nodes[id].item) {
                _ if off.contains(&name) => true,
                Some(Item::Const(it)) => is_off(outline, &it.expr, off),
                Some(Item::Fn(it)) => yields(&it.block),
                _ => false,
            }
        }
        _ => false,
    }
}

/// Hides from the compiler a variable constant that a `match` tests.
struct Matches<'a>(&'a Outline);

impl VisitMut for Matches<'_> {
    fn visit_expr_const_mut(&mut self, _: &mut syn::ExprConst) {}

    fn visit_expr_match_mut(&mut self, it: &mut syn::ExprMatch) {
        let tested = &it.expr;
        if matches!(**tested, Expr::Const(_) | Expr::Path(_))
            && is_variable(&words(tested.to_token_stream()), &self.0.variable)
        {
            *it.expr = syn::parse_quote!(std::convert::identity(#tested));
        }
        visit_mut::visit_expr_match_mut(self, it);
    }
}
