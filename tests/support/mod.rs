//! What the tests of every subject share.

pub mod report;
mod walkers;

use std::process::Command;

use search_core::Path;
use search_core::prelude::*;
use search_core::private::Reversible;
pub(crate) use walkers::for_each_walker;
pub use walkers::{Shifter, Walker, open_grid};

/// An answer with its error, if any, reduced to the variant's name.
pub type Answer<T> = Result<T, String>;

pub fn brief<T>(answer: Result<T, SearchError>) -> Answer<T> {
    answer.map_err(|error| format!("{error:?}").split(' ').next().unwrap().to_owned())
}

pub fn fails<T>(variant: &str) -> Answer<T> {
    Err(variant.to_owned())
}

/// Gives every test for `until` one type, so that a declaration compiles its engines once.
pub fn goal<S>(test: &dyn Fn(&S) -> bool) -> &dyn Fn(&S) -> bool {
    test
}

/// The same for heuristics.
pub fn estimate<S, C>(heuristic: &dyn Fn(&S) -> C) -> &dyn Fn(&S) -> C {
    heuristic
}

/// The heuristic that knows nothing.
pub fn blind<'a, S, C: Default>() -> &'a dyn Fn(&S) -> C {
    &|_| C::default()
}

/// Asks for the cost of `goal` in every way that goes forward and stops there.
#[track_caller]
#[allow(clippy::needless_pass_by_value)]
pub fn assert_forward<'w, S: Moves<Cost: Default> + Copy + 'w>(
    search: impl Fn() -> Search<'w, 'static, S>,
    goal: S,
    expected: Answer<Option<S::Cost>>,
) {
    for (question, answer) in forward_answers(&search, goal) {
        assert_eq!(answer, expected, "{question} of {}", std::any::type_name::<S>());
    }
}

fn forward_answers<'w, S: Moves<Cost: Default> + Copy + 'w>(
    search: &dyn Fn() -> Search<'w, 'static, S>,
    goal: S,
) -> [(&'static str, Answer<Option<S::Cost>>); 5] {
    let query = || search().to(goal);
    let guided = || query().heuristic(blind());
    let cost_of = |path: Option<Path<S>>| {
        path.inspect(|path| assert!(*path.end() == goal)).map(|path| path.cost())
    };
    [
        ("cost", brief(query().cost())),
        ("path", brief(query().path().map(cost_of))),
        ("A* cost", brief(guided().cost())),
        ("A* path", brief(guided().path().map(cost_of))),
        ("IDA*", brief(guided().iterative_deepening().path().map(cost_of))),
    ]
}

/// The same with bidirectional search too, for moves that are truly reversible.
#[track_caller]
pub fn assert_both_ways<'w, S: Moves<Cost: Default> + Reversible + Copy + 'w>(
    search: impl Fn() -> Search<'w, 'static, S>,
    goal: S,
    expected: Answer<Option<S::Cost>>,
) {
    assert_eq!(brief(search().to(goal).bidirectional().cost()), expected, "bidirectional");
    assert_forward(search, goal, expected);
}

pub fn panic_message<T>(f: impl FnOnce() -> T) -> String {
    let panic = std::panic::catch_unwind(std::panic::AssertUnwindSafe(f)).err().expect("a panic");
    *panic.downcast().unwrap()
}

#[track_caller]
pub fn assert_mentions(message: &impl ToString, parts: &[&str]) {
    let message = message.to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message:?} lacks one of {parts:?}");
}

/// Runs the current test again in a process of its own, and gives what `f` returns there. `shell`
/// is a command that prepares that process, or nothing.
pub fn in_child_process(shell: &str, f: impl FnOnce() -> String) -> String {
    const MARK: &str = "the child answers: ";
    if std::env::var_os("IS_CHILD").is_some() {
        println!("{MARK}{}", f());
        std::process::exit(0);
    }
    let program = std::env::current_exe().unwrap();
    let mut command =
        Command::new(if shell.is_empty() { &program } else { "sh".as_ref() as &std::path::Path });
    if !shell.is_empty() {
        command.arg("-c").arg(format!(r#"{shell}; exec "$0" "$@""#)).arg(&program);
    }
    command.args(["--exact", "--nocapture", std::thread::current().name().unwrap()]);
    let output = command.env("IS_CHILD", "1").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let answer = text.split_once(MARK).map(|(_, answer)| answer.trim_end().to_owned());
    answer.unwrap_or_else(|| panic!("{}", String::from_utf8_lossy(&output.stderr)))
}
