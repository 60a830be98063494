//! The puzzle examples as programs, on good and bad input.

use super::{assert_has, assert_refuses, example};

const SLIDING: &str = "sliding_puzzle";
const CUBE: &str = "pocket_cube";
const JUGS: &str = "water_jugs";

const BLANK_FIRST: &str = "0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15";
const BLANK_LAST: &str = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0";

#[test]
fn each_solves_its_sample_and_gives_help() {
    for (name, answer, help) in [
        (SLIDING, "Output:\n22\n", "--count SIZE"),
        (CUBE, "Output:\n9 ", "--count"),
        (JUGS, "Output:\n6\n", "--explain"),
    ] {
        assert_has(&example(name).answer(""), answer);
        assert_has(&example(name).arg("--help").answer(""), help);
    }
}

#[test]
fn boards_of_any_shape_are_solved() {
    for (board, answer) in [
        ("0 1\n2 3", "0\n\n"),
        ("1 4 2\n3 5 0", "3\nLeft Up Left\n"),
        ("2 1\n4 3\n5 0", "3\nLeft Up Up\n"),
        ("1 4 2 3 5 8 6 7 0", "4\nUp Left Up Left\n"),
    ] {
        assert_eq!(example(SLIDING).answer(board), answer, "{board}");
    }
}

#[test]
fn exactly_half_of_the_smallest_boards_are_solvable() {
    // The blank can only circle, which keeps the tiles' clockwise order.
    for blank in 0..4 {
        for order in ["132", "321", "213", "123", "231", "312"] {
            let mut ring: Vec<_> = order.chars().collect();
            ring.insert(blank, '0');
            let board = format!("{} {}\n{} {}", ring[0], ring[1], ring[3], ring[2]);
            if "13213".contains(order) {
                example(SLIDING).answer(board);
            } else {
                assert_has(&example(SLIDING).refusal(board), "unsolvable");
            }
        }
    }
}

#[test]
fn bad_boards_are_refused() {
    assert_refuses(
        SLIDING,
        &[
            ("0 1 2 3 4 5 6 7 8 9 10 11 12 13 15 14", "unsolvable"),
            ("0 1\n1 3", "line 2: tile 1 appears twice"),
            (
                "0 1\n2 4",
                "line 2: the tile in column 2 is `4`; expected a whole number from 0 to 3",
            ),
            ("0 1\n2", "line 2: the tile in column 2 is missing"),
            ("0 1\n2 3 4", "line 2: extra `4`"),
            ("0 1 2", "line 1: the board is 1x3"),
            (&"0 ".repeat(25), "at most 16 cells"),
        ],
    );
    for size in ["4x4", "1x5", "200x200", "three"] {
        assert_has(&example(SLIDING).arg("--count").arg(size).refusal(""), "at most 12 cells");
    }
    let no_threads = example(SLIDING).arg("--count").arg("2x2").arg("--threads").arg("0");
    assert_eq!(no_threads.refusal(""), "`--threads` is `0`; expected 1 to 1024");
    assert_eq!(example(SLIDING).arg("--count").refusal(""), "`--count` needs a SIZE");
}

#[test]
fn the_blank_may_end_last() {
    for (board, answer) in [
        ("1 2\n3 0", "0\n\n"),
        ("0 1 3\n4 2 5", "3\nRight Down Right\n"),
        ("1 2 3 4 5 6 7 8 9 0 10 11 13 14 15 12", "3\nRight Right Down\n"),
    ] {
        assert_eq!(example(SLIDING).arg("--blank-last").answer(board), answer, "{board}");
    }
}

#[test]
fn an_unsolvable_board_is_told_whether_the_other_goal_would_do() {
    let (first, last) = (example(SLIDING), example(SLIDING).arg("--blank-last"));
    assert_has(&first.refusal(BLANK_LAST), "it can be solved with `--blank-last`");
    assert_has(&last.refusal(BLANK_FIRST), "it can be solved without `--blank-last`");
    // On a board of odd width, moves lead from either goal to the other.
    assert_has(&first.refusal("2 1 3 4 5 6 7 8 0"), "also cannot be solved with `--blank-last`");
    assert_has(&last.refusal("2 1 3 4 5 6 7 8 0"), "also cannot be solved without `--blank-last`");
}

