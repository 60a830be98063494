//! The flags of each example. Those that change its answer are tested beside that answer.

use std::fs::read_to_string;

use super::{assert_has, example, file};

/// Each example, and its own flags as `--help` lists them.
const FLAGS: [(&str, &[&str]); 11] = [
    ("currency_arbitrage", &[]),
    ("dungeon", &[]),
    ("easy_shortest_distance", &["--svg FILE"]),
    ("game_map", &["--map FILE", "--prepare"]),
    ("hide_and_seek", &["--dot FILE"]),
    ("pocket_cube", &["--count"]),
    ("road_network", &["--from NODE", "--to NODE", "--trips FILE", "--prepare"]),
    ("sliding_puzzle", &["--count SIZE", "--threads COUNT", "--instances FILE", "--blank-last"]),
    ("turning_maze", &[]),
    ("water_jugs", &[]),
    ("wizard_in_maze", &["--svg FILE"]),
];

#[test]
fn help_lists_every_flag_under_both_of_its_names() {
    for (name, flags) in FLAGS {
        let help = example(name).arg("--help").answer("");
        assert_eq!(example(name).arg("-h").answer(""), help);
        assert_has(&help, &format!("Usage: {name} [FILE] [--explain] [--help]"));
        for flag in flags {
            assert_has(&help, &format!("\n  {flag}\n"));
        }
    }
}

#[test]
fn a_missing_value_and_an_unknown_flag_are_refused() {
    for (name, flags) in FLAGS {
        assert_has(&example(name).arg("--fast").refusal(""), "unknown option `--fast`");
        for (flag, value) in flags.iter().filter_map(|flag| flag.split_once(' ')) {
            assert_eq!(example(name).arg(flag).refusal(""), format!("`{flag}` needs a {value}"));
        }
    }
}

#[test]
fn puzzles_and_maps_read_a_dash_or_a_file_and_explain_after_the_answer() {
    for (name, input) in [
        ("game_map", "version 1\n0 built-in 12 5 0 0 1 0 1\n"),
        ("pocket_cube", "R U\n"),
        ("road_network", "p sp 2 1\na 1 2 7\n"),
        ("sliding_puzzle", "1 0\n2 3\n"),
        ("water_jugs", "3 5\n2\n"),
    ] {
        let answer = example(name).answer(input);
        assert_eq!(example(name).arg("-").answer(input), answer);
        assert_eq!(example(name).arg(&file(&format!("{name}.in"), input)).answer(""), answer);
        let explained = example(name).arg("--explain").answer(input);
        let (before, after) = explained.split_once("\nAlgorithm: ").expect("an explanation");
        // `game_map` explains each trip, and so prints its summary after that.
        let rest = answer.strip_prefix(before).expect("the answer comes first");
        assert!(!before.is_empty() && after.ends_with(rest), "{explained}");
    }
}

/// What an example writes to the file after `option`, beside its usual answer.
fn drawn(name: &str, option: &str, input: &str) -> String {
    let path = file(&format!("{name}.picture"), "");
    assert_eq!(example(name).arg(option).arg(&path).answer(input), example(name).answer(input));
    read_to_string(path).unwrap()
}

#[test]
fn the_examples_draw() {
    assert_has(&drawn("hide_and_seek", "--dot", "5 17"), r"x = 17\ncost 2");
    let svg = drawn("easy_shortest_distance", "--svg", "1 4\n2 1 1 1");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let last_text = document.descendants().rfind(|node| node.has_tag_name("text")).unwrap();
    assert_eq!(last_text.text(), Some("3"));
    let refusal = example("hide_and_seek").arg("--dot").arg("absent/x.dot").refusal("5 17");
    assert_has(&refusal, "cannot write `absent/x.dot`");
}

#[test]
fn the_front_page_picture_is_current() {
    let svg = drawn("wizard_in_maze", "--svg", include_str!("../../docs/wizard.txt"));
    assert!(
        svg.lines().eq(include_str!("../../docs/wizard.svg").lines()),
        "run `cargo run --example wizard_in_maze -- docs/wizard.txt --svg docs/wizard.svg`"
    );
}
