//! The constants on which the library branches. A probe marks the values that each one takes, and
//! a bundle keeps only the branches that those select.

use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Block, Expr, Pat, Stmt, UnOp};

use super::syntax::{diverges, is_capitalised, is_pure, last, unreachable};
use crate::tokens::words;

/// Calls `edit` on each constant that a condition tests, always in the same order.
pub fn for_each_constant(block: &mut Block, edit: impl FnMut(&mut Expr)) {
    Constants(edit).visit_block_mut(block);
}

struct Constants<F>(F);

fn is_logical(expr: &Expr) -> bool {
    matches!(expr, Expr::Binary(it) if matches!(it.op, BinOp::And(_) | BinOp::Or(_)))
}

fn negated(expr: &mut Expr) -> Option<&mut Expr> {
    match expr {
        Expr::Unary(syn::ExprUnary { op: UnOp::Not(_), expr, .. }) => Some(expr),
        _ => None,
    }
}

impl<F: FnMut(&mut Expr)> Constants<F> {
    fn condition(&mut self, expr: &mut Expr) {
        split(expr);
        if let Some(operand) = negated(expr) {
            return self.condition(operand);
        }
        let is_logical = is_logical(expr);
        match expr {
            Expr::Binary(it) if is_logical => {
                self.condition(&mut it.left);
                self.condition(&mut it.right);
            }
            Expr::Const(_) => self.0(expr),
            Expr::Let(it) => {
                let flags = flags(it);
                if flags.is_empty() {
                    self.visit_expr_mut(&mut it.expr);
                    return;
                }
                for (_, flag) in flags {
                    self.condition(flag);
                }
            }
            Expr::Path(it) if is_capitalised(&last(&it.path)) => self.0(expr),
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }
}

/// The parts of a tuple that a `let` compares with `true` or `false`.
fn flags(test: &mut syn::ExprLet) -> Vec<(bool, &mut Expr)> {
    let (Pat::Tuple(patterns), Expr::Tuple(values)) = (&*test.pat, &mut *test.expr) else {
        return Vec::new();
    };
    let wanted = patterns.elems.iter().map(|pattern| match pattern {
        Pat::Lit(syn::ExprLit { lit: syn::Lit::Bool(it), .. }) => Some(it.value),
        _ => None,
    });
    wanted.zip(&mut values.elems).filter_map(|(wanted, value)| Some((wanted?, value))).collect()
}

/// Turns `const { a && b }` into `const { a } && const { b }`, so that each part has its own value.
fn split(expr: &mut Expr) {
    let Expr::Const(constant) = expr else { return };
    let [Stmt::Expr(inner, None)] = &mut constant.block.stmts[..] else { return };
    // Arithmetic may overflow where the part before it does not hold.
    let may_fail = |it: &Expr| words(it.to_token_stream()).iter().any(|it| "-/%".contains(&**it));
    if let Some(operand) = negated(inner) {
        *expr = syn::parse_quote!(!const { #operand });
    } else if is_logical(inner) && !may_fail(inner) {
        let Expr::Binary(syn::ExprBinary { left, op, right, .. }) = inner else { return };
        *expr = syn::parse_quote!(const { #left } #op const { #right });
    } else if matches!(inner, Expr::Lit(_) | Expr::Path(_)) {
        *expr = inner.clone();
    }
}

impl<F: FnMut(&mut Expr)> VisitMut for Constants<F> {
    fn visit_item_mut(&mut self, _: &mut syn::Item) {}

    fn visit_type_mut(&mut self, _: &mut syn::Type) {}

    fn visit_pat_guard_mut(&mut self, pattern: &mut syn::PatGuard) {
        self.condition(&mut pattern.guard);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Const(_) => {}
            Expr::Repeat(it) => self.visit_expr_mut(&mut it.expr),
            Expr::If(it) => {
                self.condition(&mut it.cond);
                self.visit_block_mut(&mut it.then_branch);
                it.else_branch.iter_mut().for_each(|it| self.visit_expr_mut(&mut it.1));
            }
            _ if is_logical(expr) => self.condition(expr),
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }
}

/// Stands for a constant whose value is known here, but which the judge's compiler is to test.
pub fn guarded(constant: &Expr, value: bool) -> Expr {
    let attrs = vec![syn::parse_quote!(#[known = #value])];
    let (paren_token, expr) = (syn::token::Paren::default(), Box::new(constant.clone()));
    Expr::Paren(syn::ExprParen { attrs, paren_token, expr })
}

/// Drops the branches that literals rule out. A branch that [`guarded`] constants rule out keeps
/// its test, and panics.
pub fn fold(block: &mut Block) {
    Folder.visit_block_mut(block);
}

struct Folder;

fn literal(expr: &Expr) -> Option<bool> {
    match expr {
        Expr::Lit(syn::ExprLit { lit: syn::Lit::Bool(it), .. }) => Some(it.value),
        _ => None,
    }
}

fn take(expr: &mut Expr) -> Expr {
    std::mem::replace(expr, Expr::PLACEHOLDER)
}

fn block_of(block: Block) -> Expr {
    Expr::Block(syn::ExprBlock { attrs: Vec::new(), label: None, block })
}

/// Writes the value of a variable that is `true` or `false` wherever that is read.
fn propagate(statement: &Stmt, later: &mut [Stmt]) {
    let Stmt::Local(syn::Local { pat: Pat::Ident(name), init: Some(init), .. }) = statement else {
        return;
    };
    if name.mutability.is_none() && literal(&init.expr).is_some() {
        let mut flag = Flag { name: &name.ident, value: &init.expr, is_shadowed: false };
        let mut edited = later.to_vec();
        for statement in &mut edited {
            flag.visit_stmt_mut(statement);
        }
        if !flag.is_shadowed {
            later.swap_with_slice(&mut edited);
        }
    }
}

struct Flag<'a> {
    name: &'a syn::Ident,
    value: &'a Expr,
    is_shadowed: bool,
}

impl VisitMut for Flag<'_> {
    fn visit_item_mut(&mut self, _: &mut syn::Item) {}

    fn visit_pat_ident_mut(&mut self, pattern: &mut syn::PatIdent) {
        self.is_shadowed |= pattern.ident == *self.name;
        visit_mut::visit_pat_ident_mut(self, pattern);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Path(it) if it.path.is_ident(self.name) => *expr = self.value.clone(),
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }
}

impl Folder {
    /// Simplifies a condition, and gives its value if that is known.
    fn condition(&mut self, expr: &mut Expr) -> Option<bool> {
        if let Some(operand) = negated(expr) {
            let value = !self.condition(operand)?;
            if literal(operand).is_some() {
                *expr = syn::parse_quote!(#value);
            }
            return Some(value);
        }
        let is_logical = is_logical(expr);
        match expr {
            Expr::Paren(it) if !it.attrs.is_empty() => {
                let value = literal(&it.attrs[0].meta.require_name_value().ok()?.value);
                *expr = take(&mut it.expr);
                value
            }
            Expr::Let(it) => {
                let values = flags(it)
                    .into_iter()
                    .map(|(wanted, flag)| self.condition(flag) == Some(!wanted));
                let fails = values.collect::<Vec<_>>().contains(&true);
                self.visit_expr_mut(&mut it.expr);
                if fails && is_pure(&it.expr) && flags(it).iter().all(|it| literal(it.1).is_some())
                {
                    *expr = syn::parse_quote!(false);
                }
                fails.then_some(false)
            }
            Expr::Binary(it) if is_logical => {
                let deciding = matches!(it.op, BinOp::Or(_));
                let values = [self.condition(&mut it.left), self.condition(&mut it.right)];
                let is_idle = is_pure(&it.left) && values[0].is_none();
                match [literal(&it.left), literal(&it.right)] {
                    [Some(left), _] if left == deciding => *expr = take(&mut it.left),
                    [Some(_), _] => *expr = take(&mut it.right),
                    [_, Some(right)] if right != deciding => *expr = take(&mut it.left),
                    [_, Some(_)] if is_idle => *expr = take(&mut it.right),
                    _ => {}
                }
                if values.contains(&Some(deciding)) {
                    Some(deciding)
                } else {
                    values[0].and(values[1])
                }
            }
            _ => {
                self.visit_expr_mut(expr);
                literal(expr)
            }
        }
    }
}

impl VisitMut for Folder {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let is_logical = is_logical(expr);
        match expr {
            Expr::If(it) => {
                let value = self.condition(&mut it.cond);
                self.visit_block_mut(&mut it.then_branch);
                it.else_branch.iter_mut().for_each(|it| self.visit_expr_mut(&mut it.1));
                let never = unreachable();
                match (literal(&it.cond), value, &mut it.else_branch) {
                    (Some(true), ..) => *expr = block_of(it.then_branch.clone()),
                    (Some(false), _, Some((_, other))) => *expr = take(other),
                    (Some(false), ..) => *expr = syn::parse_quote!({}),
                    (_, Some(false), _) => it.then_branch = syn::parse_quote!({ #never }),
                    (_, Some(true), Some((_, other))) => **other = syn::parse_quote!({ #never }),
                    (_, Some(true), None) if it.then_branch.stmts.last().is_some_and(diverges) => {
                        let (test, then) = (&it.cond, &it.then_branch.stmts);
                        *expr = syn::parse_quote!({ assert!(#test); #(#then)* });
                    }
                    _ => {}
                }
            }
            Expr::Match(it) => {
                self.visit_expr_mut(&mut it.expr);
                it.arms.retain_mut(|arm| {
                    self.visit_expr_mut(&mut arm.body);
                    let Pat::Guard(pattern) = &mut arm.pat else { return true };
                    match (self.condition(&mut pattern.guard), literal(&pattern.guard)) {
                        (_, Some(false)) => return false,
                        (_, Some(true)) => arm.pat = (*pattern.pat).clone(),
                        (Some(false), _) => *arm.body = unreachable(),
                        _ => {}
                    }
                    true
                });
            }
            _ if is_logical => drop(self.condition(expr)),
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        let mut rest = &mut block.stmts[..];
        while let [statement, later @ ..] = rest {
            self.visit_stmt_mut(statement);
            propagate(statement, later);
            rest = later;
        }
        if let Some(end) = block.stmts.iter().position(diverges) {
            let later = block.stmts.split_off(end + 1);
            let items = later.into_iter().filter(|it| matches!(it, Stmt::Item(_)));
            block.stmts.splice(..0, items);
        }
    }
}
