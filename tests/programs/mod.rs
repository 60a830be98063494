//! Builds the examples and runs them as programs.

mod contests;
mod flags;
mod maps;
mod puzzles;

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::{Mutex, PoisonError};

/// An example, and the arguments to run it with.
pub struct Program {
    executable: PathBuf,
    arguments: Vec<String>,
}

/// Builds the example first, because `cargo test --test all` does not.
pub fn example(name: &str) -> Program {
    static BUILT: Mutex<BTreeMap<String, PathBuf>> = Mutex::new(BTreeMap::new());
    let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
    let executable = built.entry(name.to_owned()).or_insert_with(|| build(name)).clone();
    Program { executable, arguments: Vec::new() }
}

fn build(name: &str) -> PathBuf {
    let built = Command::new(env!("CARGO"))
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
        .args(["build", "--message-format=json-render-diagnostics", "--example", name])
        .args((!cfg!(debug_assertions)).then_some("--release"))
        .output()
        .expect("cargo starts");
    assert!(built.status.success(), "{}", text(&built.stderr));
    let messages = text(&built.stdout);
    let (_, rest) = messages.rsplit_once(r#""executable":""#).expect("cargo names the executable");
    let (path, _) = rest.split_once('"').expect("a JSON string ends");
    path.replace(r"\\", r"\").into()
}

/// Writes a file for a program to read, and gives its path.
pub fn file(name: &str, contents: impl AsRef<[u8]>) -> String {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, contents).expect("the scratch folder is writable");
    path.display().to_string()
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

#[track_caller]
pub fn assert_refuses(name: &str, cases: &[(&str, &str)]) {
    for (input, message) in cases {
        assert_has(&example(name).refusal(input), message);
    }
}

impl Program {
    pub fn arg(mut self, argument: &str) -> Self {
        self.arguments.push(argument.to_owned());
        self
    }

    /// All that it prints for `input`, and its status.
    pub fn run(&self, input: impl AsRef<[u8]>) -> Output {
        feed(self.spawn(), input.as_ref())
    }

    /// What it prints for `input`. It must succeed and complain of nothing.
    #[track_caller]
    pub fn answer(&self, input: impl AsRef<[u8]>) -> String {
        let output = self.run(input);
        assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), ""));
        text(&output.stdout).to_owned()
    }

    /// Its complaint about `input`. That must be one line, with status 1 and no other output.
    #[track_caller]
    pub fn refusal(&self, input: impl AsRef<[u8]>) -> String {
        let output = self.run(input);
        let message = text(&output.stderr);
        assert_eq!((output.status.code(), text(&output.stdout)), (Some(1), ""), "{message}");
        assert_eq!(message.lines().count(), 1, "{message}");
        message.trim_end().strip_prefix("error: ").expect("it is marked as an error").to_owned()
    }

    /// Runs it with nobody reading its standard output.
    pub fn unheard(&self, input: impl AsRef<[u8]>) -> Output {
        let mut child = self.spawn();
        drop(child.stdout.take());
        feed(child, input.as_ref())
    }

    fn spawn(&self) -> Child {
        Command::new(&self.executable)
            .args(&self.arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .expect("the example starts")
    }
}

fn feed(mut child: Child, input: &[u8]) -> Output {
    // A program may rightly exit without reading. None prints much before it has read all.
    let _ = child.stdin.take().expect("standard input is piped").write_all(input);
    child.wait_with_output().expect("the example ends")
}

fn text(bytes: &[u8]) -> &str {
    std::str::from_utf8(bytes).expect("the output is UTF-8")
}
