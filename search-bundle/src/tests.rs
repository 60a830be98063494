//! Bundles solutions against toy libraries, which show one rule at a time and compile at once.

use std::fs;
use std::process::Command;

use crate::bundle;
use crate::compiler::Compiler;
use crate::library::Library;
use crate::solution::Solution;

/// A checked bundle of a program that imports all of the library, and whose `main` has this body.
fn bundle_within(max_size: usize, files: &[(&str, &str)], main: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("main.rs");
    fs::write(&file, format!("use search_core::*; fn main() {{ {main} }}")).unwrap();
    let (solution, library) = (Solution::read(&file, None).unwrap(), Library::new(files).unwrap());
    let bundle =
        bundle::build(&solution, &library, Compiler::new(&solution, None), max_size).unwrap();
    assert_eq!(bundle.unchecked, None);
    bundle.text
}

fn bundle(library: &str, main: &str) -> String {
    bundle_within(usize::MAX, &[("lib.rs", library)], main)
}

/// Asserts which words the library in a bundle has. Each list is split at spaces.
#[track_caller]
fn assert_words(bundle: &str, kept: &str, dropped: &str) {
    let library = bundle.split_once("mod search_core").unwrap().1;
    for word in kept.split_whitespace() {
        assert!(library.contains(word), "`{word}` is missing from {library}");
    }
    for word in dropped.split_whitespace() {
        assert!(!library.contains(word), "`{word}` is in {library}");
    }
}

fn output(bundle: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bundle.rs"), bundle).unwrap();
    let mut rustc = Command::new("rustc");
    let status =
        rustc.args(["--edition=2024", "-Awarnings", "bundle.rs"]).current_dir(&folder).status();
    assert!(status.unwrap().success());
    String::from_utf8(Command::new(folder.path().join("bundle")).output().unwrap().stdout).unwrap()
}

#[test]
fn items_go_by_their_paths_and_members_by_their_types() {
    let library = "
        pub use a::{Unnamed, Used};
        mod a {
            use std::collections::{BTreeSet, VecDeque};
            use crate::b::{helper as renamed, Inner};
            /// Prose.
            #[diagnostic::on_unimplemented(message = \"Advice\")]
            trait Sized2 {}
            impl Sized2 for u8 {}
            pub struct Used(VecDeque<Inner>);
            pub struct Unnamed(BTreeSet<u8>);
            fn helper() { let by_other_module = 0; }
            impl Used {
                pub fn new() -> Self { debug_assert!({ let by_assertion = 0; true }); Self([Inner::make()].into()) }
                pub fn len(&self) -> usize where u8: Sized2 { renamed() + self.size() }
                pub fn path(&self) { let by_local = 0; }
                pub fn get(&self) { let by_arity = 0; }
                fn first(&self) { let by_privacy = 0; }
                fn size(&self) -> usize { 1 }
                fn make() { let by_other_type = 0; }
            }
            impl Unnamed { pub fn len(&self) { let by_dead_type = 0; } }
        }
        mod b {
            pub struct Inner;
            impl Inner {
                pub fn make() -> Self { Self }
                pub fn size(&self) { let by_other_self = 0; }
            }
            pub(crate) fn helper() -> usize { 2 }
        }";
    let main = "let path = [1]; path.get(0); path.first(); print!(\"{}\", Used::new().len());";
    let bundle = bundle(library, main);
    assert_words(&bundle, "VecDeque renamed", "by_ Unnamed BTreeSet Prose Advice");
    assert_eq!(output(&bundle), "3");
}

#[test]
fn an_impl_stays_wherever_the_compiler_could_choose_it() {
    let library = "
        pub struct Probe<T>(pub T);
        pub trait Natural {}
        impl<T: Natural> Probe<T> { pub fn kind(&self) -> u8 { 1 } }
        pub trait Fallback { fn kind(&self) -> u8 { 0 } fn spare(&self) {} }
        impl<T> Fallback for Probe<T> {}
        macro_rules! naturals { ($($t:ty)*) => { $(impl Natural for $t {})* } }
        naturals!(bool);
        pub struct Cell;
        impl Natural for Cell {}
        pub fn cell() -> Cell { Cell }

        pub struct Unreached;
        impl Natural for Unreached {}
        pub trait Custom {}
        impl Custom for Unreached {}
        impl<T: Custom> Natural for Vec<T> {}
        macro_rules! customs { ($($t:ty)*) => { $(impl Custom for ($t, Unreached) {})* } }
        customs!(u8);
        macro_rules! defaults { ($($t:ident)*) => { $(impl Default for $t { fn default() -> Self { $t } })* } }
        defaults!(Unreached);";
    let main = "print!(\"{:?}\", [Probe(true).kind(), Probe(cell()).kind(), Probe(1.0).kind()]);";
    let bundle = bundle(library, main);
    assert_words(&bundle, "naturals", "spare Unreached Custom customs defaults");
    assert_eq!(output(&bundle), "[1, 1, 0]");
}

#[test]
fn a_variant_that_nothing_names_goes_with_its_arm() {
    let library = "
        pub enum Error { First(u8), Made { by: u8 }, Matched(u8), Never(u8) }
        impl Error {
            pub fn code(&self) -> u8 {
                match self {
                    Self::First(_) => 1,
                    Self::Made { by } => *by,
                    Self::Matched(_) => 3,
                    Self::Never(_) => 4,
                }
            }
        }
        pub enum Side { Left, Middle, Right }
        pub fn fail() -> Error { Error::Made { by: Side::Right as u8 } }";
    let bundle =
        bundle(library, "if let Error::Matched(_) = fail() {} print!(\"{}\", fail().code());");
    assert_words(&bundle, "Matched", "Never");
    assert_eq!(output(&bundle), "2");
}

