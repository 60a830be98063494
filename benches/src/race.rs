//! Checks that the contenders agree, and times them in turn.

use std::convert::identity;
use std::fmt::Debug;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// A race goes on for this long, and for at least [`LEAST_ROUNDS`].
const DURATION: Duration = Duration::from_secs(1);
const LEAST_ROUNDS: u32 = 3;

/// What a run returned. Calling it gives the answer in the form that is compared.
type Outcome<'a, T> = Box<dyn FnOnce() -> T + 'a>;

/// One way to solve a workload.
pub struct Contender<'a, T> {
    name: &'static str,
    run: Box<dyn Fn() -> Outcome<'a, T> + 'a>,
}

impl<'a, T: 'a> Contender<'a, T> {
    /// A contender whose result is turned into an answer by `summarise`, outside the timed part.
    pub fn new<R: 'a>(name: &'static str, run: impl Fn() -> R + 'a, summarise: fn(R) -> T) -> Self {
        let run = move || -> Outcome<'a, T> {
            let result = black_box(&run)();
            Box::new(move || summarise(result))
        };
        Self { name, run: Box::new(run) }
    }

    /// It is never inlined, so that a profiler can find it by name.
    #[inline(never)]
    fn measured(&self) -> Outcome<'a, T> {
        black_box((self.run)())
    }

    /// Freeing the result is timed too, since some contenders free their tables before they return.
    fn time(&self) -> Duration {
        let began = Instant::now();
        drop(self.measured());
        began.elapsed()
    }
}

/// Each contender's fastest time. Other load only ever adds time, so the fastest is the steadiest.
#[derive(Default)]
pub struct Times {
    pub(crate) declarations: Vec<(&'static str, Duration)>,
    pub(crate) rivals: Vec<(&'static str, Duration)>,
}

/// Races a declaration against a hand-written loop.
pub fn against_loop<T: Debug + Default + PartialEq>(
    declared: impl Fn() -> T,
    by_hand: impl Fn() -> T,
) -> Times {
    let rival = Contender::new("loop", by_hand, identity);
    race(&[Contender::new("declared", declared, identity)], &[rival])
}

/// Races a declaration against the `pathfinding` crate.
pub fn against_pathfinding<T: Debug + Default + PartialEq>(
    declared: impl Fn() -> T,
    theirs: impl Fn() -> T,
) -> Times {
    let rival = Contender::new("pathfinding", theirs, identity);
    race(&[Contender::new("declared", declared, identity)], &[rival])
}

/// Times the contenders in turn, so that a slow spell of the machine falls on all of them.
///
/// # Panics
///
/// If they disagree, if their answer is empty, or if `ONCE` names none of them.
pub fn race<'a, T: Debug + Default + PartialEq + 'a>(
    declarations: &[Contender<'a, T>],
    rivals: &[Contender<'a, T>],
) -> Times {
    let contenders: Vec<_> = declarations.iter().chain(rivals).collect();
    if let Ok(name) = std::env::var("ONCE") {
        run_once(&contenders, &name);
        return Times::default();
    }
    check_agreement(&contenders);

    let mut fastest: Vec<_> = contenders.iter().map(|it| (it.name, Duration::MAX)).collect();
    let (began, mut rounds) = (Instant::now(), 0);
    while rounds < LEAST_ROUNDS || began.elapsed() < DURATION {
        for (contender, (_, time)) in contenders.iter().zip(&mut fastest) {
            *time = contender.time().min(*time);
        }
        rounds += 1;
    }
    let rivals = fastest.split_off(declarations.len());
    Times { declarations: fastest, rivals }
}

fn check_agreement<'a, T: Debug + Default + PartialEq + 'a>(contenders: &[&Contender<'a, T>]) {
    let (first, others) = contenders.split_first().expect("a race has contenders");
    let expected = first.measured()();
    assert!(expected != T::default(), "nothing was solved: the answer is {expected:?}");
    for other in others {
        let answer = other.measured()();
        let (first, other) = (first.name, other.name);
        assert!(answer == expected, "{first}: {}\n{other}: {}", brief(&expected), brief(&answer));
    }
}

fn run_once<'a, T: Debug + 'a>(contenders: &[&Contender<'a, T>], name: &str) {
    let Some(contender) = contenders.iter().find(|it| it.name == name) else {
        let names: Vec<_> = contenders.iter().map(|it| it.name).collect();
        panic!("ONCE is {name:?}, but the contenders are {names:?}");
    };
    println!("{name} answers {}", brief(&contender.measured()()));
}

fn brief(answer: &impl Debug) -> String {
    format!("{answer:?}").chars().take(200).collect()
}
