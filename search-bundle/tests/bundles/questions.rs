//! Each question, bundled alone, against Cargo's build of the same solution.

#[allow(clippy::pedantic)]
#[path = "../solutions/mazes.rs"]
mod mazes;
#[allow(clippy::pedantic)]
#[path = "../solutions/terrains.rs"]
mod terrains;

use crate::{bundle, printed, solution};

/// The bundle of a solution without the arms of its other questions.
fn checked(name: &str, question: &str, option: &str, expected: &str) -> String {
    let source = solution(name);
    let (mut kept, mut lines) = (Vec::new(), source.lines());
    while let Some(line) = lines.next() {
        if !line.trim().starts_with('"') || line.contains(&format!("\"{question}\"")) {
            kept.push(line);
        } else if line.ends_with('{') {
            lines.find(|line| line.trim() == "}");
        }
    }
    let main = format!("fn main() {{ print!(\"{{}}\", answers({question:?})); }}");
    kept.push(&main);

    let bundle = bundle(&[("main.rs", &kept.join("\n"))], &[option]);
    assert!(expected.matches("Ok(Some").count() > 3, "{expected}");
    assert_eq!(printed(&bundle, &[]), expected);
    bundle
}

fn in_mazes(question: &str) {
    let bundle = checked("mazes", question, "--long-names", &mazes::answers(question));
    assert!(bundle.len() < 1 << 16, "{}", bundle.len());
}

fn in_terrains(question: &str) {
    let bundle = checked("terrains", question, "--max-size=512", &terrains::answers(question));
    assert_eq!(bundle.contains("struct JumpPoint"), question == "jump_points");
    assert!(!bundle.contains("BellmanFord<"), "it was shaken less");
}

macro_rules! questions {
    ($check:ident: $($question:ident)*) => {$(
        #[test]
        fn $question() {
            $check(stringify!($question));
        }
    )*};
}

questions!(in_mazes: cost path distances nearest_first a_star ida_star bidirectional shortest_paths count_paths);
questions!(in_terrains: jump_points walk_costs regions repair);
