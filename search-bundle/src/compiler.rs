//! Has `rustc` compile a bundle, in the edition and with the crates of the solution's package.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};

use crate::package::Package;
use crate::solution::Solution;

/// The codes for a path or a crate that is not found.
const UNRESOLVED: [&str; 3] = ["E0432", "E0433", "E0463"];
/// The code for a program without `main`.
const NO_MAIN: &str = "E0601";

pub enum Verdict {
    Compiles(Output),
    Fails(Error),
    /// Why it could not be compiled here, through no fault of the solution.
    Unknown(String),
}

pub struct Output {
    /// LLVM's intermediate representation, before any pass.
    pub code: String,
    /// The line and the text of each warning about something deprecated.
    pub warnings: Vec<(usize, String)>,
}

pub struct Error {
    /// The line of the bundle.
    pub line: usize,
    pub cause: String,
    /// The words of this error and of each other one.
    pub all: Vec<String>,
    /// The name that it could not find, if that could be a crate's.
    missing: Option<String>,
}

pub struct Compiler<'a> {
    solution: &'a Solution,
    package: Option<&'a Package>,
    /// The arguments that supply the package's dependencies, once a bundle has needed them.
    crates: Option<Vec<OsString>>,
    edition: &'a str,
}

impl<'a> Compiler<'a> {
    pub fn new(solution: &'a Solution, package: Option<&'a Package>) -> Self {
        Self { solution, package, crates: None, edition: package.map_or("2021", |it| it.edition()) }
    }

    pub fn check(&mut self, bundle: &str) -> Result<Verdict> {
        Ok(self.check_all(&[bundle.into()])?.remove(0))
    }

    /// Compiles each text, with the edition and the crates that the first one turns out to need.
    pub fn check_all(&mut self, texts: &[String]) -> Result<Vec<Verdict>> {
        let mut verdicts = self.compile_all(texts)?;
        match (self.package, &verdicts[0]) {
            (Some(package), first) if first.missing().is_some() && self.crates.is_none() => {
                self.crates = Some(package.crate_arguments());
                verdicts = self.compile_all(texts)?;
            }
            // Without a package, the edition and the other crates are a guess.
            (None, Verdict::Fails(error)) if self.edition == "2021" => {
                self.edition = "2024";
                let newer = self.compile_all(texts)?;
                if matches!(newer[0], Verdict::Compiles(_)) || error.cause.contains("2024") {
                    verdicts = newer;
                } else {
                    self.edition = "2021";
                }
            }
            _ => {}
        }
        let why = verdicts[0].missing().and_then(|name| match self.package {
            Some(package) => (package.could_not_build(name))
                .then(|| format!("Cargo could not build the crate `{name}` offline")),
            None => self.solution.treats_as_crate(name).then(|| {
                format!(
                    "it needs the crate `{name}`, and is in no Cargo package that could supply it"
                )
            }),
        });
        if let Some(why) = why {
            verdicts[0] = Verdict::Unknown(why);
        }
        Ok(verdicts)
    }

    /// Compiles the texts side by side.
    pub fn compile_all(&self, texts: &[String]) -> Result<Vec<Verdict>> {
        let mut verdicts = Vec::new();
        for texts in texts.chunks(std::thread::available_parallelism().map_or(1, usize::from)) {
            let mut running = Vec::new();
            for text in texts {
                let folder = tempfile::tempdir()?;
                fs::write(folder.path().join("bundle.rs"), text)?;
                let messages = fs::File::create(folder.path().join("messages"))?;
                let mut rustc = self.command(folder.path());
                running.push((
                    rustc.stdout(std::process::Stdio::null()).stderr(messages).spawn(),
                    folder,
                ));
            }
            let ended: Vec<_> =
                running.into_iter().map(|it| (it.0.and_then(|mut it| it.wait()), it.1)).collect();
            for (status, folder) in ended {
                verdicts.push(match status {
                    Ok(status) => self.verdict(folder.path(), status.success())?,
                    Err(_) => Verdict::Unknown("rustc does not run".into()),
                });
            }
        }
        Ok(verdicts)
    }

    fn command(&self, folder: &Path) -> Command {
        let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
        // Some errors show only when a generic function is instantiated, so code is generated.
        // LLVM's passes would take most of the time, and hide what a probe asks about.
        rustc.args(["--emit=llvm-ir", "-Cno-prepopulate-passes", "-Cdebug-assertions=off"]);
        rustc.args(["--error-format=json", "--json=diagnostic-short", "--edition", self.edition]);
        rustc.args(["--cap-lints=allow", "--force-warn=deprecated"]);
        rustc
            .args(self.crates.iter().flatten())
            .arg("--out-dir")
            .arg(folder)
            .arg(folder.join("bundle.rs"));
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
        rustc
    }

    fn verdict(&self, folder: &Path, succeeded: bool) -> Result<Verdict> {
        let messages = String::from_utf8_lossy(&fs::read(folder.join("messages"))?).into_owned();
        if let (true, Ok(code)) = (succeeded, fs::read_to_string(folder.join("bundle.ll"))) {
            return Ok(Verdict::Compiles(Output {
                code,
                warnings: messages.lines().filter_map(warning).collect(),
            }));
        }
        let messages = messages.lines().filter(|it| warning(it).is_none());
        let messages: Vec<Diagnostic> =
            messages.filter_map(|it| serde_json::from_str(it).ok()).collect();
        let errors = messages.iter().filter_map(Error::new);
        // A missing crate causes other errors, some of which come before its own.
        let first = errors.clone().min_by_key(|error| error.missing.is_none());
        let first =
            first.map(|first| Error { all: errors.flat_map(|it| it.all).collect(), ..first });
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
        let notes = message
            .children
            .iter()
            .filter(|it| it.message.contains("not satisfied") || it.message.contains("in scope"));
        Some(Self {
            line: span.map_or(0, |it| it.line_start),
            missing: name.filter(|_| unresolved).map(String::from),
            all: vec![notes.fold(cause.clone(), |all, note| all + " " + &note.message)],
            cause,
        })
    }
}

/// The line and the text of a warning. A probe has thousands, which would take long to parse in full.
fn warning(json: &str) -> Option<(usize, String)> {
    let (place, text) = json.rsplit_once("bundle.rs:")?.1.split_once(": warning: ")?;
    Some((place.split(':').next()?.parse().ok()?, text.split('\\').next()?.into()))
}

fn has_code(message: &Diagnostic, code: &str) -> bool {
    message.code.as_ref().is_some_and(|it| it.code == code)
}
