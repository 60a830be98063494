//! Moves all the library's items into one module, where each name has one meaning. That saves the
//! imports and the visibilities, and lets the later passes go by names alone.

use std::collections::{BTreeMap, HashMap, HashSet};

use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Item, Pat, Path, PathSegment, Stmt, Visibility};

use super::scopes::{ModuleId, ROOT, Scopes, Target};
use super::syntax::{ident, is_capitalised, label, last, visit_arguments};
use crate::tokens::{PRELUDE, words};

/// Stands on a static in place of the `thread_local!` around it.
pub const THREAD_LOCAL: &str = "thread_local";

pub struct Flat {
    /// Each item, with the module that it came from.
    pub items: Vec<(ModuleId, Item)>,
    /// What the library imports from std, by name.
    pub imports: BTreeMap<String, Foreign>,
    pub exports: Vec<Export>,
}

#[derive(Clone)]
pub struct Foreign {
    pub path: Vec<String>,
    /// The modules that imported it.
    pub modules: Vec<ModuleId>,
}

/// A name by which a solution can reach an item.
pub struct Export {
    /// Empty for the root.
    pub module: String,
    pub name: String,
    /// The item's name in the one module.
    pub item: String,
}

pub fn flatten(items: Vec<Item>) -> Flat {
    let (mut scopes, mut placed) = (Scopes::default(), Vec::new());
    scopes.add_module(ROOT, String::new(), true);
    gather(&mut scopes, ROOT, items, &mut placed);
    let exported = exported(&scopes);

    // Of two things with one name, the one that users see keeps it.
    let mut names = vec![String::new(); scopes.definitions.len()];
    let mut taken: HashSet<_> = PRELUDE.split(' ').map(String::from).collect();
    for id in exported.iter().map(|it| it.2).chain(0..names.len()) {
        let (definition, name) = (&scopes.definitions[id], &mut names[id]);
        if name.is_empty() {
            name.clone_from(&definition.name);
            let mut module = definition.module;
            while !taken.insert(name.clone()) {
                // A module that is named after the item tells nothing about it.
                let plain = |name: &str| name.replace('_', "").to_lowercase();
                if plain(&scopes.modules[module].name) != plain(name) {
                    *name = prefixed(&scopes.modules[module].name, name);
                }
                module = scopes.modules[module].parent;
            }
        }
    }
    let mut imports = BTreeMap::new();
    for (module, scope) in scopes.modules.iter().enumerate() {
        for import in &scope.imports {
            if let Some(Target::Foreign(path)) = scopes.resolve(module, &import.path, false)
                && let Some(name) = path.last().filter(|it| !taken.contains(*it)).cloned()
            {
                let foreign = imports.entry(name).or_insert(Foreign { path, modules: Vec::new() });
                foreign.modules.push(module);
            }
        }
    }

    let mut meanings = HashMap::new();
    let mut items = Vec::new();
    for (module, definition, mut item) in placed {
        let (scopes, names, imports, meanings) = (&scopes, &names, &imports, &mut meanings);
        Paths { scopes, names, imports, meanings, module, locals: Vec::new() }
            .visit_item_mut(&mut item);
        if let (Some(id), Some((name, _))) = (definition, label(&mut item)) {
            *name = ident(&names[id]);
        }
        items.push((module, item));
    }
    let export = |(module, name, id): (ModuleId, String, usize)| Export {
        module: scopes.modules[module].name.clone(),
        name,
        item: names[id].clone(),
    };
    Flat { items, imports, exports: exported.into_iter().map(export).collect() }
}

type Placed = (ModuleId, Option<usize>, Item);

