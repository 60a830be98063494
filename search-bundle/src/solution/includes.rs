//! Replaces `include!`, `include_str!` and `include_bytes!` with what they read, wherever they are.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use proc_macro2::{Group, Literal, TokenStream, TokenTree};
use quote::ToTokens;
use syn::LitStr;

use super::modules::Folders;
use super::{Reader, SourceFile, Text, imports};
use crate::condition::arguments;
use crate::minify::minify;
use crate::tokens::{attribute, ends_with, is_punct, is_word, list, words};

const MACROS: [&str; 3] = ["include", "include_str", "include_bytes"];

pub fn inline(reader: &mut Reader, file: &mut SourceFile, tokens: TokenStream) {
    let tokens = list(tokens);
    for (at, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        let Some((name, start)) = call_before(&tokens[..at]) else {
            inline(reader, file, group.stream());
            continue;
        };
        let here = file.place(tokens[start].span());
        let call = Call { name, group, here: &here, attrs: attributes_before(&tokens[..start]) };
        let mut bytes = tokens[start].span().byte_range().start..group.span().byte_range().end;
        let text = match call.read(reader, file.folder()) {
            Ok(Included::Value(text)) => text,
            Ok(Included::Items(text)) => {
                let semicolon = tokens.get(at + 1).filter(|it| is_punct(Some(it), ';'));
                bytes.end = semicolon.map_or(bytes.end, |it| it.span().byte_range().end);
                text
            }
            // That is a mistake only if the call is compiled, which a `cfg` or a macro decides.
            Err(error) => {
                let cause = Literal::string(&format!("{error:#}"));
                let call = Group::new(group.delimiter(), cause.into_token_stream());
                Text::at(&here, &format!("compile_error!{call}"))
            }
        };
        file.replace(bytes, text);
    }
}

/// If the tokens end in `include_str!` or its kin: the name, and where its path starts.
fn call_before(tokens: &[TokenTree]) -> Option<(&'static str, usize)> {
    let [before @ .., name, bang] = tokens else { return None };
    let name =
        MACROS.into_iter().find(|it| is_word(Some(name), it) && is_punct(Some(bang), '!'))?;
    let [before @ .., root, _, _] = before else { return Some((name, before.len())) };
    if !ends_with(&tokens[..tokens.len() - 2], [':', ':']) {
        return Some((name, tokens.len() - 2));
    }
    let start = before.len() - if ends_with(before, [':', ':']) { 2 } else { 0 };
    (is_word(Some(root), "std") || is_word(Some(root), "core")).then_some((name, start))
}

fn attributes_before(tokens: &[TokenTree]) -> &[TokenTree] {
    let pairs = tokens.rchunks_exact(2).take_while(|pair| attribute(pair).is_some());
    &tokens[tokens.len() - 2 * pairs.count()..]
}

struct Call<'a> {
    name: &'a str,
    group: &'a Group,
    here: &'a str,
    attrs: &'a [TokenTree],
}

enum Included {
    Value(Text),
    Items(Text),
}

impl Call<'_> {
    fn read(&self, reader: &mut Reader, folder: &Path) -> Result<Included> {
        let name = self.name;
        let path = concatenate(reader, self.group.stream()).with_context(|| {
            format!("the file that this `{name}!` reads cannot be inlined; write its path out")
        })?;
        let path = folder.join(path);
        let failure = || format!("`{name}!` cannot read {}", path.display());
        reader.files.push(path.clone());
        let literal = match name {
            "include_str" => Literal::string(&fs::read_to_string(&path).with_context(failure)?),
            "include_bytes" => Literal::byte_string(&fs::read(&path).with_context(failure)?),
            _ => return self.code(reader, &path),
        };
        Ok(Included::Value(Text::at(self.here, &format!(" {literal}"))))
    }

    fn code(&self, reader: &mut Reader, path: &Path) -> Result<Included> {
        ensure!(!reader.is_reading(path), "{} includes itself", path.display());
        let mut file = reader.read(path)?;
        if file.syntax().is_err() {
            reader.open.push(path.canonicalize()?);
            let tokens = file.tokens.clone();
            imports::redirect_file(reader, &mut file, &HashSet::new());
            inline(reader, &mut file, tokens);
            reader.open.pop();
            return Ok(Included::Value(file.finish()?.between(self.here, "(\n", "\n)")));
        }
        let items = reader.module(path, &Folders::of_root(path))?.finish()?;
        if self.attrs.is_empty() {
            return Ok(Included::Items(items.between(self.here, "\n", "\n")));
        }
        // A `cfg` on the call must cover all the items, so they pass through a macro.
        let attrs = minify(self.attrs.iter().cloned().collect());
        let rules = "macro_rules! __included { ($($item:tt)*) => { $($item)* } }";
        Ok(Included::Items(items.between(
            self.here,
            &format!("{rules}\n{attrs}__included! {{\n"),
            "\n}",
        )))
    }
}

/// Joins literals, `concat!`s of them, and `env!("CARGO_MANIFEST_DIR")`.
fn concatenate(reader: &Reader, tokens: TokenStream) -> Result<String> {
    let mut text = String::new();
    for argument in arguments(tokens) {
        text += &match &argument[..] {
            [.., name, _, TokenTree::Group(inside)] => {
                if is_word(Some(name), "concat") {
                    concatenate(reader, inside.stream())?
                } else if is_word(Some(name), "env")
                    && words(inside.stream()) == ["\"CARGO_MANIFEST_DIR\""]
                {
                    reader.scope.package_folder.clone().context("it is in no Cargo package")?
                } else if words(inside.stream()) == ["\"OUT_DIR\""] {
                    bail!("it is the output of a build script");
                } else {
                    bail!("only the compiler knows what `{name}!` gives");
                }
            }
            _ => syn::parse2::<LitStr>(argument.into_iter().collect())?.value(),
        };
    }
    Ok(text)
}
