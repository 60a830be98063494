//! Counts sliding puzzles: two bits a state, two threads against one, and `stateright`'s BFS.
//!
//! `-- 4x3` runs the board of 239,500,800 states instead, which takes minutes.

use std::convert::identity;
use std::time::Instant;

use rayon::{ThreadPool, ThreadPoolBuilder};
use search_benches::input::slides;
use search_benches::{Contender, Times, race, run_group};
use search_core::prelude::*;
use stateright::{Checker, Model, Property};

#[derive(SearchSpace, Clone, Copy, PartialEq, Eq, Hash)]
struct Numbered<const WIDTH: usize, const N: usize>(#[within(Permutations)] [u8; N]);

#[moves]
impl<const WIDTH: usize, const N: usize> Numbered<WIDTH, N> {
    #[step(cost = 1)]
    fn slide(self) -> impl Iterator<Item = Self> {
        slides::<WIDTH, N>(self.0).map(Self)
    }
}

#[derive(SearchSpace, Clone, Copy, PartialEq, Eq, Hash)]
struct Hashed([u8; 10]);

#[moves]
impl Hashed {
    #[step(cost = 1)]
    fn slide(self) -> impl Iterator<Item = Self> {
        slides::<5, 10>(self.0).map(Self)
    }
}

const SOLVED: [u8; 10] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

/// The same puzzle for `stateright`. An action is the board that it leads to.
struct Puzzle;

impl Model for Puzzle {
    type State = [u8; 10];
    type Action = [u8; 10];

    fn init_states(&self) -> Vec<Self::State> {
        vec![SOLVED]
    }

    fn actions(&self, &tiles: &Self::State, actions: &mut Vec<Self::Action>) {
        actions.extend(slides::<5, 10>(tiles));
    }

    fn next_state(&self, _: &Self::State, next: Self::Action) -> Option<Self::State> {
        Some(next)
    }

    /// Without a property to check, it would stop at once.
    fn properties(&self) -> Vec<Property<Self>> {
        vec![Property::always("a board", |_, _| true)]
    }
}

/// Counts the states in one way.
type Count = fn() -> u64;

fn pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

/// Races a question on two threads against the same on one, and against `others`.
fn on_threads(parallel: Count, others: &[(&'static str, Count)]) -> Times {
    let (one, two) = (pool(1), pool(2));
    let mut rivals = vec![Contender::new("one thread", || one.install(parallel), identity)];
    rivals.extend(others.iter().map(|&(name, run)| Contender::new(name, run, identity)));
    race(&[Contender::new("declared", || two.install(parallel), identity)], &rivals)
}

fn numbered() -> Search<'static, 'static, Numbered<5, 10>> {
    Numbered(SOLVED).search()
}

fn hashed() -> Search<'static, 'static, Hashed> {
    Hashed(SOLVED).search()
}

fn stateright() -> u64 {
    Puzzle.checker().threads(2).spawn_bfs().join().unique_state_count() as u64
}

/// Each question once, with the peak memory of the process so far, which only grows.
fn four_by_three() {
    let search = || Numbered::<4, 12>(std::array::from_fn(|it| it as u8)).search();
    let questions: [(_, &(dyn Fn() -> u64 + Sync)); 3] = [
        ("census()", &|| search().census().unwrap().total()),
        ("parallel().census()", &|| search().parallel().census().unwrap().total()),
        ("distances()", &|| search().distances().unwrap().len() as u64),
    ];
    for (name, question) in questions {
        let began = Instant::now();
        assert_eq!(pool(2).install(question), 239_500_800);
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown");
        println!("4x3 {name:<20} {:>6.1?}, peak memory {}", began.elapsed(), peak.trim());
    }
}

fn main() {
    if std::env::args().any(|word| word == "4x3") {
        return four_by_three();
    }
    run_group(
        "scale",
        &[
            ("numbered_census", || {
                let plain = || numbered().census().unwrap().total();
                on_threads(|| numbered().parallel().census().unwrap().total(), &[("plain", plain)])
            }),
            ("numbered_distances", || {
                let plain = || numbered().distances().unwrap().len() as u64;
                on_threads(
                    || numbered().parallel().distances().unwrap().len() as u64,
                    &[("plain", plain)],
                )
            }),
            ("hashed_census", || {
                let plain = || hashed().census().unwrap().total();
                let others: [(_, Count); 2] = [("plain", plain), ("stateright", stateright)];
                on_threads(|| hashed().parallel().census().unwrap().total(), &others)
            }),
            ("hashed_distances", || {
                let plain = || hashed().distances().unwrap().len() as u64;
                on_threads(
                    || hashed().parallel().distances().unwrap().len() as u64,
                    &[("plain", plain)],
                )
            }),
        ],
    );
}
