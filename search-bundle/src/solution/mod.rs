//! The user's code as one text. It is edited in place, so its comments and layout survive.

mod conditions;
mod declarations;
mod file;
mod imports;
mod includes;
mod libraries;
mod modules;
mod text;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use proc_macro2::TokenStream;

use crate::library::NAME;
use crate::package::Package;
use crate::tokens::words;
use file::SourceFile;
use libraries::Libraries;
use modules::Folders;
use text::Text;

pub struct Solution {
    pub text: Text,
    pub tokens: TokenStream,
    /// The same tokens without their brackets.
    pub words: Vec<String>,
    /// Every file that went into it.
    pub files: Vec<PathBuf>,
    pub uses_library: bool,
    /// Each piece of the text that was generated from a declaration.
    pub generated: Vec<String>,
}

/// What is learnt of a solution while its files are read.
#[derive(Default)]
struct Reader {
    scope: Scope,
    /// The modules of the inlined crates that some path names.
    used: HashSet<String>,
    /// Those that some `#[macro_use] extern crate` names.
    macro_uses: HashSet<String>,
    /// The names of `#[moves]` and of the derive.
    moves: HashSet<String>,
    derives: HashSet<String>,
    /// The files that are being read, each inside the one before.
    open: Vec<PathBuf>,
    /// The conditions on the modules that are being read.
    conditions: Vec<TokenStream>,
    files: Vec<PathBuf>,
    generated: Vec<String>,
}

/// What holds for the crate that is being read.
#[derive(Default)]
struct Scope {
    package_folder: Option<String>,
    /// The features that are on, if it is a dependency.
    features: Option<BTreeSet<String>>,
    /// Each name under which an inlined crate is in scope everywhere, and the module that it
    /// becomes.
    crates: HashMap<String, String>,
    /// Each path dependency that cannot be inlined, and why.
    refused: HashMap<String, String>,
    /// The names of `search-core`, with the aliases that `use` gives it.
    roots: HashSet<String>,
    /// The module that it becomes, if it is a library.
    inside: Option<String>,
    /// A `use` of each macro that it exports.
    exports: Vec<String>,
}

impl Solution {
    pub fn read(root: &Path, package: Option<&Package>) -> Result<Self> {
        let mut libraries = Libraries::new(package.map_or(&[], |it| &it.graph));
        let mut reader = Reader {
            scope: libraries.scope(0),
            moves: ["moves".into()].into(),
            derives: ["SearchSpace".into()].into(),
            ..Reader::default()
        };
        // A module of the solution hides a library of the same name.
        let root_words = words(SourceFile::read(root)?.tokens);
        let is_hidden = |name: &str| root_words.windows(2).any(|it| it == ["mod", name]);
        let own = package.and_then(Package::own_library).filter(|name| !is_hidden(name));
        reader.scope.crates.extend(own.map(|name| (name.into(), name.into())));

        let mut file = reader.module(root, &Folders::of_root(root))?;
        libraries.inline(&mut reader, &mut file)?;
        let mut text = file.finish()?;
        if libraries.export_macros {
            libraries::narrow_imports(&mut text)?;
        }
        let tokens: TokenStream = text.to_string().parse().map_err(|error| anyhow!("{error}"))?;
        let (files, uses_library) = (reader.files, reader.used.contains(NAME));
        Ok(Self {
            text,
            words: words(tokens.clone()),
            tokens,
            files,
            uses_library,
            generated: reader.generated,
        })
    }

    /// Whether it imports from this name or calls a macro in it, as one does with a crate.
    pub fn treats_as_crate(&self, name: &str) -> bool {
        let words: Vec<_> = self.words.iter().map(String::as_str).collect();
        (0..words.len()).filter(|&at| words[at] == name).any(|at| {
            matches!(words[..at], [.., "use" | "crate" | "#"] | [.., "use", ":", ":"])
                || matches!(words[at + 1..], [":", ":", _, "!", ..])
        })
    }
}

impl Reader {
    /// A file of items, with all its edits noted.
    fn module(&mut self, path: &Path, folders: &Folders) -> Result<SourceFile> {
        let mut file = self.read(path)?;
        let (mut syntax, tokens) = (file.syntax()?, file.tokens.clone());
        self.files.push(path.to_owned());
        self.open.push(path.canonicalize()?);
        conditions::drop_tests(&mut file, &mut syntax.items);
        imports::rewrite(self, &mut file, &syntax);
        declarations::expand(self, &mut file, &syntax);
        modules::inline(self, &mut file, &syntax, folders);
        includes::inline(self, &mut file, tokens);
        self.open.pop();
        Ok(file)
    }

    fn read(&self, path: &Path) -> Result<SourceFile> {
        let file = SourceFile::read(path)?;
        match &self.scope.features {
            Some(features) => conditions::settle_features(file, features),
            None => Ok(file),
        }
    }

    fn is_reading(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| self.open.contains(&path))
    }
}
