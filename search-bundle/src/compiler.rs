//! Has `rustc` compile a bundle, to learn what it uses and the mistakes that only types reveal.

use std::process::Command;

use anyhow::{Result, bail};

use crate::solution::Text;

/// The codes for a path or a crate that is not found.
const UNRESOLVED: [&str; 3] = ["E0432", "E0433", "E0463"];

pub fn rustc() -> Command {
    Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()))
}

pub enum Verdict {
    /// The bundle as LLVM's text.
    Compiled(String),
    /// Why it could not be compiled here, through no fault of the solution.
    Unknown(String),
}

/// Fails with the first error, at its place in the user's files.
pub fn compile(bundle: &str, origins: &Text) -> Result<Verdict> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("bundle.rs");
    std::fs::write(&file, bundle)?;

    let mut errors = Vec::new();
    for edition in ["2024", "2021"] {
        let output = rustc()
            .args(["--emit=llvm-ir", "--error-format=json", "--cap-lints=allow"])
            .args(["--edition", edition, "--out-dir"])
            .args([folder.path(), &file])
            .output();
        let Ok(output) = output else {
            return Ok(Verdict::Unknown("rustc does not run".into()));
        };
        if output.status.success() {
            return Ok(Verdict::Compiled(std::fs::read_to_string(file.with_extension("ll"))?));
        }
        if errors.is_empty() {
            let messages = serde_json::Deserializer::from_slice(&output.stderr).into_iter();
            errors = messages.map_while(Result::ok).filter_map(|it| Error::new(&it)).collect();
        }
    }

    if let Some(name) = errors.iter().find_map(|error| error.missing_crate.as_ref()) {
        return Ok(Verdict::Unknown(format!("it needs the crate `{name}`")));
    }
    match errors.first() {
        Some(Error { line, cause, .. }) => bail!("{}: {cause}", origins.place(*line)),
        None => Ok(Verdict::Unknown("rustc gave no verdict".into())),
    }
}

struct Error {
    line: usize,
    cause: String,
    missing_crate: Option<String>,
}

impl Error {
    fn new(message: &serde_json::Value) -> Option<Self> {
        let headline = message["message"].as_str().filter(|_| message["level"] == "error")?;
        let span = message["spans"].as_array()?.iter().find(|span| span["is_primary"] == true)?;
        let label = span["label"].as_str().unwrap_or_default();
        let cause = if label.is_empty() { headline.into() } else { format!("{headline}: {label}") };
        let unresolved = UNRESOLVED.iter().any(|code| message["code"]["code"] == *code);
        let name = cause.split_once("crate `").and_then(|(_, rest)| rest.split('`').next());
        let name = name.or_else(|| cause.split_once("crate for `")?.1.split('`').next());
        Some(Self {
            line: usize::try_from(span["line_start"].as_u64()?).ok()?,
            missing_crate: name.filter(|_| unresolved).map(String::from),
            cause,
        })
    }
}
