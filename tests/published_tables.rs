//! The examples count the states of puzzles as the OEIS does. CI runs the slow ones in release.

use crate::programs::example;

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
