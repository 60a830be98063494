//! Puts the text of each `mod name;` in its place.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use proc_macro2::{Literal, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{ItemMacro, ItemMod, LitStr};

use super::{Reader, SourceFile, Text, conditions, libraries};
use crate::condition::arguments;
use crate::minify::minify;
use crate::tokens::list;

/// Where the files of a module's children are looked for.
#[derive(Clone)]
pub struct Folders {
    /// For a child found by its name.
    named: PathBuf,
    /// For a child with `#[path]`.
    pathed: PathBuf,
}

impl Folders {
    /// Of a crate's root, a `mod.rs`, or a file named by `#[path]`.
    pub fn of_root(file: &Path) -> Self {
        let folder = file.parent().unwrap_or(file);
        Self { named: folder.into(), pathed: folder.into() }
    }
}

pub fn inline(reader: &mut Reader, file: &mut SourceFile, syntax: &syn::File, folders: &Folders) {
    Inliner { reader, file, folders: folders.clone() }.visit_file(syntax);
}

struct Inliner<'a> {
    reader: &'a mut Reader,
    file: &'a mut SourceFile,
    folders: Folders,
}

/// An attribute, taken out of any `cfg_attr`s around it.
struct Plain {
    conditions: Vec<TokenStream>,
    tokens: Vec<TokenTree>,
}

