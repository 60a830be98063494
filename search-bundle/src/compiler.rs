//! Has `rustc` compile a bundle, in the edition and with the crates of the solution's package.

use std::collections::HashMap;
use std::ffi::OsString;
use std::process::Command;

use anyhow::{Result, bail};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};

use crate::package::Package;
use crate::solution::Solution;

/// The codes for a path or a crate that is not found.
const UNRESOLVED: [&str; 3] = ["E0432", "E0433", "E0463"];
/// The code for a program without `main`.
const NO_MAIN: &str = "E0601";

#[derive(Clone)]
pub enum Verdict {
    Compiles,
    Fails(Error),
    /// Why it could not be compiled here, through no fault of the solution.
    Unknown(String),
}

#[derive(Clone)]
pub struct Error {
    /// The line of the bundle.
    pub line: usize,
    pub cause: String,
    /// The name that it could not find, if that could be a crate's.
    missing: Option<String>,
}

pub struct Compiler<'a> {
    solution: &'a Solution,
    package: Option<&'a Package>,
    /// The arguments that supply the package's dependencies, once a bundle has needed them.
    crates: Option<Vec<OsString>>,
    verdicts: HashMap<String, Verdict>,
}

impl<'a> Compiler<'a> {
    pub fn new(solution: &'a Solution, package: Option<&'a Package>) -> Self {
        Self { solution, package, crates: None, verdicts: HashMap::new() }
    }

    pub fn check(&mut self, bundle: &str) -> Result<Verdict> {
        if !self.verdicts.contains_key(bundle) {
            let verdict = self.judge(bundle)?;
            self.verdicts.insert(bundle.into(), verdict);
        }
        Ok(self.verdicts[bundle].clone())
    }

    fn judge(&mut self, bundle: &str) -> Result<Verdict> {
        let Some(package) = self.package else { return self.judge_alone(bundle) };
        let mut verdict = self.compile(bundle, package.edition())?;
        if verdict.missing().is_some() && self.crates.is_none() {
            self.crates = Some(package.crate_arguments());
            verdict = self.compile(bundle, package.edition())?;
        }
        Ok(match verdict.missing() {
            Some(name) if package.could_not_build(name) => {
                Verdict::Unknown(format!("Cargo could not build the crate `{name}` offline"))
            }
            _ => verdict,
        })
    }

    /// Without a package, the edition and the other crates are a guess.
    fn judge_alone(&self, bundle: &str) -> Result<Verdict> {
        let mut verdict = self.compile(bundle, "2021")?;
        if let Verdict::Fails(error) = &verdict {
            let newer = self.compile(bundle, "2024")?;
            if matches!(newer, Verdict::Compiles) || error.cause.contains("2024") {
                verdict = newer;
            }
        }
        Ok(match verdict.missing() {
            Some(name) if self.solution.treats_as_crate(name) => Verdict::Unknown(format!(
                "it needs the crate `{name}`, and is in no Cargo package that could supply it"
            )),
            _ => verdict,
        })
    }

    fn compile(&self, bundle: &str, edition: &str) -> Result<Verdict> {
        let folder = tempfile::tempdir()?;
        let file = folder.path().join("bundle.rs");
        std::fs::write(&file, bundle)?;

        let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
        // Some errors show only when a generic function is instantiated, so code is generated,
        // even for what `main` does not reach. LLVM's passes would take most of the time.
        rustc.args(["--emit=llvm-ir", "-Clink-dead-code", "-Cno-prepopulate-passes"]);
        rustc.arg("-Cdebug-assertions=off");
        rustc.args(["--error-format=json", "--cap-lints=allow", "--edition", edition]);
        rustc.args(self.crates.iter().flatten()).arg("--out-dir").args([folder.path(), &file]);
        // Under `cargo run` an `env!` would find variables that no judge sets.
        for (name, _) in std::env::vars_os() {
            if name.to_str().is_some_and(|it| it.starts_with("CARGO_") && it != "CARGO_HOME") {
                rustc.env_remove(name);
            }
        }
        // Rustup must choose the toolchain that built the dependencies.
        if let Some(package) = self.package {
            rustc.current_dir(package.folder());
        }
        let Ok(output) = rustc.output() else {
            return Ok(Verdict::Unknown("rustc does not run".into()));
        };
        if output.status.success() {
            return Ok(Verdict::Compiles);
        }
        let messages = serde_json::Deserializer::from_slice(&output.stderr).into_iter();
        let messages: Vec<Diagnostic> = messages.map_while(Result::ok).collect();
        let errors = messages.iter().filter_map(Error::new);
        // A missing crate causes other errors, some of which come before its own.
        let first = errors.min_by_key(|error| error.missing.is_none());
        // A macro of a missing crate may be what writes `main`.
        let missing = first.as_ref().and_then(|error| error.missing.as_deref());
        let lacks_crate = missing.is_some_and(|name| !name.contains("::"));
        if !lacks_crate && messages.iter().any(|it| has_code(it, NO_MAIN)) {
            let root = self.solution.files[0].display();
            bail!("{root}: there is no `fn main`; pass the root file of a program");
        }
        Ok(first.map_or_else(|| Verdict::Unknown("rustc gave no verdict".into()), Verdict::Fails))
    }
}

impl Verdict {
    fn missing(&self) -> Option<&str> {
        if let Self::Fails(error) = self { error.missing.as_deref() } else { None }
    }
}

impl Error {
    fn new(message: &Diagnostic) -> Option<Self> {
        let headline = (message.level == DiagnosticLevel::Error).then_some(&message.message)?;
        let primary = message.spans.iter().find(|it| it.is_primary);
        let label = primary.and_then(|it| it.label.as_deref()).unwrap_or_default();
        let cause = if label.is_empty() { headline.into() } else { format!("{headline}: {label}") };
        // An error inside another crate's macro belongs to the line that calls the macro.
        let mut calls = std::iter::successors(primary, |it| Some(&it.expansion.as_ref()?.span));
        let span = calls.find(|it| it.file_name.ends_with("bundle.rs"));
        let unresolved = UNRESOLVED.iter().any(|code| has_code(message, code));
        let name = ["crate `", "crate for `", "could not find `", "unresolved import `"]
            .iter()
            .find_map(|before| cause.split_once(before)?.1.split('`').next());
        Some(Self {
            line: span.map_or(0, |it| it.line_start),
            missing: name.filter(|_| unresolved).map(String::from),
            cause,
        })
    }
}

fn has_code(message: &Diagnostic, code: &str) -> bool {
    message.code.as_ref().is_some_and(|it| it.code == code)
}
