//! The user's code as one text. It is edited in place, so its comments and layout survive.

mod declarations;
mod file;
mod imports;
mod modules;
mod text;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use proc_macro2::{TokenStream, TokenTree};
pub use text::Text;

use crate::library::Names;
use file::SourceFile;
use modules::Folders;

pub struct Solution {
    pub text: Text,
    /// What the text mentions.
    pub names: Names,
    /// Every file that went into it.
    pub files: Vec<PathBuf>,
    pub uses_library: bool,
    /// Whether it has a `cfg` other than `cfg(test)`.
    pub is_conditional: bool,
}

/// What is learnt of a solution while its files are read.
#[derive(Default)]
struct Reader {
    /// The names under which the library's crate is in scope everywhere.
    crates: HashSet<String>,
    /// The same, with the aliases that `use` gives it.
    roots: HashSet<String>,
    /// The names of `#[moves]` and of the derive.
    moves: HashSet<String>,
    derives: HashSet<String>,
    /// The files that are being read, each inside the one before.
    open: Vec<PathBuf>,
    files: Vec<PathBuf>,
    uses_library: bool,
}

impl Solution {
    /// `crate_name` is what the solution's manifest calls the library, if that is known.
    pub fn read(root: &Path, crate_name: Option<&str>) -> Result<Self> {
        let crates: HashSet<_> =
            crate_name.into_iter().chain(["search_core"]).map(String::from).collect();
        let mut reader = Reader {
            roots: crates.clone(),
            crates,
            moves: ["moves".into()].into(),
            derives: ["SearchSpace".into()].into(),
            ..Reader::default()
        };
        let text = reader.file(root, &Folders::of_root(root))?;
        let tokens: TokenStream = text.to_string().parse().map_err(|error| anyhow!("{error}"))?;
        let (mut names, is_conditional) = (Names::default(), is_conditional(tokens.clone()));
        names.add_all(tokens);
        let Reader { files, uses_library, .. } = reader;
        Ok(Self { text, names, files, uses_library, is_conditional })
    }
}

fn is_conditional(tokens: TokenStream) -> bool {
    let mut tokens = tokens.into_iter().peekable();
    std::iter::from_fn(|| {
        Some(match tokens.next()? {
            TokenTree::Group(group) => is_conditional(group.stream()),
            TokenTree::Ident(name) if name == "cfg" => {
                tokens.peek().is_none_or(|next| next.to_string() != "(test)")
            }
            TokenTree::Ident(name) => name == "cfg_attr" || name == "option_env",
            _ => false,
        })
    })
    .any(|found| found)
}

impl Reader {
    fn file(&mut self, path: &Path, folders: &Folders) -> Result<Text> {
        let (mut file, syntax) = SourceFile::read(path)?;
        self.files.push(path.to_owned());
        imports::rewrite(self, &mut file, &syntax);
        declarations::expand(self, &mut file, &syntax);
        self.open.push(path.canonicalize()?);
        modules::inline(self, &mut file, &syntax, folders);
        self.open.pop();
        file.finish()
    }
}
