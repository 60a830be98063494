//! Runs the command on solutions, and compiles what it writes with bare `rustc`.

use std::fs;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

const CODEFORCES_LIMIT: usize = 64 << 10;
const ATCODER_LIMIT: usize = 512 << 10;

const FLOOR: &str = "\
#[derive(SearchSpace, Clone, PartialEq, Eq, Hash)]
pub struct Floor(#[within(0..10)] pub i32);

#[moves]
impl Floor {
    #[step(cost = 2)]
    fn up(&self) -> Self {
        Self(self.0 + 1) // One at a time.
    }
}
";
const PRELUDE: &str = "use search_core::prelude::*;\n";
const MAIN: &str = "fn main() { print!(\"{:?}\", Floor(0).search().to(Floor(3)).cost()); }\n";

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn command(folder: &Path, arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_search-bundle"));
    command.args(arguments).current_dir(folder).output().unwrap()
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

fn stdout(output: &Output) -> String {
    assert!(output.status.success(), "{}", text(&output.stderr));
    text(&output.stdout)
}

/// A bundle, compiled without crates.
struct Program(TempDir);

impl Program {
    fn new(bundle: &str, options: &[&str]) -> Self {
        let folder = folder(&[("bundle.rs", bundle)]);
        let mut rustc = Command::new("rustc");
        stdout(&rustc.arg("bundle.rs").args(options).current_dir(&folder).output().unwrap());
        Self(folder)
    }

    fn command(&self) -> Command {
        Command::new(self.0.path().join("bundle"))
    }
}

fn answer(mut program: Command, input: &str) -> String {
    let folder = folder(&[("input", input)]);
    let input = Stdio::from(fs::File::open(folder.path().join("input")).unwrap());
    stdout(&program.stdin(input).output().unwrap())
}

/// Bundles `main.rs`, and gives the bundle and what it prints.
fn run(files: &[(&str, &str)]) -> (String, String) {
    let bundle = stdout(&command(folder(files).path(), &["main.rs"]));
    let printed = answer(Program::new(&bundle, &["--edition=2021"]).command(), "");
    (bundle, printed)
}

/// Asserts that bundling `main.rs` fails with all these words, and writes nothing.
#[track_caller]
fn assert_refused(files: &[(&str, &str)], words: &[&str]) {
    let folder = folder(files);
    let output = command(folder.path(), &["main.rs", "-o", "out.rs"]);
    let message = text(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
    assert!(!folder.path().join("out.rs").exists());
}

/// A 60×60 grid, large enough for the kernel, whose walls follow no simple pattern.
fn grid(cell: impl Fn(usize, bool) -> &'static str) -> String {
    let cell = |at: usize| cell(at, at > 0 && at < 3599 && at * at % 101 < 35);
    (0..60).map(|row| (0..60).map(|col| cell(60 * row + col)).collect::<String>() + "\n").collect()
}

fn maze() -> String {
    format!("60 60\n1 1\n60 60\n{}", grid(|_, wall| if wall { "#" } else { "." }))
}

#[test]
fn the_contest_examples_give_the_same_answers_bundled() {
    let field = grid(|at, wall| {
        if at == 1830 {
            "2 "
        } else if wall {
            "0 "
        } else {
            "1 "
        }
    });
    for (example, edition, input) in [
        ("hide_and_seek", "--edition=2021", "5 99999\n".into()),
        ("wizard_in_maze", "--edition=2024", maze()),
        ("easy_shortest_distance", "--edition=2021", format!("60 60\n{field}")),
    ] {
        let bundled = command(checkout(), &[&format!("examples/{example}.rs")]);
        assert_eq!(text(&bundled.stderr), "");
        let bundle = stdout(&bundled);
        assert!(bundle.len() < ATCODER_LIMIT);
        let program = Program::new(&bundle, &["-O", edition]);
        for options in [&[][..], &["--explain"]] {
            let (mut ours, mut unbundled) = (program.command(), Command::new(env!("CARGO")));
            ours.args(options);
            unbundled.args(["run", "--quiet", "--example", example, "--"]).args(options);
            unbundled.current_dir(checkout());
            assert_eq!(answer(ours, &input), answer(unbundled, &input), "{example}");
        }

        if example == "wizard_in_maze" {
            let (input, picture) =
                (checkout().join("docs/wizard.txt"), program.0.path().join("svg"));
            stdout(&program.command().arg(input).arg("--svg").arg(&picture).output().unwrap());
            assert_eq!(
                fs::read(picture).unwrap(),
                fs::read(checkout().join("docs/wizard.svg")).unwrap()
            );
        }
    }
}

/// The first block of Rust in a page of the manual.
fn first_code(page: &str) -> String {
    let page = fs::read_to_string(checkout().join(page)).unwrap();
    let code = page.split("```rust").nth(1).unwrap().split("```").next().unwrap();
    code.split_once('\n').unwrap().1.into()
}

#[test]
fn bare_solutions_fit_the_smallest_limit() {
    let wizard = "4 4\n1 1\n4 4\n..#.\n..#.\n###.\n.#..\n";
    for (page, input, expected) in [("README.md", "", ""), ("docs/contests.md", wizard, "1\n")] {
        let bundle =
            stdout(&command(folder(&[("main.rs", &first_code(page))]).path(), &["main.rs"]));
        assert!(bundle.len() < CODEFORCES_LIMIT, "{page}: {}", bundle.len());
        for edition in ["--edition=2021", "--edition=2024"] {
            let program = Program::new(&bundle, &[edition, "-Dwarnings"]);
            assert_eq!(answer(program.command(), input), expected);
        }
    }
}

#[test]
fn the_users_code_comes_first_as_it_was_written() {
    let source = format!("\u{FEFF}// Naïve.\n{PRELUDE}{FLOOR}{MAIN}").replace('\n', "\r\n");
    let (bundle, printed) = run(&[("main.rs", &source)]);
    assert_eq!(printed, "Ok(Some(6))");
    let (own, library) = bundle.split_once("// search-core 0.").unwrap();
    assert!(own.starts_with("// Naïve.\n") && own.contains(MAIN));
    assert!(
        own.contains("    fn up(&self) -> Self {\n        Self(self.0 + 1) // One at a time.\n")
    );
    assert!(library.contains("MIT OR Apache-2.0") && !library.contains("#[doc"));
}

#[test]
fn every_way_to_import_works() {
    let full_paths =
        FLOOR.replace("(Search", "(::search_core::Search").replace("[moves", "[search_core::moves");
    let renamed = FLOOR.replace("(SearchSpace", "(State").replace("[moves", "[actions");
    let aliased = FLOOR.replace("(Search", "(sc::Search").replace("[moves", "[sc::moves");
    let body = MAIN.strip_prefix("fn main() {").unwrap();
    for source in [
        format!("use search_core::{{self, moves, step, SearchSpace, Searchable}};{FLOOR}{MAIN}"),
        format!("use search_core::Searchable as _;{full_paths}{MAIN}"),
        format!(
            "use search_core::{{moves as actions, SearchSpace as State, Searchable}};{renamed}{MAIN}"
        ),
        format!("use search_core as sc; use sc::Searchable;{aliased}{MAIN}"),
        format!("#[macro_use] extern crate search_core; use search_core::*;{FLOOR}{MAIN}"),
        format!("fn main() {{ {PRELUDE}{FLOOR}{body}"),
        format!(
            "mod lift {{ use ::search_core::prelude::*;{FLOOR} }} use lift::Floor;{PRELUDE}{MAIN}"
        ),
    ] {
        assert_eq!(run(&[("main.rs", &source)]).1, "Ok(Some(6))", "{source}");
    }
}

#[test]
fn module_files_are_found_as_the_compiler_finds_them() {
    let (_, printed) = run(&[
        ("main.rs", &format!("mod a; use a::b::c::d::Floor;{PRELUDE}{MAIN}")),
        ("a.rs", "//! Docs.\npub mod b; // No line end."),
        ("a/b/mod.rs", "pub mod c { #[path = \"other.rs\"] pub mod d; }"),
        ("a/b/c/other.rs", &format!("{PRELUDE}{FLOOR}")),
    ]);
    assert_eq!(printed, "Ok(Some(6))");
}

#[test]
fn every_question_and_every_printed_name_survives() {
    let source = fs::read_to_string(checkout().join("search-bundle/tests/solutions/questions.rs"));
    let source = source.unwrap();
    let expected =
        "Some(6) 6 6 1 Some(6) Some(6) Some(6) Pos { row: 0, col: 0 } StateLimit { limit: 1 }";
    assert_eq!(run(&[("main.rs", &source)]).1, expected);

    let long =
        stdout(&command(folder(&[("main.rs", &source)]).path(), &["main.rs", "--long-names"]));
    assert!(long.contains("RadixHeap"));
    for drawing in ["draw", "past_goal", "svg", "Picture"] {
        assert!(!long.contains(drawing), "it draws nothing, yet holds `{drawing}`");
    }
    assert_eq!(answer(Program::new(&long, &["--edition=2024"]).command(), ""), expected);
}

#[test]
fn a_move_that_only_the_judge_enables_finds_its_engine() {
    let lift = "impl Floor { #[cfg(judge)] #[step(cost = 1..=9)] fn lift(&self) -> (Self, u8) { (Self(3), 5) }";
    let source = format!("{PRELUDE}{}{MAIN}", FLOOR.replace("impl Floor {", lift));
    let (bundle, printed) = run(&[("main.rs", &source)]);
    assert_eq!(printed, "Ok(Some(6))");
    let judged = Program::new(&bundle, &["--edition=2024", "--cfg=judge"]);
    assert_eq!(answer(judged.command(), ""), "Ok(Some(5))");
}

#[test]
fn the_users_own_traits_and_lints_mean_what_they_did() {
    let source = format!(
        "#![forbid(unused_must_use)] {PRELUDE}{FLOOR}
        trait Keyed {{ fn key(&self) -> usize; }}
        impl<S: Moves> Keyed for search_core::Path<S> {{ fn key(&self) -> usize {{ self.len() }} }}
        fn main() {{ print!(\"{{}}\", Floor(0).search().to(Floor(3)).path().unwrap().unwrap().key()); }}"
    );
    assert_eq!(run(&[("main.rs", &source)]).1, "3");
}

#[test]
fn other_crates_are_left_alone() {
    let source = format!("use reader::top;{PRELUDE}{FLOOR}{}", MAIN.replace("(3)", "(top())"));
    let folder = folder(&[("main.rs", &source), ("reader.rs", "pub fn top() -> i32 { 4 }")]);
    let output = command(folder.path(), &["main.rs"]);
    assert!(text(&output.stderr).contains("needs the crate `reader`"));

    let mut rustc = Command::new("rustc");
    stdout(&rustc.args(["reader.rs", "--crate-type=lib"]).current_dir(&folder).output().unwrap());
    let reader = format!("--extern=reader={}", folder.path().join("libreader.rlib").display());
    let program = Program::new(&stdout(&output), &["--edition=2021", &reader]);
    assert_eq!(answer(program.command(), ""), "Ok(Some(8))");
}

#[test]
fn mistakes_are_reported_with_file_line_and_cause() {
    let with = |from, to| format!("{PRELUDE}{}{MAIN}", FLOOR.replace(from, to));
    assert_refused(&[], &["cannot read main.rs"]);
    assert_refused(&[("main.rs", &with("+ 1", "+"))], &["main.rs:9", "syntax error"]);
    assert_refused(&[("main.rs", "\nfn main() {")], &["main.rs:2", "not closed"]);
    assert_refused(&[("main.rs", "\nmod gone;")], &["main.rs:2", "gone.rs"]);
    assert_refused(&[("main.rs", "#[path = \"main.rs\"] mod me;")], &["main.rs:1", "itself"]);
    assert_refused(&[("main.rs", "const A: &str = include_str!(\"a\");")], &["include_str"]);
    assert_refused(&[("main.rs", &with("#[moves]", ""))], &["main.rs:7", "`#[moves]`"]);
    assert_refused(
        &[("main.rs", "mod lift;"), ("lift.rs", &with("cost", "cots"))],
        &["lift.rs:7", "did you mean `cost`"],
    );
    assert_refused(&[("main.rs", &with("= 2", "= 1..3"))], &["main.rs:5", "cannot return `Floor`"]);
    assert_refused(&[("main.rs", &with("+ 1", "+ true"))], &["main.rs:9", "cannot add `bool`"]);
    assert_refused(
        &[("main.rs", &format!("macro_rules! declare {{ () => {{\n{FLOOR} }} }}"))],
        &["main.rs:2", "inside a macro"],
    );
}

#[test]
fn it_never_overwrites_an_input_nor_spoils_an_old_output() {
    let files = [("main.rs", "mod part; fn main() {}"), ("part.rs", "// Mine."), ("bad.rs", "fn")];
    let folder = folder(&files);
    for output in ["main.rs", "./part.rs"] {
        let refusal = command(folder.path(), &["main.rs", "-o", output]);
        assert!(!refusal.status.success() && text(&refusal.stderr).contains("overwrite"));
    }
    assert!(!command(folder.path(), &["bad.rs", "-o", "part.rs"]).status.success());
    for (name, before) in files {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), before);
    }
    assert_eq!(stdout(&command(folder.path(), &["main.rs", "-o", "out.rs"])), "");
    assert!(fs::read_to_string(folder.path().join("out.rs")).unwrap().contains("// Mine."));
}

#[test]
fn it_says_when_the_project_has_another_library() {
    let package =
        |name| format!("[package]\nname = \"{name}\"\nversion = \"0.0.7\"\nedition = \"2024\"\n");
    let dependency =
        "[dependencies]\nsc = { package = \"search-core\", path = \"old\" }\n[workspace]";
    let source = format!("use sc::prelude::*;{FLOOR}{MAIN}");
    let folder = folder(&[
        ("Cargo.toml", &(package("solution") + dependency)),
        ("src/main.rs", &source),
        ("old/Cargo.toml", &package("search-core")),
        ("old/src/lib.rs", ""),
    ]);
    let unbuilt = command(folder.path(), &["src/main.rs"]);
    assert!(text(&unbuilt.stderr).contains("has not been built"));

    let mut cargo = Command::new(env!("CARGO"));
    stdout(&cargo.args(["generate-lockfile", "--offline"]).current_dir(&folder).output().unwrap());
    let output = command(folder.path(), &["src/main.rs"]);
    assert!(text(&output.stderr).contains("differs from the search-core 0.0.7"));
    assert_eq!(
        answer(Program::new(&stdout(&output), &["--edition=2024"]).command(), ""),
        "Ok(Some(6))"
    );
}
