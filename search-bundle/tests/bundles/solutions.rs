//! Solutions as people write them: in several files, with conditions, and with mistakes.

use crate::{assert_refused, bundle, printed, solution};

#[test]
fn module_files_are_found_as_the_compiler_finds_them() {
    let main = r#"
        mod a;
        /// Docs.
        #[cfg_attr(loud, path = "loud.rs", allow(unused))]
        #[cfg_attr(not(feature = "local"), cfg_attr(not(plain), path = "judge.rs"))]
        pub(crate) mod chosen;
        #[cfg_attr(feature = "local", path = "absent.rs")]
        #[cfg_attr(not(feature = "local"), path = "loud.rs")]
        mod trace;
        #[cfg(feature = "local")]
        mod tester;
        #[cfg(at_home)]
        mod outer { mod unwritten; }
        #[cfg(test)]
        mod tests;
        fn main() { print!("{} {} {}", a::b::c::d::N, chosen::N, trace::N); }"#;
    let files = [
        ("main.rs", main),
        ("a.rs", "//! Docs.\npub mod b; // No line end."),
        ("a/b/mod.rs", "pub mod c { #[path = \"other.rs\"] pub mod d; }"),
        ("a/b/c/other.rs", "pub const N: u8 = 1;"),
        ("chosen.rs", "pub const N: u8 = 2;"),
        ("judge.rs", "pub const N: u8 = 3;"),
        ("loud.rs", "pub const N: u8 = 4;"),
    ];
    let bundle = bundle(&files, &[]);
    assert!(!bundle.contains("tester") && !bundle.contains("tests"), "{bundle}");
    assert_eq!(printed(&bundle, &[]), "1 3 4");
    assert_eq!(printed(&bundle, &["--cfg=loud"]), "1 4 4");
    assert_eq!(printed(&bundle, &["--cfg=plain"]), "1 2 4");
}

#[test]
fn included_files_are_inlined() {
    let main = r#"
        include!("parts/items.rs");
        #[cfg(feature = "local")]
        include!("parts/items.rs");
        #[cfg(feature = "local")]
        const SAMPLE: &str = include_str!("absent.txt");
        macro_rules! text { () => { ::std::include_str!(concat!("parts/", "text.txt")) } }
        fn main() {
            print!("{:?} {:?} {} {}", text!(), BYTES, 2 * include!("parts/sum.rs"), one());
        }
        #[cfg(test)]
        mod tests { const SAMPLE: &str = include_str!("secret.txt"); }"#;
    let files = [
        ("main.rs", main),
        (
            "parts/items.rs",
            "const BYTES: &[u8; 1] = include_bytes!(\"byte\");\nfn one() -> u8 { 1 }",
        ),
        ("parts/byte", "A"),
        ("parts/sum.rs", "1 + 2 // No line end."),
        ("parts/text.txt", "\"a\" \\ {b}\r\n"),
        ("secret.txt", "only for tests"),
    ];
    let bundle = bundle(&files, &[]);
    assert!(!bundle.contains("only for tests"));
    assert_eq!(printed(&bundle, &[]), r#""\"a\" \\ {b}\r\n" [65] 6 1"#);
}

#[test]
fn mistakes_are_reported_with_file_line_and_cause() {
    let refused = |main: &str, words| assert_refused(&[("main.rs", main)], words);
    assert_refused(&[], &["cannot read main.rs"]);
    refused("\nfn main() { 1 + }", &["main.rs:2", "syntax error"]);
    refused("\nfn main() {", &["main.rs:2", "not closed"]);
    refused("\nmod gone;", &["main.rs:2", "gone.rs"]);
    refused("fn main() {}\n#[cfg(any(unix, windows))] mod gone;", &["main.rs:2", "gone.rs"]);
    refused("#[path = \"main.rs\"] mod me;", &["main.rs:1", "itself"]);
    refused("fn main() {}\ninclude!(\"main.rs\");", &["main.rs:2", "itself"]);
    refused("fn main() {\nprint!(\"{}\", include_str!(\"a\")); }", &["main.rs:2", "cannot read a"]);
    refused("mod util { pub fn n() {} }\nfn main() { utl::n() }", &["main.rs:2", "`utl`"]);
    refused("fn gen() {}\nfn main() { 1 + true; }", &["main.rs:2", "cannot add `bool`"]);
}

#[test]
fn mistakes_in_declarations_are_too() {
    let with = |from, to| solution("hide_and_seek").replace(from, to);
    assert_refused(&[("main.rs", &with("#[moves]", ""))], &["main.rs:10", "`#[moves]`"]);
    assert_refused(
        &[("main.rs", "mod seeker;"), ("seeker.rs", &with("cost = 1", "cots = 1"))],
        &["seeker.rs:10", "did you mean `cost`"],
    );
    assert_refused(
        &[("main.rs", "macro_rules! declare { () => {\n#[moves] impl Floor {} } }")],
        &["main.rs:2", "inside a macro"],
    );
    // Only the compiler finds this one, and words it with the library's advice.
    assert_refused(
        &[("main.rs", &with("= 0)", "= 1..3)"))],
        &["main.rs:8", "cannot return `Seeker`"],
    );
}
