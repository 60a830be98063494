//! The contest examples as programs, on good and bad input.

use super::{assert_has, assert_refuses, example, file};

const SEEK: &str = "hide_and_seek";
const WIZARD: &str = "wizard_in_maze";
const DISTANCE: &str = "easy_shortest_distance";
const TURNING: &str = "turning_maze";

/// One input for each example, and its answer.
const SOLVED: [(&str, &str, &str); 4] = [
    (SEEK, "3 13\n", "1\n"),
    (WIZARD, "2 6\n1 1\n2 6\n..#.##\n#####.\n", "2\n"),
    (DISTANCE, "2 4\n2 1 0 1\n1 1 0 1\n", "0 1 0 -1\n1 2 0 -1\n"),
    (TURNING, "S..\n##E\n", "1003\n"),
];

#[test]
fn a_pipe_a_dash_and_a_file_give_exactly_the_answer() {
    for (name, input, answer) in SOLVED {
        assert_eq!(example(name).answer(input), answer);
        assert_eq!(example(name).arg("-").answer(input), answer);
        assert_eq!(example(name).arg(&file(&format!("{name}.in"), input)).answer(""), answer);
    }
}

#[test]
fn edge_cases_are_solved() {
    for (name, input, answer) in [
        (SEEK, "0 0", "0\n"),
        (SEEK, "0 1", "1\n"),
        (SEEK, "100000 0", "100000\n"),
        (SEEK, "3125 100000", "0\n"),
        (WIZARD, "1 1\n1 1\n1 1\n.", "0\n"),
        (WIZARD, "1 4\n1 1\n1 4\n.##.", "-1\n"),
        (WIZARD, "3 3\n3 3\n1 1\n.##\n###\n##.", "1\n"),
        (DISTANCE, "1 1\n2", "0\n"),
        (DISTANCE, "3 1\n1\n1\n2", "2\n1\n0\n"),
        (TURNING, "E.S", "2002\n"),
        (TURNING, "S#E", "-1\n"),
    ] {
        assert_eq!(example(name).answer(input), answer, "{name} on {input:?}");
    }
}

#[test]
fn numbers_of_every_length_are_printed() {
    let input = format!("1 100002\n2{}\n", " 1".repeat(100_001));
    let distances: Vec<_> = (0..100_002).map(|distance| distance.to_string()).collect();
    assert!(example(DISTANCE).answer(input) == distances.join(" ") + "\n");
}

#[test]
fn a_full_size_maze_is_solved() {
    // Every other row is a wall, and each takes a teleport to cross.
    let two_rows = format!("{}\n{}\n", ".".repeat(1000), "#".repeat(1000));
    let input = format!("1000 1000\n1 1\n999 1000\n{}", two_rows.repeat(500));
    assert_eq!(example(WIZARD).answer(input), "499\n");
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    for (name, input, answer) in SOLVED {
        let marked = format!("\u{FEFF}{input}");
        let spellings = [
            input.replace('\n', "\r\n"),
            input.replace('\n', "\r"),
            input.replace('\n', " \t\n"),
            input.replace('\n', "\n\n \n"),
            input.replace(' ', "\t"),
            input.replace(' ', "   "),
            input.replace(' ', "\u{A0}").replace('\n', "\u{A0}\n"),
            input.trim_end().to_owned(),
            format!("\n  {input}"),
            marked.clone(),
        ];
        let encodings = [
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ];
        for bytes in spellings.map(String::into_bytes).into_iter().chain(encodings) {
            assert_eq!(example(name).answer(&bytes), answer, "{}", bytes.escape_ascii());
        }
    }
}

#[test]
fn without_input_the_sample_is_solved_and_explained() {
    for (name, answer, algorithm) in [
        (SEEK, "2\n", "0-1 BFS"),
        (WIZARD, "2\n", "0-1 BFS"),
        (DISTANCE, "3 4 5 6 0 -1\n", "BFS"),
        (TURNING, "2012\n", "Dijkstra"),
    ] {
        let output = example(name).answer("");
        assert_has(&output, "built-in sample");
        assert_has(&output, &format!("Output:\n{answer}"));
        assert_has(&output, &format!("Algorithm: {algorithm}, chosen at compile time because"));
    }
}