fn gather(scopes: &mut Scopes, module: ModuleId, items: Vec<Item>, placed: &mut Vec<Placed>) {
    for item in items {
        match item {
            Item::Mod(it) => {
                let is_public = matches!(it.vis, Visibility::Public(_));
                let is_public = is_public && scopes.modules[module].is_public;
                let inner = scopes.add_module(module, it.ident.to_string(), is_public);
                gather(scopes, inner, it.content.map(|it| it.1).unwrap_or_default(), placed);
            }
            Item::Use(it) => {
                scopes.import(module, &it.tree, &[], matches!(it.vis, Visibility::Public(_)));
            }
            Item::Macro(it) if last(&it.mac.path) == THREAD_LOCAL => {
                let (tokens, mark) = (it.mac.tokens, ident(THREAD_LOCAL));
                let end = words(tokens.clone()).last().is_some_and(|it| it != ";");
                let end = end.then(syn::token::Semi::default);
                let mut statics: syn::File = syn::parse_quote!(#tokens #end);
                for item in &mut statics.items {
                    if let Item::Static(it) = item {
                        it.attrs = vec![syn::parse_quote!(#[#mark])];
                    }
                }
                gather(scopes, module, statics.items, placed);
            }
            mut item => {
                InnerImports { scopes, module }.visit_item_mut(&mut item);
                placed.push((module, scopes.define(module, &mut item), item));
            }
        }
    }
}

/// Moves each `use` in a block up to its module.
struct InnerImports<'a> {
    scopes: &'a mut Scopes,
    module: ModuleId,
}

impl VisitMut for InnerImports<'_> {
    fn visit_block_mut(&mut self, block: &mut Block) {
        block.stmts.retain(|statement| {
            let Stmt::Item(Item::Use(import)) = statement else { return true };
            self.scopes.import(self.module, &import.tree, &[], false);
            false
        });
        visit_mut::visit_block_mut(self, block);
    }
}

/// Each public module with each of its public names, and the definition that this means.
fn exported(scopes: &Scopes) -> Vec<(ModuleId, String, usize)> {
    let mut exported = Vec::new();
    for (module, scope) in scopes.modules.iter().enumerate().filter(|it| it.1.is_public) {
        let own = scopes.definitions.iter().filter(|it| it.module == module && it.is_public);
        let imported = scope.imports.iter().filter(|it| it.is_public).map(|it| &it.name);
        for name in own.map(|it| &it.name).chain(imported) {
            let mut meanings =
                [true, false].into_iter().filter_map(|it| scopes.lookup(module, name, it));
            if let Some(Target::Item(id, None)) = meanings.next() {
                exported.push((module, name.clone(), id));
            }
        }
    }
    exported
}

/// A name with that of its module before it, in the same case.
fn prefixed(module: &str, name: &str) -> String {
    let module = if module.is_empty() { "own" } else { module };
    if !is_capitalised(name) {
        format!("{module}_{name}")
    } else if name.contains(char::is_lowercase) {
        let capitalise = |word: &str| word[..1].to_uppercase() + &word[1..];
        module.split('_').filter(|it| !it.is_empty()).map(capitalise).collect::<String>() + name
    } else {
        format!("{}_{name}", module.to_uppercase())
    }
}

/// Rewrites each path to what it is in the one module.
struct Paths<'a> {
    scopes: &'a Scopes,
    names: &'a [String],
    imports: &'a BTreeMap<String, Foreign>,
    meanings: &'a mut HashMap<(ModuleId, String, bool), Option<Target>>,
    module: ModuleId,
    /// The variables and generic parameters that hide items here.
    locals: Vec<String>,
}

impl Paths<'_> {
    fn lookup(&mut self, module: ModuleId, name: String, is_value: bool) -> Option<Target> {
        let meaning = self.meanings.entry((module, name, is_value));
        meaning.or_insert_with_key(|key| self.scopes.lookup(module, &key.1, is_value)).clone()
    }

    /// The new start of a path, and how many segments it replaces.
    fn start(&mut self, path: &[String], is_value: bool) -> Option<(Vec<String>, usize)> {
        if self.locals.contains(&path[0]) && (path.len() == 1 || is_capitalised(&path[0])) {
            return None;
        }
        let (mut target, mut length) = (Target::Module(self.module), 0);
        while let Target::Module(module) = target {
            let name = path.get(length)?.clone();
            length += 1;
            target = self.lookup(module, name, is_value && length == path.len())?;
        }
        let start = match target {
            Target::Item(id, variant) => {
                let name = &self.names[id];
                let module = self.locals.contains(name).then(|| "self".into());
                module.into_iter().chain([name.clone()]).chain(variant).collect()
            }
            Target::Foreign(path) => {
                let name = &path[path.len() - 1];
                let is_imported = self.imports.get(name).is_some_and(|it| it.path == path);
                if is_imported && !self.locals.contains(name) { vec![name.clone()] } else { path }
            }
            Target::Module(_) => return None,
        };
        Some((start, length))
    }

    fn rewrite(&mut self, qself: Option<&mut syn::QSelf>, path: &mut Path, is_value: bool) {
        path.segments.iter_mut().for_each(|it| self.visit_path_arguments_mut(&mut it.arguments));
        let old: Vec<_> = path.segments.iter().map(|it| it.ident.to_string()).collect();
        let position = qself.map(|it| {
            self.visit_type_mut(&mut it.ty);
            &mut it.position
        });
        if position.as_deref() == Some(&0) {
            return;
        }
        let Some((start, length)) = self.start(&old, is_value) else { return };
        let mut rest = std::mem::take(&mut path.segments).into_iter().skip(length - 1);
        path.segments.extend(start.iter().map(|name| PathSegment::from(ident(name))));
        if let (Some(new), Some(old)) = (path.segments.last_mut(), rest.next()) {
            new.arguments = old.arguments;
        }
        path.segments.extend(rest);
        if let Some(it) = position {
            *it = *it + start.len() - length;
        }
    }

    fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        let outer = self.locals.len();
        visit(self);
        self.locals.truncate(outer);
    }
}

