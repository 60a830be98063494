//! Solutions in a Cargo package: its edition, its dependencies and its own library.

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
fn other_crates_are_left_alone_and_checked_against() {
    let manifest = manifest(2021, "reader-rs = { path = \"reader\" }");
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
