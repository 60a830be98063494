//! Submit-ready solutions, against the real library.

use std::fmt::Write;
use std::fs;

use crate::{Program, bundle, checkout, printed, solution};

const KIB: usize = 1024;
/// What a short solution may take without the kernels.
const SHORT: usize = 60 * KIB;
const SIDE: usize = 60;

/// The least cost of each of `count` states, by relaxing every step until nothing changes.
fn relax(count: usize, start: usize, steps: impl Fn(usize) -> Vec<(usize, i64)>) -> Vec<i64> {
    let mut costs = vec![-1; count];
    costs[start] = 0;
    let mut changed = std::collections::VecDeque::from([start]);
    while let Some(from) = changed.pop_front() {
        for (to, step) in steps(from) {
            if costs[to] < 0 || costs[from] + step < costs[to] {
                costs[to] = costs[from] + step;
                changed.push_back(to);
            }
        }
    }
    costs
}

/// The walls of a grid that is large enough for the kernels. One row is closed, and the rest
/// follow no simple pattern.
fn is_wall(cell: usize) -> bool {
    cell / SIDE == 50 || (cell < SIDE * SIDE - 1 && (cell * cell + 50) % 101 < 15)
}

/// The open cells at most two rows and columns from a cell, and whether each is adjacent to it.
fn around(cell: usize) -> impl Iterator<Item = (usize, bool)> {
    let near = |at: usize| at.saturating_sub(2)..SIDE.min(at + 3);
    let (row, col) = (cell / SIDE, cell % SIDE);
    let cells = near(row).flat_map(move |r| {
        near(col).map(move |c| (r * SIDE + c, r.abs_diff(row) + c.abs_diff(col) == 1))
    });
    cells.filter(|&(cell, _)| !is_wall(cell))
}

fn table<T: std::fmt::Display>(gap: &str, cell: impl Fn(usize) -> T) -> String {
    (0..SIDE * SIDE).fold(String::new(), |mut text, at| {
        write!(text, "{}{}", cell(at), if at % SIDE == SIDE - 1 { "\n" } else { gap }).unwrap();
        text
    })
}

#[test]
fn hide_and_seek_is_small_and_readable() {
    let source = format!("\u{FEFF}{}", solution("hide_and_seek")).replace('\n', "\r\n");
    let bundle = bundle(&[("main.rs", &source)], &["--max-size=0"]);
    assert!(bundle.len() <= SHORT, "{}", bundle.len());

    let (own, library) = bundle.split_once("// search-core 0.").unwrap();
    assert!(own.starts_with("//! Baekjoon 13549"));
    assert!(own.contains("\n        [Self(self.0 - 1), Self(self.0 + 1)] // Either way.\n"));
    for word in ["Licence: MIT OR Apache-2.0", "Source hash: ", "fn zero_one_bfs"] {
        assert!(library.contains(word), "it lacks `{word}`");
    }
    for word in ["#[doc", "panic!()", "svg", "struct Grid", "struct Path", "RadixHeap"] {
        assert!(!library.contains(word), "it holds `{word}`");
    }

    let steps = |x: usize| [(x.wrapping_sub(1), 1), (x + 1, 1), (x * 2, 0)];
    let costs = relax(100_001, 5, |x| steps(x).into_iter().filter(|it| it.0 <= 100_000).collect());
    let program = Program::new(&bundle, &["--edition=2021", "-Dwarnings"]);
    for hider in [0, 17, 77_777, 99_999] {
        assert_eq!(program.answer(&format!("5 {hider}\n")), format!("{}\n", costs[hider]));
    }
}

#[test]
fn the_manuals_inline_wizard_is_small_with_a_path_and_a_cfg() {
    let source = manuals_program(1).replace(".cost()", ".path().map(|it| it.map(|it| it.cost()))");
    let bundle = check_wizard(&source, "--long-names");
    assert!(bundle.contains("BRANCHLESS_KERNEL:bool=true") && !bundle.contains("JumpPoint"));
}

#[test]
fn the_manuals_declared_wizard_is_small_with_a_path_and_a_cfg() {
    let source = manuals_program(2).replace(".cost()?", ".path()?.map(|path| path.cost())");
    check_wizard(&source, "--max-size=0");
}

fn manuals_program(nth: usize) -> String {
    let page = fs::read_to_string(checkout().join("docs/contests.md")).unwrap();
    page.split("```rust,no_run\n").nth(nth).unwrap().split("```").next().unwrap().into()
}

fn check_wizard(source: &str, option: &str) -> String {
    let source = format!("{source}#[cfg(debug_assertions)] const _: () = ();");
    let bundle = bundle(&[("main.rs", &source)], &[option]);
    assert!(bundle.len() < 64 * KIB, "{}", bundle.len());

    let steps = |cell| around(cell).map(|(to, is_walk)| (to, i64::from(!is_walk))).collect();
    let teleports = relax(SIDE * SIDE, 0, steps)[SIDE * SIDE - 1];
    assert!(teleports > 0);
    let maze = table("", |cell| if is_wall(cell) { '#' } else { '.' });
    let program = Program::new(&bundle, &["--edition=2024", "-Dwarnings"]);
    assert_eq!(program.answer(&format!("60 60\n1 1\n60 60\n{maze}")), format!("{teleports}\n"));
    bundle
}

