//! Solutions in a Cargo package: its edition, its dependencies and its own library.

use std::process::Command;

use crate::{assert_refused, bundle, checkout, command, folder, printed, stderr, stdout};

fn package(name: &str, edition: u16) -> String {
    format!("[package]\nname = \"{name}\"\nversion = \"0.0.7\"\nedition = \"{edition}\"\n")
}

/// The manifest of a package whose solution is `main.rs`.
fn manifest(edition: u16, dependencies: &str) -> String {
    let target = "[[bin]]\nname = \"solution\"\npath = \"main.rs\"\n[workspace]\n";
    format!("{}{target}[dependencies]\n{dependencies}", package("my-contest", edition))
}

#[test]
fn the_packages_own_library_is_inlined() {
    let library = "
        //! Docs.
        pub mod twice;
        mod hidden { #[macro_export] macro_rules! base { () => { $crate::BASE } } }
        pub const BASE: u8 = 3;
        pub fn list() -> Vec<u8> { vec![crate::twice!(1)] }";
    let twice = "
        #[macro_export] macro_rules! twice { ($x:expr) => { $crate::twice::of($x) } }
        pub fn of(x: u8) -> u8 { use crate::{BASE}; x * (BASE - 1) }";
    let main = "
        #![allow(unused)]
        macro_rules! vec { () => {} }
        use my_contest::{self, twice};
        mod inner { pub use ::my_contest::*; }
        fn main() {
            let my_contest = 1;
            print!(\"{} {} {:?}\", twice!(my_contest as u8), my_contest::base!(), inner::list());
        }";
    let manifest = manifest(2021, "");
    let files = |main| {
        [
            ("Cargo.toml", &*manifest),
            ("src/lib.rs", library),
            ("src/twice.rs", twice),
            ("main.rs", main),
        ]
    };
    assert_eq!(printed(&bundle(&files(main), &[]), &[]), "2 3 [2]");

    let main = "#[macro_use] extern crate my_contest; mod a { pub const N: u8 = base!(); }
                fn main() { print!(\"{}\", a::N); }";
    assert_eq!(printed(&bundle(&files(main), &[]), &[]), "3");
    assert_eq!(bundle(&files("fn main() {}\n"), &[]), "fn main() {}\n");
}

#[test]
fn path_dependencies_are_inlined_as_cargo_builds_them() {
    let library = |name, rest| format!("{}{rest}", package(name, 2021));
    let root = library(
        "task",
        r#"[[bin]]
        name = "task"
        path = "main.rs"
        [workspace.dependencies]
        my-algo = { path = "algo", features = ["wide"] }
        [dependencies]
        my-algo.workspace = true
        short = { package = "base", path = "base", default-features = false }
        io = { path = "io" }
        unused = { path = "unused" }"#,
    );
    let algo = library(
        "my-algo",
        r#"[dependencies]
        base = { path = "../base", default-features = false }
        gcd-rs = { path = "../gcd", optional = true }
        unused = { path = "../unused", optional = true }
        [features]
        default = ["dep:gcd-rs"]
        wide = ["base/wide", "unused?/loud"]"#,
    );
    let algo_code = r#"
        #[macro_use] extern crate base;
        pub use base::{Number, twice};
        pub use gcd;
        pub mod base_again { pub mod base { pub use base::*; } }
        #[cfg(feature = "unused")] pub use unused::*;
        pub mod io { pub fn six() -> crate::Number { twice!(crate::Number(3)) } }
        #[macro_export] macro_rules! wide { () => { cfg!(feature = "wide") } }"#;
    let base_code = r#"
        pub struct Number(pub u64);
        #[cfg(feature = "wide")] pub const BITS: u8 = 64;
        #[cfg(not(feature = "wide"))] pub const BITS: u8 = 32;
        pub const SLOW: bool = cfg!(feature = "slow");
        #[macro_export] macro_rules! twice { ($x:expr) => { $crate::Number($x.0 * 2) } }"#;
    let main = r#"
        use my_algo::{gcd::gcd, io::six};
        use std::io;
        mod base { pub const ONE: u64 = 1; }
        fn main() {
            #[cfg(feature = "local")] let _ = unused::Unmentioned;
            let _ = io::stdout();
            let twelve: short::Number = my_algo::twice!(six());
            let numbers = (twelve.0, gcd(base::ONE), ::io::READ, short::BITS);
            print!("{numbers:?} {} {}", short::SLOW, my_algo::wide!());
        }"#;
    let folder = folder(&[
        ("Cargo.toml", &root),
        ("main.rs", main),
        ("algo/Cargo.toml", &algo),
        ("algo/src/lib.rs", algo_code),
        (
            "base/Cargo.toml",
            &library("base", "[features]\ndefault = ['slow']\nslow = []\nwide = []"),
        ),
        ("base/src/lib.rs", base_code),
        ("gcd/Cargo.toml", &library("gcd-rs", "[lib]\nname = 'gcd'")),
        ("gcd/src/lib.rs", "mod gcd { pub fn gcd(x: u64) -> u64 { x } } pub use gcd::gcd;"),
        ("io/Cargo.toml", &library("io", "")),
        ("io/src/lib.rs", "pub const READ: u8 = 7;"),
        ("unused/Cargo.toml", &library("unused", "[features]\nloud = []")),
        ("unused/src/lib.rs", "pub struct Unmentioned;"),
    ]);
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--offline", "--target-dir=target"]).current_dir(&folder);
    let expected = stdout(&cargo.output().unwrap());
    assert_eq!(expected, "(12, 1, 7, 64) false false");
    let bundle = stdout(&command(&folder, &["main.rs"]));
    assert_eq!(printed(&bundle, &[]), expected);
    assert!(!bundle.contains("struct Unmentioned"));
}

#[test]
fn a_path_dependency_may_declare_a_search() {
    let core = checkout().join("search-core");
    let dependency = format!("[dependencies]\nsearch-core.path = '{}'", core.display());
    let library = "
        use search_core::prelude::*;
        #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
        struct Frog(#[within(0..crate::END)] u8);
        const END: u8 = 9;
        #[moves]
        impl Frog { #[step(cost = 1)] fn hop(&self) -> Self { Self(self.0 + 1) } }
        pub fn hops(to: u8) -> u64 { Frog(0).search().to(Frog(to)).cost().unwrap().unwrap() }";
    let folder = folder(&[
        ("task/Cargo.toml", &manifest(2021, "frogs.path = '../frogs'")),
        ("task/main.rs", "fn main() { print!(\"{}\", frogs::hops(5)); }"),
        ("frogs/Cargo.toml", &(package("frogs", 2021) + &dependency)),
        ("frogs/src/lib.rs", library),
    ]);
    let output = command(&folder, &["task/main.rs"]);
    assert_eq!(printed(&stdout(&output), &[]), "5");
    assert!(!stderr(&output).contains("search-core"), "{}", stderr(&output));
}

#[test]
fn a_path_dependency_that_cannot_be_inlined_is_named() {
    let manifest = manifest(2021, "tool.path = 'tool'");
    let (plain, main) = (package("tool", 2021), "fn main() {\ntool::run!(); }");
    let macros = plain.clone() + "[lib]\nproc-macro = true";
    let files = |main, tool, code, script| {
        [
            ("main.rs", main),
            ("Cargo.toml", &*manifest),
            ("tool/Cargo.toml", tool),
            ("tool/src/lib.rs", code),
            ("tool/build.rs", script),
        ]
    };
    assert_refused(&files(main, &*macros, "", ""), &["main.rs:2", "`tool`", "proc-macro"]);
    let script = "fn main() { println!(\"cargo::rustc-cfg=fast\"); }";
    assert_refused(&files(main, &plain, "", script), &["main.rs:2", "build script sets"]);
    let code = "include!(concat!(env!(\"OUT_DIR\"), \"/table.rs\"));";
    let main = "fn main() { let _ = tool::TABLE; }";
    assert_refused(&files(main, &plain, code, ""), &["lib.rs:1", "output of a build script"]);

    let main = "#[cfg(not(ONLINE_JUDGE))] use tool::*;\nfn main() {}\n";
    assert_eq!(bundle(&files(main, &macros, "", "fn main() {}"), &[]), main);
}

#[test]
fn other_crates_are_left_alone_and_checked_against() {
    // The patch stands in for a registry.
    let patch = "[patch.crates-io]\nreader-rs = { path = \"reader\" }";
    let manifest = manifest(2021, &format!("reader-rs = \"0.0.7\"\n{patch}"));
    let reader = package("reader-rs", 2021) + "[lib]\nname = \"reader\"";
    let files = |main| {
        [
            ("main.rs", main),
            ("Cargo.toml", &*manifest),
            ("reader/Cargo.toml", &*reader),
            ("reader/src/lib.rs", "pub fn top() -> i32 { 4 }"),
        ]
    };
    let main = "use reader::top;\nfn main() { top(); }\n";
    let output = command(&folder(&files(main)), &["main.rs"]);
    assert_eq!(stdout(&output), main);
    assert!(!stderr(&output).contains("warning"), "{}", stderr(&output));
    assert_refused(&files("fn main() {\nreader::top() }"), &["main.rs:2", "mismatched types"]);
    assert_refused(&files("use reader::top;\nuse utl::n; fn main() {}"), &["main.rs:2", "`utl`"]);

    let alone = command(&folder(&files(main)[..1]), &["main.rs"]);
    assert_eq!(stdout(&alone), main);
    assert!(stderr(&alone).contains("not checked, because it needs the crate `reader`"));
}

#[test]
fn the_edition_is_the_packages() {
    let (old, new) = (manifest(2021, ""), manifest(2024, ""));
    let main = "fn gen() {}\nfn main() { 1 + true; }";
    assert_refused(&[("Cargo.toml", &old), ("main.rs", main)], &["main.rs:2", "cannot add"]);
    assert_refused(&[("Cargo.toml", &new), ("main.rs", main)], &["main.rs:1", "`gen`"]);
}

#[test]
fn it_warns_only_if_the_package_has_another_library() {
    let warnings = |path: &str| {
        let dependencies = format!(
            "sc = {{ package = \"search-core\", path = '{path}' }}\n\
             [dev-dependencies]\nnever-downloaded = \"1\""
        );
        let folder = folder(&[
            ("Cargo.toml", &manifest(2024, &dependencies)),
            ("main.rs", "fn main() { sc::Pos::new(0, 0); }"),
            ("old/Cargo.toml", &package("search-core", 2024)),
            ("old/src/lib.rs", ""),
        ]);
        let output = command(&folder, &["main.rs", "--max-size=0"]);
        assert!(stdout(&output).contains("struct Pos"));
        stderr(&output)
    };
    let same = warnings(checkout().join("search-core").to_str().unwrap());
    assert!(!same.contains("search-core"), "{same}");
    assert!(warnings("old").contains("differs from the search-core in"));
}

#[test]
fn an_edition_that_is_too_old_is_named() {
    let manifest = manifest(2018, "");
    let files = |main| [("Cargo.toml", &*manifest), ("main.rs", main)];
    // Before 2021 this iterates over references.
    let main = "fn main() { let _: Option<&u8> = [1_u8].into_iter().next(); }";
    assert_refused(&files(main), &["in edition 2018", "raise `edition`", "main.rs:1"]);
    assert_eq!(bundle(&files("fn main() {}\n"), &[]), "fn main() {}\n");
}

#[test]
fn a_file_without_main_is_named() {
    for source in ["pub fn f() { search_core::Pos::new(0, 0); }", "use crate::Sibling;", ""] {
        assert_refused(&[("main.rs", source)], &["main.rs: there is no `fn main`"]);
    }
    let written = "macro_rules! program { () => { fn main() {} } }\nprogram!();\n";
    assert_eq!(bundle(&[("main.rs", written)], &[]), written);
}
