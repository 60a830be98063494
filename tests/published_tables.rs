//! The examples count the states of puzzles as the OEIS does, and build pattern databases.
//! CI runs the slow ones in release.

use crate::programs::{example, file};

const SLIDING: &str = "sliding_puzzle";
const CUBE: &str = "pocket_cube";

/// What `--count` prints for these numbers of states, from depth 0.
fn census(counts: &str, total: u32) -> String {
    let rows = counts.split_whitespace().enumerate().map(|(depth, n)| format!("{depth} {n}"));
    format!("{}\ntotal {total}\n", rows.collect::<Vec<_>>().join("\n"))
}

#[test]
fn the_8_puzzle_has_the_depths_of_oeis_a089473() {
    let counts = "1 2 4 8 16 20 39 62 116 152 286 396 748 1024 1893 2512 4485 5638 9529 10878 \
                  16993 17110 23952 20224 24047 15578 14560 6274 3910 760 221 2";
    assert_eq!(example(SLIDING).arg("--count").arg("3x3").answer(""), census(counts, 181_440));
    let on_threads = example(SLIDING).arg("--count").arg("3x3").arg("--threads");
    assert_eq!(on_threads.arg("3").answer(""), census(counts, 181_440));
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow without optimisation")]
fn the_5x2_puzzle_has_the_depths_of_oeis_a090036() {
    let counts = "1 2 3 6 11 19 30 44 68 112 176 271 411 602 851 1232 1783 2530 3567 4996 6838 \
                  9279 12463 16597 21848 28227 35682 44464 54597 65966 78433 91725 104896 116966 \
                  126335 131998 133107 128720 119332 106335 91545 75742 60119 45840 33422 23223 \
                  15140 9094 5073 2605 1224 528 225 75 20 2";
    assert_eq!(example(SLIDING).arg("--count").arg("5x2").answer(""), census(counts, 1_814_400));
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow without optimisation")]
fn the_cube_has_the_depths_of_oeis_a079761() {
    let counts = "1 9 54 321 1847 9992 50136 227536 870072 1887748 623800 2644";
    assert_eq!(example(CUBE).arg("--count").answer(""), census(counts, 3_674_160));
}

/// Boards that are ever longer walks from the goal, each with the length that IDA* finds under the
/// tiles' distances from home.
fn instances(blank_last: bool) -> Vec<(String, usize)> {
    let plain = if blank_last { example(SLIDING).arg("--blank-last") } else { example(SLIDING) };
    let mut random = fastrand::Rng::with_seed(15);
    let mut solved = |moves: usize| {
        let mut tiles: Vec<_> = (0..16).map(|tile| tile.to_string()).collect();
        tiles.rotate_left(blank_last.into());
        let mut blank: usize = if blank_last { 15 } else { 0 };
        for _ in 0..moves {
            let is_beside =
                |it: &usize| (it / 4).abs_diff(blank / 4) + (it % 4).abs_diff(blank % 4) == 1;
            let next = random.choice((0..16).filter(is_beside).collect::<Vec<_>>()).unwrap();
            tiles.swap(blank, next);
            blank = next;
        }
        let board = tiles.join(" ");
        let length = plain.answer(&board).lines().next().unwrap().parse().unwrap();
        (board, length)
    };
    (0..20).map(|walk| solved(7 * walk)).collect()
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow without optimisation")]
fn pattern_databases_find_the_least_lengths_in_a_file_from_windows() {
    let (mut text, mut answer) = (vec!["\u{feff}".to_owned()], Vec::new());
    for (number, (board, length)) in (101..).zip(instances(false)) {
        text.push(format!("{number}\t{board} {length} \r\n\r\n"));
        answer.push(format!("{number} {length}\n"));
    }
    let bytes: Vec<_> = text.concat().encode_utf16().flat_map(u16::to_le_bytes).collect();
    let program = example(SLIDING).arg("--instances").arg(&file("instances.txt", bytes));
    assert_eq!(program.answer(""), answer.concat());
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow without optimisation")]
fn with_the_blank_last_every_length_is_found_and_wrong_ones_are_reported() {
    let (mut text, mut answer) = (Vec::new(), Vec::new());
    for (number, (board, length)) in (101..).zip(instances(true)) {
        text.push(format!("{number} {board} {}\n", if number % 10 == 1 { 99 } else { length }));
        answer.push(format!("{number} {length}\n"));
    }
    let output =
        example(SLIDING).arg("--blank-last").arg("--instances").arg("-").run(text.concat());
    assert_eq!(String::from_utf8(output.stdout).unwrap(), answer.concat());
    assert_eq!(output.status.code(), Some(1));
    let complaint = "error: line 1: instance 101 has length 0, but the file says 99; \
                     lengths that differ: 2 of 20\n";
    assert_eq!(String::from_utf8(output.stderr).unwrap(), complaint);
}