/// Good instances need the tables, which are slow to build, so they are with the published tables.
#[test]
fn bad_instances_are_refused() {
    let program = || example(SLIDING).arg("--instances").arg("-");
    let count = "expected 18 values (a number, 16 tiles and a length), but found";
    for (line, message) in [
        ("2 0 1 2 3 57".to_owned(), format!("{count} 6")),
        (format!("2 {BLANK_FIRST}"), format!("{count} 17")),
        (format!("2 {BLANK_FIRST} 0 0"), format!("{count} 19")),
        (format!("two {BLANK_FIRST} 0"), "the instance's number is `two`".into()),
        (format!("2 {BLANK_FIRST} -1"), "the length is `-1`".into()),
        (
            format!("2 {} 0", BLANK_FIRST.replace("15", "16")),
            "the tile in column 17 is `16`".into(),
        ),
        (format!("2 {} 0", BLANK_FIRST.replace("15", "3")), "tile 3 appears twice".into()),
        (format!("2 {BLANK_LAST} 0"), "the board is unsolvable".into()),
    ] {
        let refusal = program().refusal(format!("1 {BLANK_FIRST} 0\n\n{line}\n"));
        assert_has(&refusal, &format!("line 3: {message}"));
    }
    assert_eq!(program().refusal(" \n"), "line 1: the input ends before the first instance");
    let other_goal = program().arg("--blank-last").refusal(format!("1 {BLANK_FIRST} 0"));
    assert_has(&other_goal, "line 1: the board is unsolvable");
    assert_has(&program().arg("--count").arg("2x2").refusal(""), "either `--count` or");
    assert_has(&program().arg("--threads").arg("2").refusal(""), "`--threads` needs `--count`");
    for extra in ["board.txt", "--explain"] {
        assert_has(&program().arg(extra).refusal(""), "`--instances` takes neither");
    }
}

#[test]
fn short_scrambles_are_undone() {
    // A commutator of two faces has order 6.
    let scrambles = format!("R\nU U\nR U2 F’\nF F'\n{}", "R U R' U' ".repeat(6));
    assert_eq!(example(CUBE).answer(scrambles), "1 R'\n1 U2\n3 F U2 R'\n0\n0\n");
}

#[test]
fn a_solution_solves_its_scramble() {
    let scramble = "R U2 F' R2 U F2 R' U' F R U2 R' F2 U R2 F U'";
    let answer = example(CUBE).answer(scramble);
    let (length, turns) = answer.split_once(' ').unwrap();
    assert_eq!(length, turns.split(' ').count().to_string());
    assert_eq!(example(CUBE).answer(format!("{scramble} {turns}")), "0\n");
}

#[test]
fn bad_scrambles_are_refused() {
    assert_refuses(
        CUBE,
        &[("R\nR L", "line 2: unknown turn `L`; expected U, R or F"), ("R3", "unknown turn `R3`")],
    );
    assert_has(&example(CUBE).arg("-").refusal(""), "the input ends before a scramble");
}

#[test]
fn jugs_tell_each_move() {
    for (input, answer) in [
        ("3 5\n2", "2\nfill jug 2: [0, 5]\npour jug 2 into jug 1: [3, 2]\n"),
        ("2 4 7\n5", "2\nfill jug 3: [0, 0, 7]\npour jug 3 into jug 1: [2, 0, 5]\n"),
        ("4 6\n3", "-1\n"),
        ("4\n5", "-1\n"),
    ] {
        assert_eq!(example(JUGS).answer(input), answer, "{input}");
    }
}

#[test]
fn bad_jugs_are_refused() {
    assert_refuses(
        JUGS,
        &[
            ("3 5", "line 2: the input ends before the amount"),
            ("3 0\n1", "line 1: a jug's size is `0`"),
            ("1 2 3 4\n1", "line 1: there are more than 3 jugs"),
            ("3 5\n4\n4", "line 3: extra `4`"),
        ],
    );
}

#[test]
fn a_round_of_trades_is_shown_only_if_it_gains() {
    let program = example("currency_arbitrage");
    assert_eq!(program.answer("A B 2\nB C 5\nC A 0.1\nA A 1\n"), "no arbitrage\n");
    let round = "1.000000 A buys 2.000000 B\n2.000000 B buys 1.200000 A\n";
    assert_eq!(program.answer("A B 2\r\nB A 0.4\r\nB A 0.6\r\nB C 9"), round);
    super::assert_has(&program.refusal("A B 0\n"), "line 1: the rate is `0`");
}

#[test]
fn rates_may_come_from_a_spreadsheet_and_in_either_case() {
    let program = example("currency_arbitrage");
    let round = "1.000000 CHF buys 4.000000 PLN\n4.000000 PLN buys 1.200000 CHF\n";
    for rates in [
        "CHF PLN 4\npln Chf 0.3",
        "CHF,PLN,4\nPLN, CHF, 0.3",
        "From;To;Rate\r\n\"CHF\";\"PLN\";\"4\"\r\nPLN;CHF;0.3\r\n",
    ] {
        assert_eq!(program.answer(rates), round);
    }
    super::assert_refuses(
        "currency_arbitrage",
        &[
            ("CHF,PLN,four\nPLN,CHF,0.3", "line 1: the rate is `four`"),
            ("CHF PLN 4,1", "line 1: the rate is `4,1`"),
            ("CHF,PLN,4,1", "line 1: extra `1`"),
            ("CHF,,4", "line 1: the currency bought is missing"),
        ],
    );
}
