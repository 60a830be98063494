//! Bundles solutions against toy libraries, which show one rule at a time and compile at once.

use std::fs;
use std::process::Command;

use crate::bundle::{self, Bundle, Limit};
use crate::compiler::Compiler;
use crate::solution::Solution;

/// A checked bundle of a program that imports all of the library, and whose `main` has this body.
fn build(library: &str, main: &str, limit: &Limit) -> Bundle {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("main.rs");
    fs::write(&file, format!("use search_core::*; fn main() {{ {main} }}")).unwrap();
    let solution = Solution::read(&file, None).unwrap();
    let compiler = Compiler::new(&solution, None);
    let bundle = bundle::build(&solution, &[("lib.rs", library)], compiler, limit).unwrap();
    assert_eq!(bundle.unchecked, None);
    bundle
}

fn within(bytes: usize) -> Limit {
    Limit { bytes, keeps_names: true }
}

fn bundle(library: &str, main: &str) -> String {
    let bundle = build(library, main, &within(usize::MAX));
    assert_eq!(bundle.unshaken, None);
    bundle.text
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
    output_with(bundle, &[])
}

fn output_with(bundle: &str, options: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bundle.rs"), bundle).unwrap();
    let mut rustc = Command::new("rustc");
    let status = rustc
        .args(["--edition=2024", "-Awarnings", "bundle.rs"])
        .args(options)
        .current_dir(&folder)
        .status();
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
    assert_words(&bundle, "VecDeque helper", "by_ Unnamed BTreeSet Prose Advice");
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
    assert_words(&bundle, "bool", "spare Unreached");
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
fn what_the_compiler_misses_comes_back() {
    let library = "
        use std::ops::Neg;
        pub trait Idle { fn idle(&self) -> &str; }
        impl Idle for u8 { fn idle(&self) -> &str { \"never run\" } }
        impl Idle for u16 { fn idle(&self) -> &str { \"\" } }
        pub fn minus(x: i32, _: impl Idle) -> i32 { x.neg() }
        pub fn unreached() { let by_dead_code = 0; }";
    let bundle = bundle(library, "fn other() { unreached() } print!(\"{}\", minus(1, 0_u8));");
    assert_words(&bundle, "Neg u8 unreached", "never u16 by_dead_code");
    assert_eq!(output(&bundle), "-1");
}

#[test]
fn macros_and_modules_keep_their_meanings() {
    let library = "
        mod a { pub const N: u8 = 1; pub fn get() -> String { format!(\"{N}\") } }
        mod b { pub const N: u8 = 2; pub fn get() -> String { format!(\"{N}\") } }
        macro_rules! twice { ($($value:expr),+) => {{ let it = 2; 0 $(+ it * $value)+ }} }
        pub fn all() -> String {
            let (get, it) = (b::get(), 5);
            format!(\"{}{get} {}\", a::get(), twice!(it + 1, 3))
        }";
    assert_eq!(output(&bundle(library, "print!(\"{}\", all());")), "12 18");
}

#[test]
fn a_repetition_may_hold_another() {
    let library = "
        macro_rules! sums { ($([$($term:tt)*] $name:ident;)*) => { $(pub fn $name() -> u8 { $($term)* })* } }
        sums! { [1 + 2] three; [4] four; }";
    assert_eq!(output(&bundle(library, "print!(\"{} {}\", three(), four());")), "3 4");
}

#[test]
fn a_field_stays_for_its_parameter_where_only_a_bound_has_another() {
    let library = "
        pub trait Shape<T> { type Axis; }
        impl Shape<u8> for () { type Axis = u8; }
        pub struct Rules<T, K: Shape<T>, W> { axis: K::Axis, paid: Option<W>, unread: u8 }
        pub fn axis() -> u8 { Rules::<u8, (), u8> { axis: 7, paid: Some(1), unread: 0 }.axis }";
    let bundle = bundle(library, "print!(\"{}\", axis());");
    assert_words(&bundle, "paid", "unread");
    assert_eq!(output(&bundle), "7");
}

const BRANCHES: &str = r#"
    pub trait Cost { const SIGNED: bool; }
    impl Cost for u64 { const SIGNED: bool = false; }
    impl Cost for i64 { const SIGNED: bool = true; }
    const BIG_KERNEL: bool = true;
    const SMALL_KERNEL: bool = true;
    const SIGNED_KERNEL: bool = true;

    pub struct Search { clock: Option<&'static str> }
    impl Search {
        pub fn new() -> Self { Self { clock: None } }
        pub fn timeout(mut self) -> Self { self.clock = Some("timed "); self }
        pub fn run<C: Cost>(self) {
            if let Some(clock) = self.clock { print!("{clock}") }
            if const { BIG_KERNEL } { print!("a big kernel, which takes more room than the next ") }
            if const { SMALL_KERNEL } { print!("small ") }
            if const { SIGNED_KERNEL && C::SIGNED } { print!("signed ") }
            if const { size_of::<(C, usize)>() < 16 } { narrow_machine() }
            if C::SIGNED { return print!("BellmanFord") }
            print!("Dijkstra");
        }
    }
    fn narrow_machine() { print!("32-bit ") }"#;

fn bare(main: &str) -> Bundle {
    build(BRANCHES, main, &within(0))
}

#[test]
fn a_branch_goes_only_if_no_machine_takes_it() {
    let bundle = bare("Search::new().run::<u64>();").text;
    assert_words(&bundle, "Dijkstra 32-bit", "BellmanFord i64 KERNEL {clock}");
    let bundle = bare("Search::new().timeout().run::<i64>();").text;
    assert_words(&bundle, "", "Dijkstra");
    assert_eq!(output(&bundle), "timed BellmanFord");
}

#[test]
fn every_setting_of_a_cfg_keeps_its_branches() {
    let main = "
        #[cfg(all(judge, not(debug_assertions)))] type Weight = i64;
        #[cfg(not(all(judge, not(debug_assertions))))] type Weight = u64;
        if cfg!(timed) { Search::new().timeout().run::<u64>() } else { Search::new().run::<Weight>() }";
    let bundle = bare(main).text;
    assert_eq!(output(&bundle), "Dijkstra");
    assert_eq!(output_with(&bundle, &["--cfg=judge", "-O"]), "BellmanFord");
    assert_eq!(output_with(&bundle, &["--cfg=timed"]), "timed Dijkstra");
}

#[test]
fn code_that_only_another_machine_compiles_is_not_trusted() {
    let main = |code| {
        format!("#[cfg(elsewhere)] {{ std::os::elsewhere(); {code} }} Search::new().run::<u64>();")
    };
    assert!(bare(&main("Search::new().timeout();")).unshaken.is_some());
    assert_words(&bare(&main("")).text, "C::SIGNED{unreachable!()}", "BellmanFord");
}

#[test]
fn kernels_go_in_if_they_are_of_use_and_fit() {
    let fit = |bytes| build(BRANCHES, "Search::new().run::<u64>();", &within(bytes));
    let all = fit(usize::MAX);
    assert!(all.left_out.is_empty());
    assert_eq!(fit(all.text.len() + 1).text, all.text);
    assert_eq!(fit(all.text.len()).left_out, ["SMALL_KERNEL"]);
    let small = fit(all.text.len() - 70);
    assert_eq!(small.left_out, ["BIG_KERNEL"]);
    assert_eq!(output(&small.text), "small Dijkstra");
}

#[test]
fn names_are_shortened_only_to_fit() {
    let main = "Search::new().run::<u64>();";
    let size = bare(main).text.len();
    let fit = |bytes| build(BRANCHES, main, &Limit { bytes, keeps_names: false });
    assert!(!fit(size + 1).has_short_names && !fit(size / 2).has_short_names);
    let short = fit(size);
    assert!(short.has_short_names && short.text.len() < size);
    assert_words(&short.text, "Search", "narrow_machine");
    assert_eq!(output(&short.text), "Dijkstra");
}

#[test]
fn a_method_of_which_nothing_is_left_is_not_called() {
    let library = r#"
        pub struct Search { clock: Option<&'static str>, limit: Option<u8>, list: Vec<u8> }
        trait Parent { fn at(index: u8) -> Self; }
        impl Parent for () { fn at(_: u8) {} }
        fn root<P: Parent>() -> P { P::at(0) }
        struct Engine { limit: Option<u8> }
        impl Engine { fn run(&self) { if let Some(limit) = self.limit { print!("within {limit} ") } } }
        impl Search {
            pub fn new() -> Self { Self { clock: None, limit: None, list: vec![1] } }
            pub fn timeout(mut self) -> Self { self.clock = Some("timed "); self.limit = Some(3); self }
            fn is_timed(&self) -> bool { self.clock.is_some() }
            fn look(&self, _: u8) -> Result<(), ()> { if let Some(it) = self.clock { print!("{it}") } Ok(()) }
            fn clear(&self) {}
            pub fn run(mut self) -> Result<(), ()> {
                let ticks = self.is_timed();
                if ticks { print!("ticking ") }
                self.look(0)?;
                Engine { limit: self.limit }.run();
                let () = root();
                self.clear();
                self.list.clear();
                let flag = false;
                let flag = !flag;
                print!("{} {}", self.list.len(), if flag { "shadowed" } else { "" });
                Ok(())
            }
        }"#;
    let plain = bundle(library, "Search::new().run();");
    assert_words(&plain, "", "is_timed look ticking within");
    assert_eq!(output(&plain), "0 shadowed");
    let timed = bundle(library, "Search::new().timeout().run();");
    assert_eq!(output(&timed), "ticking timed within 3 0 shadowed");
}

#[test]
fn attributes_and_lifetimes_are_abbreviated() {
    let library = "
        pub struct Text<'a>(pub &'a str);
        impl<'a> Text<'a> {
            #[inline(always)] pub fn first(&self, other: &Text<'_>) -> usize { self.second(other) }
            #[inline(always)] fn second(&self, other: &Text<'_>) -> usize { other.0.len() }
        }";
    let bundle = bundle(library, "print!(\"{}\", Text(\"\").first(&Text(\"ab\")));");
    assert_eq!(bundle.matches("inline(always)").count(), 1);
    assert_words(&bundle, "first second", "'_");
    assert_eq!(output(&bundle), "2");
}

#[test]
fn short_names_spare_the_variants_that_are_printed() {
    let library = "
        #[derive(Debug)] pub enum Answer { Reachable, Unreachable }
        enum Status { Exhausted, Interrupted }
        fn status_of_the_search() -> Status { Status::Exhausted }
        pub fn ask() -> Answer {
            match status_of_the_search() { Status::Exhausted => Answer::Reachable, _ => Answer::Unreachable }
        }";
    let main = "print!(\"{:?}\", ask());";
    let bytes = bundle(library, main).len();
    let short = build(library, main, &Limit { bytes, keeps_names: false });
    assert_words(&short.text, "", "Exhausted");
    assert_eq!(output(&short.text), "Reachable");
}
