//! Bundles a solution that uses `search-core` into one file that a judge accepts.

mod builds;
mod bundle;
mod compiler;
mod condition;
mod library;
mod minify;
mod package;
mod solution;
#[cfg(test)]
mod tests;
mod tokens;

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::Parser;

use bundle::Limit;
use compiler::Compiler;
use library::SOURCES;
use package::Package;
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
    /// The judge's limit in KiB: optional kernels go in if they fit, and a larger bundle gets a
    /// warning
    #[arg(long, value_name = "KIB", default_value_t = 64)]
    max_size: usize,
    /// Never shorten the library's private names, even if the bundle would then fit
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

fn run(Arguments { source, output, max_size, long_names }: &Arguments) -> Result<()> {
    let lookup = Package::around(source);
    let package = lookup.as_ref().ok().and_then(Option::as_ref);
    // This comes first, because it can be the cause of any error below.
    if let Some(warning) = package.and_then(Package::edition_warning) {
        eprintln!("warning: {warning}");
    }
    let solution = Solution::read(source, package)?;
    if let Some(output) = output {
        let is_output = |file: &&PathBuf| same_file::is_same_file(file, output).unwrap_or(false);
        if let Some(input) = solution.files.iter().find(is_output) {
            bail!("{}: the output would overwrite this input; name another", input.display());
        }
    }

    let limit = Limit { bytes: max_size.saturating_mul(1024), keeps_names: *long_names };
    let bundle = bundle::build(&solution, SOURCES, Compiler::new(&solution, package), &limit)?;
    write(output.as_deref(), &bundle.text)?;

    if let Some(why) = bundle.unchecked {
        eprintln!("warning: the bundle was not checked, because {why}");
    }
    if let Some(why) = bundle.unshaken {
        eprintln!("warning: the bundle is larger than it need be, because {why}");
    }
    if bundle.has_short_names {
        eprintln!(
            "warning: the library's private names were shortened to fit, which a judge that \
             forbids obfuscation may object to; `--long-names` keeps them"
        );
    }
    if solution.uses_library
        && let Some(warning) = package::version_warning(&lookup)
    {
        eprintln!("warning: {warning}");
    }
    let size = bundle.text.len();
    eprintln!("the bundle is {size} bytes ({} KiB)", size.div_ceil(1024));
    if !bundle.left_out.is_empty() {
        let names = bundle.left_out.iter().map(|it| it.trim_end_matches(library::SWITCH));
        eprintln!(
            "kernels left out, which change only the speed: {}; a larger `--max-size` brings them in",
            names.collect::<Vec<_>>().join(", ").to_lowercase().replace('_', "-")
        );
    }
    if size > limit.bytes {
        eprintln!(
            "warning: that is over the limit of {max_size} KiB; if the judge allows more, \
             pass its limit as `--max-size`"
        );
    }
    Ok(())
}

fn write(output: Option<&Path>, bundle: &str) -> Result<()> {
    match output {
        Some(path) => {
            save(path, bundle).with_context(|| format!("cannot write {}", path.display()))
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
