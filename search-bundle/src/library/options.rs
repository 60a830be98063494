//! Drops the code behind an optional field that nothing fills, such as that of a feature which
//! the solution does not ask for.

use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Member, Pat, Stmt};

use super::syntax::{is_pure, last};

/// Rewrites the tests of empty fields. Any other use of such a field stays, and so shows the
/// caller that it must not take the field for empty.
pub fn fold_empty(block: &mut Block, is_empty: impl FnMut(&syn::Ident) -> bool) {
    Folder { is_empty, locals: Vec::new() }.visit_block_mut(block);
}

struct Folder<F> {
    is_empty: F,
    /// The variables that hold `None`.
    locals: Vec<Option<syn::Ident>>,
}

pub fn is_none(expr: &Expr) -> bool {
    matches!(expr, Expr::Path(it) if it.path.is_ident("None"))
}

impl<F: FnMut(&syn::Ident) -> bool> Folder<F> {
    fn is_none(&mut self, expr: &Expr) -> bool {
        match expr {
            Expr::Field(syn::ExprField { base, member: Member::Named(name), .. }) => {
                is_pure(base) && (self.is_empty)(name)
            }
            Expr::Path(it) => self.locals.iter().flatten().any(|name| it.path.is_ident(name)),
            Expr::Reference(it) => self.is_none(&it.expr),
            Expr::MethodCall(it) => {
                let views = ["as_deref", "as_deref_mut", "as_mut", "as_ref", "take"];
                views.iter().any(|view| it.method == view) && self.is_none(&it.receiver)
            }
            _ => false,
        }
    }

    /// Writes `None` for each empty field in a value that is handed on.
    fn hand_on(&mut self, value: &mut Expr) {
        match value {
            Expr::Tuple(it) => it.elems.iter_mut().for_each(|it| self.hand_on(it)),
            Expr::Field(_) if self.is_none(value) => *value = syn::parse_quote!(None),
            _ => {}
        }
    }

    /// If a pattern cannot match, the parts of the value that must still be evaluated.
    fn mismatch(&mut self, pattern: &Pat, value: &Expr) -> Option<Vec<Expr>> {
        match (pattern, value) {
            (Pat::TupleStruct(it), _) if last(&it.path) == "Some" => {
                self.is_none(value).then(Vec::new)
            }
            (Pat::Tuple(patterns), Expr::Tuple(values))
                if patterns.elems.len() == values.elems.len() =>
            {
                let mut pairs = patterns.elems.iter().zip(&values.elems);
                let at = pairs
                    .position(|it| self.mismatch(it.0, it.1).is_some_and(|it| it.is_empty()))?;
                let others =
                    values.elems.iter().enumerate().filter(|it| it.0 != at && !is_pure(it.1));
                Some(others.map(|it| it.1.clone()).collect())
            }
            _ => None,
        }
    }
}

impl<F: FnMut(&syn::Ident) -> bool> VisitMut for Folder<F> {
    fn visit_block_mut(&mut self, block: &mut Block) {
        let outer = self.locals.len();
        for statement in &mut block.stmts {
            if let Stmt::Local(syn::Local { pat, init: Some(init), .. }) = statement {
                if let Some((_, otherwise)) = &init.diverge
                    && let Some(effects) = self.mismatch(pat, &init.expr)
                {
                    *statement = Stmt::Expr(syn::parse_quote!({ #(#effects;)* #otherwise }), None);
                } else if let Pat::Ident(name @ syn::PatIdent { mutability: None, .. }) = pat
                    && matches!(*init.expr, Expr::MethodCall(_))
                    && self.is_none(&init.expr)
                {
                    self.locals.push(Some(name.ident.clone()));
                    *init.expr = syn::parse_quote!(None);
                    continue;
                }
            }
            self.visit_stmt_mut(statement);
        }
        self.locals.truncate(outer);
    }

    fn visit_pat_ident_mut(&mut self, pattern: &mut syn::PatIdent) {
        for local in &mut self.locals {
            local.take_if(|it| *it == pattern.ident);
        }
        visit_mut::visit_pat_ident_mut(self, pattern);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Let(it) if self.mismatch(&it.pat, &it.expr).is_some_and(|it| it.is_empty()) => {
                *expr = syn::parse_quote!(false);
            }
            Expr::Struct(it) => it.fields.iter_mut().for_each(|it| self.hand_on(&mut it.expr)),
            Expr::MethodCall(it) => {
                it.args.iter_mut().for_each(|it| self.hand_on(it));
                let value = match &*it.method.to_string() {
                    "is_some" | "is_some_and" => Some(syn::parse_quote!(false)),
                    "is_none" | "is_none_or" => Some(syn::parse_quote!(true)),
                    "map_or" => it.args.first().cloned(),
                    _ => None,
                };
                if let Some(value) = value.filter(|_| self.is_none(&it.receiver)) {
                    *expr = value;
                }
            }
            _ => {}
        }
        visit_mut::visit_expr_mut(self, expr);
    }
}