#[test]
fn the_library_and_the_solution_do_not_capture_each_others_names() {
    let library = "
        pub struct Path;
        impl Path {
            pub fn len(&self) -> usize { vec![1; self.key()].len() }
            pub(crate) fn key(&self) -> usize { 2 }
        }";
    let source = "
        trait Keyed { fn key(&self) -> usize { 7 } }
        impl Keyed for Path {}
        print!(\"{} {}\", Path.len(), Path.key()); }
        macro_rules! vec { ($($any:tt)*) => { [0] } }
        fn other() {";
    assert_eq!(output(&bundle(library, source)), "2 7");
}

#[test]
fn code_that_is_not_compiled_here_keeps_what_it_names() {
    let library = "pub struct Query; impl Query { pub fn judged(&self) {} pub fn pasted(&self) {} pub fn spare(&self) {} }";
    let main = "
        macro_rules! ask { ($question:ident) => { Query.$question() } }
        #[cfg(judge)] { Query.judged(); ask!(pasted); }";
    assert_words(&bundle(library, main), "judged pasted", "spare");
}

#[test]
fn what_shaking_breaks_is_shaken_less() {
    // The import serves a method, and its trait is not known for that.
    let library = "
        use std::ops::Neg;
        pub fn minus(x: i32) -> i32 { x.neg() }
        pub fn spare() {}";
    assert_words(&bundle(library, "minus(1);"), "Neg", "spare");
    // No path leads to an item that a macro makes.
    let library = "
        macro_rules! made { () => { pub struct Made; impl Hidden for Made {} } }
        trait Hidden {}
        made!();
        pub fn spare() {}";
    assert_words(&bundle(library, "let _ = Made;"), "Made spare", "");
}

const PARTS: &[(&str, &str)] = &[
    (
        "parts.txt",
        "# Parts.\nclock: .timeout\nbig_kernel:\nsmall_kernel:\nshift_kernel: shift | -mut shift\n",
    ),
    (
        "lib.rs",
        r#"
        pub trait Cost { const SIGNED: bool; }
        impl Cost for u64 { const SIGNED: bool = false; }
        impl Cost for i64 { const SIGNED: bool = true; }
        #[cfg(not(omit = "floats"))]
        impl Cost for f64 { const SIGNED: bool = false; }
        #[cfg(not(omit = "big_kernel"))]
        mod big;

        pub struct Search { #[cfg(not(omit = "clock"))] deadline: u8 }
        impl Search {
            pub fn new() -> Self { Self { #[cfg(not(omit = "clock"))] deadline: 0 } }
            #[cfg(not(omit = "clock"))]
            pub fn timeout(self) -> Self { self }
            #[cfg(not(omit = "small_kernel"))]
            pub fn only_in_a_kernel() {}
            pub fn run<C: Cost>(self) -> &'static str {
                #[cfg(not(omit = "big_kernel"))]
                big::run();
                #[cfg(not(omit = "small_kernel"))]
                let small_one = 1;
                #[cfg(not(omit = "shift_kernel"))]
                let shifted = 1;
                #[cfg(omit = "negative")]
                const { assert!(!C::SIGNED) };
                match C::SIGNED {
                    #[cfg(not(omit = "negative"))]
                    true => "BellmanFord",
                    _ => "Dijkstra",
                }
            }
        }"#,
    ),
    ("big.rs", "pub fn run() { let _ = \"a kernel that takes more room than the small one\"; }"),
];

#[test]
fn a_part_goes_in_if_it_is_named_or_the_compiler_misses_it() {
    let bundle = |main| bundle_within(0, PARTS, main);
    assert_words(
        &bundle("Search::new().run::<u64>();"),
        "Dijkstra",
        "deadline f64 BellmanFord cfg",
    );
    let named = bundle("#[cfg(judge)] Search::new().timeout().run::<u64>();");
    assert_words(&named, "deadline timeout", "f64 BellmanFord");
    assert_words(&bundle("Search::new().run::<f64>();"), "f64", "deadline BellmanFord");
    let unreached = bundle("fn solve() { Search::new().run::<i64>(); }");
    assert_words(&unreached, "BellmanFord", "deadline f64");
}

#[test]
fn a_kernel_that_the_compiler_misses_stays() {
    assert_words(&bundle_within(0, PARTS, "Search::only_in_a_kernel();"), "only_in", "timeout");
}

#[test]
fn kernels_go_in_if_they_are_of_use_and_fit() {
    let main = "let mut shift = 0; Search::new().run::<u64>();";
    let all = bundle_within(usize::MAX, PARTS, main);
    assert_words(&all, "big small_one", "shifted");
    assert_eq!(bundle_within(all.len(), PARTS, main), all);
    assert_words(&bundle_within(all.len() - 1, PARTS, main), "big", "small_one");
    assert_words(&bundle_within(all.len() - 50, PARTS, main), "small_one", "big");
    assert_words(
        &bundle_within(usize::MAX, PARTS, &format!("let shift = 0; {main}")),
        "shifted",
        "",
    );
}