#[test]
fn an_explanation_follows_the_answer() {
    let routes = [
        ["   2. Teleport to 12, cost 0\n", "   3. Walk to 13, cost 1\n"],
        ["Teleport { rows: 1, cols: 2 } to (2, 6), cost 1\n", "  S*#*##\n  #####E\n"],
        ["from (2, 2) to (1, 1) costs 2:\n", "S#.\n"],
        ["   3. Turn to (1, 3) facing Down, cost 1000\n", "  S>v\n  ##E\n"],
    ];
    for ((name, input, answer), route) in SOLVED.into_iter().zip(routes) {
        let output = example(name).arg("--explain").answer(input);
        assert!(output.starts_with(&format!("{answer}\nAlgorithm: ")), "{output}");
        for part in route.into_iter().chain(["Queue:     ", "Table:     "]) {
            assert_has(&output, part);
        }
        assert!(!output.contains(" \n"), "something is left blank:\n{output}");
    }
    assert_has(&example(TURNING).arg("--explain").answer("S#E"), "No route");
    assert_has(&example(SEEK).arg("--explain").answer("4 4"), "no move");
}

#[test]
fn help_gives_the_usage_and_the_input_format() {
    for (name, ..) in SOLVED {
        let help = example(name).arg("--help").answer("");
        assert_has(&help, &format!("Usage: {name} [FILE] [--explain] [--help]"));
        assert_has(&help, "Input: ");
    }
}

#[test]
fn bad_arguments_are_refused() {
    assert_has(&example(SEEK).arg("--fast").refusal("1 2"), "unknown option `--fast`");
    assert_has(&example(SEEK).arg("a").arg("b").refusal(""), "`b` is a second file");
    assert_has(&example(SEEK).arg("absent.in").refusal(""), "cannot read `absent.in`");
    assert_has(&example(SEEK).arg(&file("empty.in", "")).refusal(""), "line 1: the input ends");
}

#[test]
fn bad_numbers_are_refused() {
    let cases = [
        ("5", "line 1: K is missing"),
        ("\n\n5 6 7", "line 3: extra `7` at the end of the line"),
        ("5 6\n7", "line 2: extra `7` after the end"),
        ("-1 5", "line 1: N is `-1`; expected a whole number from 0 to 100000"),
        ("5 100001", "line 1: K is `100001`"),
        ("5 1.5", "line 1: K is `1.5`"),
        ("5 \u{200B}6", r"line 1: K is `\u{200b}6`"),
        ("5 999999999999999999999999999999", "line 1: K is `999999999999999999999999...`"),
    ];
    assert_refuses(SEEK, &cases);
}

#[test]
fn bad_mazes_are_refused() {
    let cases = [
        ("0 2", "line 1: the height is `0`"),
        ("2 2\n1 1", "line 3: the input ends before the goal"),
        ("2 2\n0 1\n2 2\n..\n..", "line 2: the start's row is `0`"),
        ("2 2\n1 1\n2 3\n..\n..", "line 3: the goal's column is `3`"),
        ("2 2\n1 1\n2 2\n#.\n..", "line 2: the start is on a wall"),
        ("2 2\n1 1\n2 2\n..\n.#", "line 3: the goal is on a wall"),
        ("2 2\n1 1\n2 2\n..\n", "line 5: the input ends before row 2 of 2"),
        ("2 2\n1 1\n2 2\n..\n\n...", "line 6: row 2 has width 3, not 2"),
        ("2 2\n1 1\n2 2\n..\n.é", "line 5: unknown cell `é` in column 2; expected `.` or `#`"),
        ("2 2\n1 1\n2 2\n..\n..\n..", "line 6: extra `..`"),
    ];
    assert_refuses(WIZARD, &cases);

    let cases = [
        ("..\n.E", "line 2: the grid ends with no start `S`"),
        ("SE\nE.", "line 2: a second end `E` in column 1"),
        ("SE\n.", "line 2: row 2 has width 1, not 2"),
    ];
    assert_refuses(TURNING, &cases);
}

#[test]
fn bad_maps_are_refused() {
    let cases = [
        ("2 2\n1 1\n1 0", "line 3: the grid ends with no goal `2`"),
        ("2 2\n2 1\n\n1 2", "line 4: a second goal `2` in column 2"),
        ("2 2\n2 3\n1 1", "line 2: unknown cell `3` in column 2"),
        ("2 2\n2 1\n101", "line 3: unknown cell `101` in column 1"),
        ("2 2\n2\n1 1 1", "line 2: row 1 has width 1, not 2"),
        ("7000 7000\n2 1", "line 2: row 1 has width 2, not 7000"),
        ("9999999 9999999\n2", "line 1: a grid of 9999999x9999999 is over the limit of 50000000"),
    ];
    assert_refuses(DISTANCE, &cases);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let output = example(SEEK).arg("--explain").unheard("100000 0");
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
