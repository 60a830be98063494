//! The command's flags, messages and files.

use std::fs;

use crate::{command, folder, stderr, stdout};

const MAIN: &str = "fn main() {}\n";

#[test]
fn the_released_flags_still_work() {
    let folder = folder(&[("main.rs", MAIN)]);
    assert_eq!(stdout(&command(&folder, &["main.rs", "--long-names"])), MAIN);
    for (flag, file) in [("-o", "short.rs"), ("--output", "long.rs")] {
        assert_eq!(stdout(&command(&folder, &["main.rs", flag, file])), "");
        assert_eq!(fs::read_to_string(folder.path().join(file)).unwrap(), MAIN);
    }
    for (flags, word) in
        [(["-h", "--help"], "--max-size"), (["-V", "--version"], "search-bundle 0.")]
    {
        for flag in flags {
            assert!(stdout(&command(&folder, &[flag])).contains(word), "{flag}");
        }
    }
}

#[test]
fn it_prints_the_size_and_warns_over_the_limit() {
    let message = |size: usize, options: &[&str]| {
        let source = format!("{}\n{MAIN}", " ".repeat(size - MAIN.len() - 1));
        let output = command(&folder(&[("main.rs", &source)]), &[&["main.rs"], options].concat());
        assert_eq!(stdout(&output).len(), size);
        stderr(&output)
    };
    assert_eq!(message(65_536, &[]), "the bundle is 65536 bytes (64 KiB)\n");
    assert!(message(65_537, &[]).contains("warning: that is over the limit of 64 KiB"));
    assert!(!message(65_537, &["--max-size", "65"]).contains("warning"));
}

#[test]
fn it_never_overwrites_an_input_nor_spoils_an_old_output() {
    let main = "mod part; fn main() { include_str!(\"data\"); }";
    let files = [("main.rs", main), ("part.rs", "// Mine."), ("data", "1"), ("bad.rs", "fn")];
    let folder = folder(&files);
    for output in ["main.rs", "./part.rs", "data"] {
        let refusal = command(&folder, &["main.rs", "-o", output]);
        assert!(!refusal.status.success() && stderr(&refusal).contains("overwrite"));
    }
    assert!(!command(&folder, &["bad.rs", "-o", "part.rs"]).status.success());
    for (name, before) in files {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), before);
    }
}