impl Plain {
    fn all(tokens: Vec<TokenTree>, conditions: &[TokenStream]) -> Vec<Self> {
        if let [TokenTree::Ident(name), TokenTree::Group(inside)] = &tokens[..]
            && name == "cfg_attr"
            && let [condition, attributes @ ..] = &arguments(inside.stream())[..]
        {
            let conditions = [conditions, &[quote!(#(#condition)*)]].concat();
            return attributes.iter().flat_map(|it| Self::all(it.clone(), &conditions)).collect();
        }
        vec![Self { conditions: conditions.into(), tokens }]
    }

    fn path(&self) -> Option<String> {
        let [TokenTree::Ident(name), _, value] = &self.tokens[..] else { return None };
        let value: LitStr = syn::parse2(value.to_token_stream()).ok()?;
        (name == "path").then(|| value.value())
    }
}

impl Visit<'_> for Inliner<'_> {
    fn visit_item_mod(&mut self, module: &ItemMod) {
        let (depth, exports) = (self.reader.conditions.len(), self.reader.scope.exports.len());
        self.reader.conditions.extend(conditions::of(&module.attrs));
        let (paths, attrs) = split_attributes(module);
        if module.content.is_none() {
            let mut text = Text::default();
            for (conditions, path) in choices(&paths) {
                text.append(&self.outlined(module, &attrs, &conditions, path));
            }
            self.file.replace(module.span().byte_range(), text);
        } else {
            self.visit_inline(module, &paths);
            if self.reader.scope.exports.len() > exports {
                self.file.insert(module.span().byte_range().start, module.span(), "#[macro_use] ");
            }
        }
        self.reader.conditions.truncate(depth);
    }

    fn visit_item_macro(&mut self, item: &ItemMacro) {
        libraries::note_export(self.reader, self.file, item);
    }
}

/// A module's `path` attributes, and the text of its others.
fn split_attributes(module: &ItemMod) -> (Vec<Plain>, String) {
    let (mut paths, mut text) = (Vec::new(), String::new());
    for attr in &module.attrs {
        let plain = Plain::all(list(attr.meta.to_token_stream()), &[]);
        let (found, others): (Vec<_>, Vec<_>) =
            plain.into_iter().partition(|it| it.path().is_some());
        if found.is_empty() {
            text += &(attr.span().source_text().unwrap_or_default() + "\n");
            continue;
        }
        for Plain { conditions, tokens } in others {
            text += &minify(quote!(#[cfg_attr(all(#(#conditions),*), #(#tokens)*)]));
        }
        paths.extend(found);
    }
    (paths, text)
}

/// Each path that a module can have, with the conditions under which it does. The first that
/// applies wins, and if none does the module is found by its name.
fn choices(paths: &[Plain]) -> Vec<(Vec<TokenStream>, Option<String>)> {
    let (mut choices, mut none_before) = (Vec::new(), Vec::new());
    for attr @ Plain { conditions, .. } in paths {
        choices.push(([&none_before[..], conditions].concat(), attr.path()));
        if conditions.is_empty() {
            return choices;
        }
        none_before.push(quote!(not(all(#(#conditions),*))));
    }
    choices.push((none_before, None));
    choices
}

impl Inliner<'_> {
    fn visit_inline(&mut self, module: &ItemMod, paths: &[Plain]) {
        let folder = match &choices(paths)[..] {
            [(_, None)] => self.folders.named.join(module.ident.unraw().to_string()),
            [(_, Some(path))] => self.folders.pathed.join(path),
            _ => {
                let cause = "a conditional `path` on a module with a body cannot be followed; \
                             put it on the `mod`s inside";
                return self.file.mistake(module.ident.span(), cause);
            }
        };
        let inner = Folders { named: folder.clone(), pathed: folder };
        let outer = std::mem::replace(&mut self.folders, inner);
        visit::visit_item_mod(self, module);
        self.folders = outer;
    }

    /// A `mod name;` with one of its files as its body, under these further conditions.
    fn outlined(
        &mut self,
        module: &ItemMod,
        attrs: &str,
        further: &[TokenStream],
        path: Option<String>,
    ) -> Text {
        let (depth, exports) = (self.reader.conditions.len(), self.reader.scope.exports.len());
        self.reader.conditions.extend_from_slice(further);
        let body = self.body(module, path);
        let is_compiled = conditions::hold_at_judge(&self.reader.conditions);
        self.reader.conditions.truncate(depth);

        let here = self.file.place(module.ident.span());
        let mut text = Text::at(&here, &conditions::attributes(further));
        match (body, is_compiled) {
            (Ok(body), _) => {
                let lift =
                    if self.reader.scope.exports.len() > exports { "#[macro_use] " } else { "" };
                let (visibility, name) = (&module.vis, &module.ident);
                let head = quote!(#visibility mod #name);
                text.append(&body.between(&here, &format!("{attrs}{lift}{head} {{\n"), "\n}\n"));
            }
            (Err(_), Some(false)) => return Text::default(),
            (Err(error), Some(true)) => self.file.placed_mistake(&error),
            // Only the judge's compiler knows whether the module is wanted.
            (Err(error), None) => {
                let own = conditions::attributes(&conditions::of(&module.attrs));
                let cause = format!("{error:#}");
                let cause = Literal::string(cause.trim_start_matches(&format!("{here}: ")));
                text.append(&Text::at(&here, &format!("{own}::core::compile_error!({cause});\n")));
            }
        }
        text
    }

    fn body(&mut self, module: &ItemMod, path: Option<String>) -> Result<Text> {
        let (name, here) = (module.ident.unraw().to_string(), self.file.place(module.ident.span()));
        let folder = self.folders.named.join(&name);
        let candidates = match path {
            Some(path) => vec![self.folders.pathed.join(path)],
            None => vec![self.folders.named.join(format!("{name}.rs")), folder.join("mod.rs")],
        };
        let list = |word| {
            candidates.iter().map(|it| it.display().to_string()).collect::<Vec<_>>().join(word)
        };
        match candidates.iter().filter(|it| it.is_file()).collect::<Vec<_>>()[..] {
            [] => bail!("{here}: module `{name}` has no file; create {}", list(" or ")),
            [path] if self.reader.is_reading(path) => {
                bail!("{here}: module `{name}` contains itself, through {}", path.display())
            }
            [path] => {
                let mut folders = Folders::of_root(path);
                if candidates.len() > 1 {
                    folders.named = folder;
                }
                self.reader.module(path, &folders)?.finish()
            }
            _ => bail!("{here}: module `{name}` has two files, {}; keep one", list(" and ")),
        }
    }
}
