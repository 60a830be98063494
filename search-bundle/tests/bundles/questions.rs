//! Each question, bundled alone, against Cargo's build of the same solution.

#[allow(clippy::pedantic)]
#[path = "../solutions/mazes.rs"]
mod mazes;

use crate::{bundle, printed, solution};

fn check(question: &str) {
    let source = solution("mazes");
    let is_other =
        |line: &&str| line.trim().starts_with('"') && !line.contains(&format!("\"{question}\""));
    let mut lines: Vec<_> = source.lines().filter(|line| !is_other(line)).collect();
    let main = format!("fn main() {{ print!(\"{{}}\", answers({question:?})); }}");
    lines.push(&main);

    let bundle = bundle(&[("main.rs", &lines.join("\n"))], &["--long-names"]);
    assert!(bundle.len() < 1 << 16, "{}", bundle.len());
    let expected = mazes::answers(question);
    assert!(expected.matches("Ok(Some").count() > 3, "{expected}");
    assert_eq!(printed(&bundle, &[]), expected);
}

macro_rules! questions {
    ($($question:ident)*) => {$(
        #[test]
        fn $question() {
            check(stringify!($question));
        }
    )*};
}

questions!(cost path distances nearest_first a_star ida_star bidirectional shortest_paths count_paths);
