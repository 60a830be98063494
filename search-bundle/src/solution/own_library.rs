//! Makes the package's own library target a module of the solution.

use std::path::Path;

use anyhow::Result;
use quote::ToTokens;
use syn::ItemMacro;
use syn::spanned::Spanned;

use super::modules::Folders;
use super::text::place;
use super::{Reader, SourceFile, conditions};

/// Puts the library before the solution's items, where their macros cannot affect it.
pub fn inline(
    reader: &mut Reader,
    solution: &mut SourceFile,
    name: &str,
    root: &Path,
) -> Result<()> {
    reader.crates.retain(|_, module| module != name);
    reader.inside = Some(name.into());
    let items = reader.module(root, &Folders::of_root(root))?.finish()?;

    let lift = if reader.imports_all_macros { "#[macro_use]\n" } else { "" };
    let head = format!("\n#[allow(dead_code, unused)]\n{lift}pub mod {name} {{\n");
    // In a module of their own, the macros' names cannot mean other items too.
    let tail = match &*reader.exports.concat() {
        "" => "\n}\n".into(),
        uses => format!("\nmod __macros {{\n{uses}}}\npub(crate) use self::__macros::*;\n}}\n"),
    };
    let inner_attrs = solution.syntax()?.attrs;
    let start = inner_attrs.last().map_or(0, |attr| attr.span().byte_range().end);
    let module = items.between(&place(root, 1), &head, &tail);
    solution.replace(start..start, module);
    Ok(())
}

/// `#[macro_export]` would put a macro at the bundle's root, not at the library's. So it goes, the
/// modules around the macro get `#[macro_use]`, and the library's root exports it by name.
pub fn note_export(reader: &mut Reader, file: &mut SourceFile, item: &ItemMacro) {
    let export = item.attrs.iter().find(|attr| attr.path().is_ident("macro_export"));
    if let (Some(_), Some(export)) = (&reader.inside, export) {
        file.remove(export.span());
        let conditions = [reader.conditions.clone(), conditions::of(&item.attrs)].concat();
        let (attrs, name) = (conditions::attributes(&conditions), item.ident.to_token_stream());
        reader.exports.push(format!("{attrs}pub(crate) use {name};\n"));
    }
}
