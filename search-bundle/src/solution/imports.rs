//! Points the paths that name an inlined crate at its module. That of `search-core` has no macros
//! to import.

use std::collections::HashSet;

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::{ItemExternCrate, ItemUse, UseTree, Visibility};

use super::{Reader, SourceFile, Text, conditions};
use crate::condition::arguments;
use crate::library::NAME;
use crate::tokens::{attribute, ends_with, is_punct, is_word, list, regroup, starts_with};

const COLONS: [char; 2] = [':', ':'];

pub fn rewrite(reader: &mut Reader, file: &mut SourceFile, syntax: &syn::File) {
    let mut imports = Imports { reader, file, hidden: HashSet::new(), is_public: false };
    imports.visit_file(syntax);
    let hidden = imports.hidden;
    redirect_file(reader, file, &hidden);
}

struct Imports<'a> {
    reader: &'a mut Reader,
    file: &'a mut SourceFile,
    /// The names that the file imports from std, which hide any crate of the same name.
    hidden: HashSet<String>,
    /// Whether the `use` that is being visited is a re-export.
    is_public: bool,
}

impl Visit<'_> for Imports<'_> {
    fn visit_item_extern_crate(&mut self, item: &ItemExternCrate) {
        let (scope, name) = (&mut self.reader.scope, item.ident.to_string());
        let own = scope.inside.as_ref().filter(|_| name == "self");
        let Some(module) = own.or(scope.crates.get(&name)).cloned() else { return };
        let alias = item.rename.as_ref().map(|(_, alias)| alias.to_string());
        scope.crates.extend(alias.clone().map(|alias| (alias, module.clone())));
        if module == NAME {
            scope.roots.extend(alias);
            return self.file.remove(item.span());
        }
        if item.attrs.iter().any(|attr| attr.path().is_ident("macro_use")) {
            self.reader.macro_uses.insert(module.clone());
            self.reader.used.insert(module.clone());
        }
        if scope.inside.is_none() {
            return self.file.remove(item.span());
        }
        // A library may export the crate, or name it as `crate::name`.
        let attrs = conditions::attributes(&conditions::of(&item.attrs));
        let (visibility, name) = (item.vis.to_token_stream(), alias.unwrap_or(name));
        let text = format!("{attrs}{visibility} use crate::{module} as {name};");
        self.file.replace(item.span().byte_range(), Text::at(&self.file.place(item.span()), &text));
        self.reader.used.insert(module);
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        self.is_public = !matches!(item.vis, Visibility::Inherited);
        if !self.keeps(&item.tree, None) {
            self.file.remove(item.span());
        }
    }
}

impl Imports<'_> {
    /// Whether anything is left of a `use` tree. `path` is the first and last name before it.
    fn keeps(&mut self, tree: &UseTree, path: Option<(&Ident, &Ident)>) -> bool {
        let (name, alias) = match tree {
            UseTree::Path(it) => {
                return self.keeps(&it.tree, Some((path.map_or(&it.ident, |it| it.0), &it.ident)));
            }
            UseTree::Group(group) => {
                let mut kept = false;
                for pair in group.items.pairs() {
                    if self.keeps(pair.value(), path) {
                        kept = true;
                    } else {
                        self.file.remove(pair.span());
                    }
                }
                return kept;
            }
            UseTree::Glob(_) => return true,
            UseTree::Name(it) => (&it.ident, None),
            UseTree::Rename(it) => (&it.ident, Some(it.rename.to_string())),
        };
        let (root, parent) = path.unwrap_or((name, name));
        let name = if name == "self" { parent } else { name }.to_string();
        let module = self.reader.scope.crates.get(&name).cloned();
        if let Some(module) = module.filter(|_| *root == name && root == parent) {
            let is_crate =
                path.is_none() || matches!(tree, UseTree::Name(it) if it.ident == "self");
            if self.reader.scope.roots.contains(&name) {
                self.reader.scope.roots.extend(alias.clone());
            } else if alias.is_none() && !is_crate {
                // A function or a macro may have its crate's name.
                return true;
            } else if alias.is_none() && self.is_public && module != name {
                let target =
                    if path.is_none() { format!("crate::{module}") } else { "self".into() };
                let text = Text::at(&self.file.place(tree.span()), &format!("{target} as {name}"));
                self.file.replace(tree.span().byte_range(), text);
                self.reader.used.insert(module);
                return true;
            }
            // Under its own name a crate could clash with the inlined module.
            return alias.is_some();
        }
        // A function or a macro hides no crate, and only a module of std is known to be neither.
        if root == "std" || root == "core" {
            self.hidden.insert(alias.clone().unwrap_or(name.clone()));
        }
        if !self.reader.scope.roots.contains(&root.to_string()) {
            return true;
        }
        match &*name {
            "moves" => self.reader.moves.extend(alias),
            "step" => {}
            "SearchSpace" => {
                self.reader.derives.extend(alias);
                return true;
            }
            _ => return true,
        }
        false
    }
}