#[test]
fn easy_shortest_distance_is_right_with_every_kernel() {
    let bundle = bundle(&[("main.rs", &solution("easy_shortest_distance"))], &["--max-size=512"]);

    assert!(bundle.contains("SHIFTS_KERNEL:bool=true"));

    let goal = 1830;
    let steps = |cell| around(cell).filter(|it| it.1).map(|it| (it.0, 1)).collect();
    let costs = relax(SIDE * SIDE, goal, steps);
    assert!(costs.iter().filter(|&&cost| cost > 0).count() > 100);
    let map = table(" ", |cell| if cell == goal { 2 } else { u8::from(!is_wall(cell)) });
    let expected = table(" ", |cell| if is_wall(cell) { 0 } else { costs[cell] });
    let program = Program::new(&bundle, &["--edition=2021", "-Dwarnings"]);
    assert_eq!(program.answer(&format!("60 60\n{map}")), expected);
}

#[test]
fn short_names_make_two_declarations_fit() {
    let bundle = bundle(&[("main.rs", &solution("two_searches"))], &[]);
    assert!(bundle.len() < 64 * KIB && !bundle.contains("RadixHeap"), "{}", bundle.len());

    let toll = |cell: usize| if is_wall(cell) { 1 << 40 } else { 1 + i64::from(cell % 7 > 2) };
    let steps = |cell: usize| {
        let is_adjacent =
            |to: &usize| (to / SIDE).abs_diff(cell / SIDE) + (to % SIDE).abs_diff(cell % SIDE) == 1;
        let near = cell.saturating_sub(SIDE)..(cell + SIDE + 1).min(SIDE * SIDE);
        near.filter(is_adjacent).map(|to| (to, toll(to))).collect()
    };
    let cost = relax(SIDE * SIDE, 0, steps)[SIDE * SIDE - 1];
    let hops = relax(1000, 1, |node| vec![((node + 1) % 1000, 1), (node * 7 % 1000, 1)]);
    let sum: i64 = (0..).zip(hops).map(|(node, hops)| node * hops).sum();
    let program = Program::new(&bundle, &["--edition=2021"]);
    assert_eq!(program.answer(&table(" ", toll)), format!("{cost}\n{sum}\n"));
}

#[test]
fn random_graphs_agree_with_bellman_ford() {
    let bundle = bundle(&[("main.rs", &solution("random_graphs"))], &["--max-size=0"]);
    assert!(!bundle.contains("_KERNEL") && !bundle.contains("BellmanFord<"));
    assert_eq!(printed(&bundle, &[]), "agreed");
}

#[test]
fn hashed_states_fit_the_default_limit() {
    let source =
        solution("hide_and_seek").replace("struct Seeker", "#[search(hashed)] struct Seeker");
    let bundle = bundle(&[("main.rs", &source)], &[]);
    assert!(bundle.len() < 64 * KIB && !bundle.contains("struct Marks"), "{}", bundle.len());
}

/// The solution also has every way to import, and code that only the judge enables.
#[test]
fn every_question_survives() {
    let bundle = bundle(&[("main.rs", &solution("questions"))], &["--max-size=0"]);
    assert!(!bundle.contains("BellmanFord<"), "it was shaken less");
    let expected = "Some(6) 6 6 1 Some(6) Some(6) Some(6) Pos { row: 0, col: 0 } \
                    StateLimit { limit: 1 } Ok(Some(5)) Ok(Some(1.5))";
    assert_eq!(printed(&bundle, &["--cfg=judge"]), expected);
}

#[test]
fn graphs_and_every_kind_of_cost_bundle() {
    let bundle = bundle(&[("main.rs", &solution("edge_lists"))], &["--max-size=0"]);
    assert!(!bundle.contains("Sidetrack"), "it was shaken less");
    assert_eq!(printed(&bundle, &["-Dwarnings"]), "Some(Lex(2, -2)) Some(1) Some((7, 1))");
}

#[test]
fn an_inline_search_that_names_its_types_fits_the_default_limit() {
    let bundle = bundle(&[("main.rs", &solution("inline_digits"))], &["--long-names"]);
    assert!(bundle.len() < 64 * KIB, "{}", bundle.len());

    let program = Program::new(&bundle, &["--edition=2021", "-Dwarnings"]);
    for k in [6, 41, 79_992] {
        let steps = |rest| (0..10).zip(rest * 10..).map(|(digit, to)| (to % k, digit)).collect();
        // State `k` is the empty number, whose first digit is not 0.
        let first = || (1..10).zip(1..).map(|(digit, to): (_, usize)| (to % k, digit)).collect();
        let least = relax(k + 1, k, |rest| if rest == k { first() } else { steps(rest) })[0];
        assert_eq!(program.answer(&format!("{k}\n")), format!("{least}\n"));
    }
}
