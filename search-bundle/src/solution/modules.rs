//! Puts the text of each `mod name;` in its place.

use std::path::{Path, PathBuf};

use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr, ExprLit, ItemMod, Lit, Macro};

use super::{Reader, SourceFile, Text};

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

impl Visit<'_> for Inliner<'_> {
    fn visit_item_mod(&mut self, module: &ItemMod) {
        let name = module.ident.unraw().to_string();
        let explicit = self.take_path(module).map(|path| self.folders.pathed.join(path));
        let folder = self.folders.named.join(&name);
        let Some(semi) = &module.semi else {
            let folder = explicit.unwrap_or(folder);
            let inner = Folders { named: folder.clone(), pathed: folder };
            let outer = std::mem::replace(&mut self.folders, inner);
            visit::visit_item_mod(self, module);
            self.folders = outer;
            return;
        };

        let beside = self.folders.named.join(format!("{name}.rs"));
        let candidates =
            explicit.map_or_else(|| vec![beside.clone(), folder.join("mod.rs")], |it| vec![it]);
        let list = |word| {
            candidates.iter().map(|it| it.display().to_string()).collect::<Vec<_>>().join(word)
        };
        let cause = match candidates.iter().filter(|it| it.is_file()).collect::<Vec<_>>()[..] {
            [] => format!("module `{name}` has no file; create {}", list(" or ")),
            [path] if path.canonicalize().is_ok_and(|it| self.reader.open.contains(&it)) => {
                format!("module `{name}` contains itself, through {}", path.display())
            }
            [path] => {
                let mut folders = Folders::of_root(path);
                if *path == beside && candidates.len() > 1 {
                    folders.named = folder;
                }
                return match self.reader.file(path, &folders) {
                    Ok(body) => {
                        let here = self.file.place(semi.span);
                        let mut text = Text::at(&here, " {\n");
                        text.append(&body);
                        text.append(&Text::at(&here, "\n}"));
                        self.file.replace(semi.span.byte_range(), text);
                    }
                    Err(error) => self.file.placed_mistake(&error),
                };
            }
            _ => format!("module `{name}` has two files, {}; keep one", list(" and ")),
        };
        self.file.mistake(module.ident.span(), cause);
    }

    fn visit_macro(&mut self, call: &Macro) {
        let includes = ["include", "include_str", "include_bytes"];
        if let Some(name) = includes.iter().find(|name| call.path.is_ident(name)) {
            let cause = format!("a judge will not have the file that `{name}!` reads; paste it in");
            self.file.mistake(call.path.span(), cause);
        }
    }
}

impl Inliner<'_> {
    /// Removes a module's `#[path = "..."]`, and gives the path.
    fn take_path(&mut self, module: &ItemMod) -> Option<String> {
        let attr = module.attrs.iter().find(|attr| attr.path().is_ident("path"))?;
        self.file.remove(attr.span());
        match &attr.meta.require_name_value().ok()?.value {
            Expr::Lit(ExprLit { lit: Lit::Str(path), .. }) => Some(path.value()),
            _ => None,
        }
    }
}
