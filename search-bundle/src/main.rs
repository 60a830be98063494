//! Bundles a solution that uses `search-core` into one file that a judge accepts.

mod compiler;
mod library;
mod minify;
mod project;
mod solution;

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::Parser;

use compiler::Verdict;
use library::Library;
use project::Project;
use solution::Solution;

/// Bundles a solution that uses search-core into one file that needs no crate of ours.
///
/// The file holds your code first, with `mod` files inlined and the declarations expanded, and
/// then the parts of search-core that it uses. Other dependencies are left as they are.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// The solution's root file, which has `fn main`
    source: PathBuf,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Keep the library's inner names, which makes it easier to read but larger
    #[arg(long)]
    long_names: bool,
}

fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(Arguments { source, output, long_names }: &Arguments) -> Result<()> {
    let project = Project::around(source);
    let solution = Solution::read(source, project.as_ref().ok().map(|it| &*it.crate_name))?;
    if let Some(output) = output {
        let is_output = |file: &&PathBuf| same_file::is_same_file(file, output).unwrap_or(false);
        if let Some(input) = solution.files.iter().find(is_output) {
            bail!("{}: the output would overwrite this input; name another", input.display());
        }
    }

    let mut bundle = solution.text.to_string();
    if solution.uses_library {
        let mut library = Library::used_by(&solution.names)?;
        match compiler::compile(&(bundle.clone() + &library.traced()), &solution.text)? {
            Verdict::Unknown(why) => {
                eprintln!("warning: the bundle was not checked, because {why}");
            }
            // The judge's conditions may enable other moves, and so need another engine.
            Verdict::Compiled(_) if solution.is_conditional => {}
            Verdict::Compiled(compiled) => library.keep_compiled(&compiled, &solution.names),
        }
        if let Some(warning) = project::version_warning(&project) {
            eprintln!("warning: {warning}");
        }
        bundle += &if *long_names {
            library.with_long_names()
        } else {
            library.shortened(&solution.names)
        };
    }

    match output {
        Some(path) => {
            save(path, &bundle).with_context(|| format!("cannot write {}", path.display()))
        }
        None => match io::stdout().write_all(bundle.as_bytes()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(()),
        },
    }
}

/// Writes beside the target and renames, so that no failure leaves half a file.
fn save(path: &Path, text: &str) -> io::Result<()> {
    // Renaming would replace a link or a device, instead of writing through it.
    let path = &path.canonicalize().or_else(|_| std::path::absolute(path))?;
    if path.exists() && !path.is_file() {
        return std::fs::write(path, text);
    }
    let create = |path: &Path| std::fs::File::create_new(path);
    let mut file = tempfile::Builder::new().make_in(path.parent().unwrap_or(path), create)?;
    file.write_all(text.as_bytes())?;
    file.persist(path)?;
    Ok(())
}
