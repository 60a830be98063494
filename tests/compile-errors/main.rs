//! Each file in `ui/` makes one mistake, and its snapshot holds what the user then reads.
//!
//! After a deliberate change, `TRYBUILD=overwrite cargo test --test compile_errors` rewrites them.

mod no_mistake;

use std::process::Command;
use std::{env, fs};

/// The compiler that wrote the snapshots. Others word their part of a message differently.
const SNAPSHOT_COMPILER: &str = "rustc 1.95.";

#[test]
fn compile_errors_match_their_snapshots() {
    let rustc = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    let version = Command::new(rustc).arg("--version").output().unwrap().stdout;
    let demanded = ["CI", "TRYBUILD"].iter().any(|name| env::var_os(name).is_some());
    if !version.starts_with(SNAPSHOT_COMPILER.as_bytes()) && !demanded {
        eprintln!("skipped: the snapshots are those of {SNAPSHOT_COMPILER}x; set CI=1 to compare");
        return;
    }
    // With no passing case, trybuild checks all the files in one run of cargo and builds none. An
    // error that only monomorphisation raises would need a `TestCases` of its own, with a `pass`.
    trybuild::TestCases::new().compile_fail("ui/*.rs");
}

#[test]
fn compile_errors_come_one_to_a_mistake_and_name_nothing_hidden() {
    let mut snapshots = 0;
    for path in fs::read_dir("ui").unwrap().map(|entry| entry.unwrap().path()) {
        if path.extension().is_none_or(|extension| extension != "stderr") {
            continue;
        }
        snapshots += 1;
        let (name, text) = (path.file_stem().unwrap(), fs::read_to_string(&path).unwrap());
        let lines: Vec<_> = text.lines().collect();
        let errors: Vec<_> = lines.windows(2).filter(|it| it[0].starts_with("error")).collect();
        match name.to_str().unwrap() {
            "independent_mistakes" => assert_eq!(errors.len(), 3),
            "half_typed_method" => assert!(!text.contains("moves") && !text.contains("Lift")),
            "second_moves_block" => {
                assert!(errors[0][0].contains("takes_one_moves_block_so_merge_the_two"));
                continue;
            }
            // The compiler repeats this for each generated impl.
            "missing_clone" | "missing_hash" => {
                assert!(errors.iter().all(|it| it[0] == errors[0][0]));
            }
            "moves_without_derive" => assert!(errors[0][0].contains("derive(SearchSpace)")),
            name => assert_eq!(errors.len(), 1, "{name}"),
        }
        for error in errors {
            let (headline, place) = (error[0], error[1]);
            assert!(!headline.contains("__") && !headline.contains("private"), "{headline}");
            assert!(place.contains("ui/"), "{headline} points at {place}");
        }
    }
    assert!(snapshots > 0);
}