/// If `tokens` start with a name that could begin a path: how many do so, with any `::` before the
/// name, and the name.
fn first_name(before: &[TokenTree], tokens: &[TokenTree]) -> Option<(usize, String)> {
    let length = if starts_with(tokens, COLONS) { 3 } else { 1 };
    let TokenTree::Ident(name) = tokens.get(length - 1)? else { return None };
    let continues = if length == 3 {
        // A keyword does not parse as an identifier, and of the keywords only these begin a path.
        let is_lifetime = matches!(before, [.., tick, _] if is_punct(Some(tick), '\''));
        !is_lifetime
            && before.last().is_some_and(|last| {
                syn::parse2::<Ident>(last.to_token_stream()).is_ok()
                    || ["crate", "self", "super", "Self"].contains(&&*last.to_string())
            })
    } else {
        // A method or a macro's variable may have a crate's name.
        ends_with(before, COLONS)
            || (is_punct(before.last(), '.') && !ends_with(before, ['.', '.']))
            || (is_punct(before.last(), '$') && name != "crate")
    };
    (!continues).then(|| (length, name.to_string()))
}

/// The same for the name of an inlined crate, with the crate's module.
fn crate_path(
    reader: &Reader,
    before: &[TokenTree],
    tokens: &[TokenTree],
) -> Option<(usize, String)> {
    let (length, name) = first_name(before, tokens)?;
    let module = match &reader.scope.inside {
        Some(library) if name == "crate" => library,
        _ => reader.scope.crates.get(&name)?,
    };
    // A variable that is cast may have a package's name too.
    let after = &tokens[length..];
    let is_renamed =
        is_word(after.first(), "as") && (module == NAME || is_word(before.last(), "use"));
    // A function with a turbofish may have one as well.
    let is_path = starts_with(after, COLONS) && !is_punct(after.get(2), '<');
    (is_path || is_renamed).then(|| (length, module.clone()))
}

/// Redirects each path, unless it starts with a name that is `hidden`.
pub fn redirect_file(reader: &mut Reader, file: &mut SourceFile, hidden: &HashSet<String>) {
    let (tokens, conditions) = (file.tokens.clone(), reader.conditions.clone());
    Paths { reader, file, hidden, modules: Vec::new() }.redirect(tokens, false, &conditions);
}

struct Paths<'a> {
    reader: &'a mut Reader,
    file: &'a mut SourceFile,
    hidden: &'a HashSet<String>,
    /// The modules in scope, which hide crates too.
    modules: Vec<String>,
}