/// Writes a visitor's methods for the nodes whose names end with them.
macro_rules! scopes {
    ($($method:ident($node:ident))*) => {$(
        fn $method(&mut self, node: &mut syn::$node) {
            self.scoped(|paths| visit_mut::$method(paths, node));
        }
    )*};
}

impl VisitMut for Paths<'_> {
    scopes! {
        visit_block_mut(Block) visit_arm_mut(Arm) visit_expr_closure_mut(ExprClosure)
        visit_expr_if_mut(ExprIf) visit_expr_while_mut(ExprWhile)
        visit_impl_item_mut(ImplItem) visit_trait_item_mut(TraitItem)
    }

    fn visit_attribute_mut(&mut self, _: &mut syn::Attribute) {}

    fn visit_visibility_mut(&mut self, _: &mut Visibility) {}

    fn visit_generics_mut(&mut self, generics: &mut syn::Generics) {
        self.locals.extend(generics.type_params().map(|it| it.ident.to_string()));
        self.locals.extend(generics.const_params().map(|it| it.ident.to_string()));
        visit_mut::visit_generics_mut(self, generics);
    }

    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        local.init.iter_mut().for_each(|it| self.visit_local_init_mut(it));
        self.visit_pat_mut(&mut local.pat);
    }

    fn visit_expr_let_mut(&mut self, test: &mut syn::ExprLet) {
        self.visit_expr_mut(&mut test.expr);
        self.visit_pat_mut(&mut test.pat);
    }

    fn visit_expr_for_loop_mut(&mut self, each: &mut syn::ExprForLoop) {
        self.visit_expr_mut(&mut each.expr);
        self.scoped(|paths| {
            paths.visit_pat_mut(&mut each.pat);
            paths.visit_block_mut(&mut each.body);
        });
    }

    fn visit_pat_mut(&mut self, pattern: &mut Pat) {
        if let Pat::Ident(syn::PatIdent { ident, .. }) = pattern {
            if is_capitalised(&ident.to_string()) && !self.locals.contains(&ident.to_string()) {
                let path = ident.clone().into();
                *pattern = Pat::Path(syn::ExprPath { attrs: Vec::new(), qself: None, path });
            } else {
                self.locals.push(ident.to_string());
            }
        }
        visit_mut::visit_pat_mut(self, pattern);
    }

    fn visit_field_value_mut(&mut self, field: &mut syn::FieldValue) {
        self.visit_expr_mut(&mut field.expr);
        let is_short = matches!((&field.member, &field.expr),
            (syn::Member::Named(name), Expr::Path(it)) if it.path.is_ident(name));
        field.colon_token = (!is_short).then(Default::default);
    }

    fn visit_expr_path_mut(&mut self, it: &mut syn::ExprPath) {
        self.rewrite(it.qself.as_mut(), &mut it.path, true);
    }

    fn visit_type_path_mut(&mut self, it: &mut syn::TypePath) {
        self.rewrite(it.qself.as_mut(), &mut it.path, false);
    }

    fn visit_path_mut(&mut self, path: &mut Path) {
        self.rewrite(None, path, false);
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        self.scoped(|paths| visit_arguments(paths, call));
    }

    /// A format string may name a constant.
    fn visit_lit_str_mut(&mut self, text: &mut syn::LitStr) {
        let value = text.value();
        let names = value.split('{').skip(1).filter_map(|rest| rest.split([':', '}']).next());
        for name in names.filter(|it| is_capitalised(it)) {
            if let Some((new, _)) = self.start(&[name.into()], true) {
                let new =
                    text.value().replace(&format!("{{{name}"), &format!("{{{}", new.concat()));
                *text = syn::LitStr::new(&new, text.span());
            }
        }
    }
}
