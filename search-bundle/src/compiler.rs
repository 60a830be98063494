//! Has `rustc` compile a bundle, in the edition and with the crates of the solution's package.

use std::collections::HashMap;
use std::ffi::OsString;
use std::process::Command;

use anyhow::Result;
use serde_json::Value;

use crate::package::Package;
use crate::solution::Solution;

/// The codes for a path or a crate that is not found.
const UNRESOLVED: [&str; 3] = ["E0432", "E0433", "E0463"];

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
        let errors = messages.map_while(Result::ok).filter_map(|it| Error::new(&it));
        // A missing crate causes other errors, some of which come before its own.
        let first = errors.min_by_key(|error| error.missing.is_none());
        Ok(first.map_or_else(|| Verdict::Unknown("rustc gave no verdict".into()), Verdict::Fails))
    }
}

impl Verdict {
    fn missing(&self) -> Option<&str> {
        if let Self::Fails(error) = self { error.missing.as_deref() } else { None }
    }
}

impl Error {
    fn new(message: &Value) -> Option<Self> {
        let headline = message["message"].as_str().filter(|_| message["level"] == "error")?;
        let spans = message["spans"].as_array()?;
        let mut span = spans.iter().find(|it| it["is_primary"] == true).unwrap_or(&Value::Null);
        let label = span["label"].as_str().unwrap_or_default();
        let cause = if label.is_empty() { headline.into() } else { format!("{headline}: {label}") };
        // An error inside another crate's macro belongs to the line that calls the macro.
        while span["file_name"].as_str().is_some_and(|file| !file.ends_with("bundle.rs")) {
            span = &span["expansion"]["span"];
        }
        let unresolved = UNRESOLVED.iter().any(|code| message["code"]["code"] == *code);
        let name = ["crate `", "crate for `", "could not find `", "unresolved import `"]
            .iter()
            .find_map(|before| cause.split_once(before)?.1.split('`').next());
        Some(Self {
            line: span["line_start"].as_u64().and_then(|it| it.try_into().ok()).unwrap_or(0),
            missing: name.filter(|_| unresolved).map(String::from),
            cause,
        })
    }
}
