//! Runs the command on solutions, and compiles what it writes with bare `rustc`.
//!
//! A bundle of the library takes seconds to compile. So a solution here holds many cases at once,
//! and uses the library only where that is the point.

mod command;
mod contests;
mod packages;
mod questions;
mod solutions;

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use tempfile::TempDir;

type Files<'a> = &'a [(&'a str, &'a str)];

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn solution(name: &str) -> String {
    fs::read_to_string(checkout().join(format!("search-bundle/tests/solutions/{name}.rs"))).unwrap()
}

fn folder(files: Files<'_>) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn command(folder: &TempDir, arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_search-bundle"));
    command.args(arguments).current_dir(folder).env_remove("CARGO_TARGET_DIR").output().unwrap()
}

fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into()
}

#[track_caller]
fn stdout(output: &Output) -> String {
    assert!(output.status.success(), "{}", stderr(output));
    String::from_utf8_lossy(&output.stdout).into()
}

/// The bundle of `main.rs`.
#[track_caller]
fn bundle(files: Files<'_>, options: &[&str]) -> String {
    stdout(&command(&folder(files), &[&["main.rs"], options].concat()))
}

/// Asserts that bundling `main.rs` fails with all these words, and writes nothing.
#[track_caller]
fn assert_refused(files: Files<'_>, words: &[&str]) {
    let folder = folder(files);
    let output = command(&folder, &["main.rs", "-o", "out.rs"]);
    let message = stderr(&output);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
    assert!(!folder.path().join("out.rs").exists());
}

/// A bundle, compiled without crates.
struct Program(TempDir);

impl Program {
    #[track_caller]
    fn new(bundle: &str, options: &[&str]) -> Self {
        let folder = folder(&[("bundle.rs", bundle)]);
        let mut rustc = Command::new("rustc");
        // Even without optimisation, LLVM spends seconds on inlining.
        rustc.args(["bundle.rs", "-Cno-prepopulate-passes"]);
        stdout(&rustc.args(options).current_dir(&folder).output().unwrap());
        Self(folder)
    }

    #[track_caller]
    fn answer(&self, input: &str) -> String {
        let file = self.0.path().join("input");
        fs::write(&file, input).unwrap();
        let mut program = Command::new(self.0.path().join("bundle"));
        stdout(&program.stdin(fs::File::open(file).unwrap()).output().unwrap())
    }
}

/// What a bundle prints in edition 2021, with these further options for `rustc`.
#[track_caller]
fn printed(bundle: &str, options: &[&str]) -> String {
    Program::new(bundle, &[&["--edition=2021"], options].concat()).answer("")
}
