//! Rewrites code to say the same in fewer bytes.

use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Item, Pat, Stmt, Token};

use super::syntax::{diverges, is_pure, last, visit_arguments};
use crate::tokens::{list, words};

/// `is_checked` says that the compiler has already seen the constant assertions hold.
pub fn tidy(item: &mut Item, is_checked: bool) {
    let is_constant = match item {
        Item::Fn(it) => it.sig.constness.is_some(),
        _ => true,
    };
    Tidier { is_constant, is_checked }.visit_item_mut(item);
}

struct Tidier {
    is_constant: bool,
    is_checked: bool,
}

/// The statements of an expression that is a block and nothing more.
fn statements(expr: &mut Expr) -> Option<&mut Vec<Stmt>> {
    match expr {
        Expr::Block(it) if it.attrs.is_empty() && it.label.is_none() => Some(&mut it.block.stmts),
        _ => None,
    }
}

fn is_assertion(statement: &Stmt) -> bool {
    match statement {
        Stmt::Macro(syn::StmtMacro { mac, .. })
        | Stmt::Expr(Expr::Macro(syn::ExprMacro { mac, .. }), _) => last(&mac.path) == "assert",
        _ => false,
    }
}

fn trim<T>(list: &mut Punctuated<T, Token![,]>) {
    list.pop_punct();
}

/// Drops the variables of a `let` that nothing after it names, unless their values have an effect.
/// Says whether any of it is left.
fn keeps_variables(local: &mut syn::Local, later: &[Stmt]) -> bool {
    let Some(init) = local.init.as_mut().filter(|it| it.diverge.is_none()) else { return true };
    let is_needed = |pattern: &Pat, value: &Expr| {
        let Pat::Ident(name) = pattern else { return true };
        let name = name.ident.to_string();
        !is_pure(value) || name.starts_with('_') || later.iter().any(|it| names(it, &name))
    };
    let (Pat::Tuple(patterns), Expr::Tuple(values)) = (&mut local.pat, &mut *init.expr) else {
        return is_needed(&local.pat, &init.expr);
    };
    if patterns.elems.len() == values.elems.len() {
        let pairs =
            std::mem::take(&mut patterns.elems).into_iter().zip(std::mem::take(&mut values.elems));
        (patterns.elems, values.elems) = pairs.filter(|it| is_needed(&it.0, &it.1)).unzip();
    }
    if patterns.elems.len() == 1 && values.elems.len() == 1 {
        (local.pat, *init.expr) = (patterns.elems[0].clone(), values.elems[0].clone());
        return true;
    }
    !patterns.elems.is_empty()
}

/// Whether code may name a variable.
fn names(code: &impl ToTokens, name: &str) -> bool {
    let words = words(code.to_token_stream());
    (0..words.len()).any(|at| {
        let is_member = matches!(&words[..at], [.., before, dot] if dot == "." && before != "." && !before.ends_with('.'));
        (words[at] == name && !is_member) || (words[at].ends_with('"') && words[at].contains(name))
    })
}

impl VisitMut for Tidier {
    fn visit_block_mut(&mut self, block: &mut Block) {
        visit_mut::visit_block_mut(self, block);
        let old = std::mem::take(&mut block.stmts);
        let count = old.len();
        for (at, mut statement) in old.into_iter().enumerate() {
            let is_last = at + 1 == count;
            if let Stmt::Expr(expr, semicolon) = &mut statement {
                if let Expr::Const(it) = expr
                    && self.is_checked
                    && it.block.stmts.iter().all(is_assertion)
                {
                    continue;
                }
                // The braces of an inner block matter only for its variables and its value.
                let is_tail = is_last && semicolon.is_none();
                let is_plain = |it: &Stmt| matches!(it, Stmt::Expr(..) | Stmt::Macro(_));
                if let Some(inner) =
                    statements(expr).filter(|it| is_tail || it.iter().all(is_plain))
                {
                    if let (false, Some(Stmt::Expr(_, end))) = (is_tail, inner.last_mut()) {
                        end.get_or_insert_default();
                    }
                    block.stmts.append(inner);
                    continue;
                }
            }
            block.stmts.push(statement);
        }
        for at in (0..block.stmts.len()).rev() {
            if let [Stmt::Local(local), later @ ..] = &mut block.stmts[at..]
                && !keeps_variables(local, later)
            {
                block.stmts.remove(at);
            }
        }
        if block.stmts.last().is_some_and(diverges)
            && let Some(Stmt::Expr(_, semicolon)) = block.stmts.last_mut()
        {
            *semicolon = None;
        }
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        match expr {
            Expr::Call(it) => trim(&mut it.args),
            Expr::MethodCall(it) => trim(&mut it.args),
            Expr::Tuple(it) => trim(&mut it.elems),
            Expr::If(it) => {
                it.else_branch.take_if(|it| statements(&mut it.1).is_some_and(|it| it.is_empty()));
            }
            // Braces make a copy of a place, which a path or a field may be.
            _ => {
                if let Some([Stmt::Expr(inner, None)]) = statements(expr).map(|it| &mut it[..])
                    && !matches!(
                        inner,
                        Expr::Path(_) | Expr::Field(_) | Expr::Index(_) | Expr::Unary(_)
                    )
                {
                    *expr = inner.clone();
                }
            }
        }
    }

    fn visit_expr_closure_mut(&mut self, closure: &mut syn::ExprClosure) {
        visit_mut::visit_expr_closure_mut(self, closure);
        trim(&mut closure.inputs);
    }

    fn visit_arm_mut(&mut self, arm: &mut syn::Arm) {
        visit_mut::visit_arm_mut(self, arm);
        // The printer adds those that are needed.
        arm.comma = None;
    }

    fn visit_item_fn_mut(&mut self, function: &mut syn::ItemFn) {
        visit_mut::visit_item_fn_mut(self, function);
        if let Some(Stmt::Expr(tail @ Expr::Return(_), None)) = function.block.stmts.last_mut()
            && let Expr::Return(syn::ExprReturn { expr: Some(value), .. }) = tail.clone()
        {
            *tail = *value;
        }
        // The compiler inlines a small function without calls unasked.
        let is_leaf = |it: &Stmt| matches!(it, Stmt::Expr(it, _) if is_pure(it) || words(it.to_token_stream()) == ["Ok"]);
        if function.block.stmts.iter().all(is_leaf) {
            function.attrs.retain(|it| !it.path().is_ident("inline"));
        }
        for input in &mut function.sig.inputs {
            if let syn::FnArg::Typed(input) = input
                && let Pat::Ident(name) = &*input.pat
                && !names(&function.block, &name.ident.to_string())
            {
                *input.pat = syn::parse_quote!(_);
            }
        }
    }

    fn visit_signature_mut(&mut self, signature: &mut syn::Signature) {
        visit_mut::visit_signature_mut(self, signature);
        trim(&mut signature.inputs);
    }

    fn visit_generics_mut(&mut self, generics: &mut syn::Generics) {
        visit_mut::visit_generics_mut(self, generics);
        trim(&mut generics.params);
        generics.where_clause.iter_mut().for_each(|it| trim(&mut it.predicates));
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        visit_arguments(self, call);
        // These messages are for a reader of the source, or for a declaration that does not compile.
        match &*last(&call.path) {
            "unreachable" => call.tokens = proc_macro2::TokenStream::new(),
            "assert" if self.is_constant => {
                if let [test @ .., comma, proc_macro2::TokenTree::Literal(_)] =
                    &list(call.tokens.clone())[..]
                    && comma.to_string() == ","
                {
                    call.tokens = test.iter().cloned().collect();
                }
            }
            _ => {}
        }
    }
}