impl Paths<'_> {
    /// `continues` is whether the tokens are the braces of `path::{...}`.
    fn redirect(&mut self, tokens: TokenStream, continues: bool, around: &[TokenStream]) {
        let (tokens, mut conditions) = (list(tokens), around.to_vec());
        let outer = self.modules.len();
        let modules = tokens.windows(2).filter(|it| is_word(it.first(), "mod"));
        self.modules.extend(modules.map(|it| it[1].to_string()));
        for (at, token) in tokens.iter().enumerate() {
            let (before, rest) = tokens.split_at(at);
            if let Some((attr, _)) = attribute(rest).filter(|_| is_punct(Some(token), '#'))
                && let [name, TokenTree::Group(condition)] = &list(attr.stream())[..]
                && is_word(Some(name), "cfg")
            {
                conditions.push(condition.stream());
            }
            if let TokenTree::Group(group) = token {
                let mut inner = conditions.clone();
                if is_word(before.last(), "cfg_attr") {
                    let condition = arguments(group.stream()).into_iter().next();
                    inner.extend(condition.map(TokenStream::from_iter));
                }
                let is_module = is_word(before.iter().nth_back(1), "mod");
                let modules = is_module.then(|| std::mem::take(&mut self.modules));
                self.redirect(group.stream(), ends_with(before, COLONS), &inner);
                self.modules.extend(modules.into_iter().flatten());
            } else if !continues && !self.is_hidden(&token.to_string()) {
                self.redirect_path(before, rest, &conditions);
                // Code under a `cfg` may be meant for the author's machine alone.
                if conditions.is_empty() {
                    self.refuse(before, rest);
                }
            }
            // What a `cfg` covers may go on after these, but it never ends sooner.
            let is_block =
                matches!(token, TokenTree::Group(it) if it.delimiter() == Delimiter::Brace);
            if is_block || is_punct(Some(token), ';') || is_punct(Some(token), ',') {
                conditions.truncate(around.len());
            }
        }
        self.modules.truncate(outer);
    }

    fn is_hidden(&self, name: &String) -> bool {
        (self.hidden.contains(name) || self.modules.contains(name))
            && !self.reader.scope.roots.contains(name)
    }

    fn redirect_path(&mut self, before: &[TokenTree], tokens: &[TokenTree], cfgs: &[TokenStream]) {
        let Some((length, module)) = crate_path(self.reader, before, tokens) else { return };
        let (first, last) = (tokens[0].span(), tokens[length - 1].span());
        // `use::name` has no space before its colons.
        let text = format!("{}crate::{module}", if length == 1 { "" } else { " " });
        let text = Text::at(&self.file.place(first), &text);
        self.file.replace(first.byte_range().start..last.byte_range().end, text);
        // A library for debugging would only take up room.
        if module == NAME || conditions::hold_at_judge(cfgs) != Some(false) {
            self.reader.used.insert(module);
        }
    }

    fn refuse(&mut self, before: &[TokenTree], tokens: &[TokenTree]) {
        let Some((length, name)) = first_name(before, tokens) else { return };
        let is_import = is_word(before.last(), "crate") || is_word(before.last(), "use");
        if let Some(why) = self.reader.scope.refused.get(&name)
            && (is_import || starts_with(&tokens[length..], COLONS))
        {
            let cause = format!("the path dependency `{name}` cannot be inlined, because {why}");
            self.file.mistake(tokens[0].span(), cause);
        }
    }
}

/// The same for generated code.
pub fn redirect(reader: &Reader, tokens: TokenStream) -> TokenStream {
    let tokens = list(tokens);
    let (mut redirected, mut at) = (Vec::new(), 0);
    while let Some(token) = tokens.get(at) {
        if let Some((length, module)) = crate_path(reader, &tokens[..at], &tokens[at..]) {
            let module = format_ident!("{module}");
            redirected.extend(quote!(crate::#module));
            at += length;
            continue;
        }
        redirected.push(match token {
            TokenTree::Group(group) => regroup(group, redirect(reader, group.stream())),
            other => other.clone(),
        });
        at += 1;
    }
    redirected.into_iter().collect()
}
