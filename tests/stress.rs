//! Limits that must hold where one step of a search is long, or the machine is small.

use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::time::{Duration, Instant};

use search_core::prelude::*;

use crate::support::*;

const TIMEOUT: Duration = Duration::from_millis(100);

/// Each state has ten million moves. The thousandth outlasts the timeout, and the world counts them
/// all.
#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Cell<u64>)]
struct Hub<const MOST: u64>(u64);

#[moves(reversible)]
impl<const MOST: u64> Hub<MOST> {
    #[step(cost = 1..=MOST)]
    fn fan_out(&self, made: &Cell<u64>, #[each(1..=10_000_000)] to: u64) -> (Self, u64) {
        if made.replace(made.get() + 1) == 1000 {
            std::thread::sleep(TIMEOUT);
        }
        (Self(self.0 + to), 1)
    }
}

#[test]
fn a_timeout_interrupts_the_moves_of_one_state() {
    fn check<const MOST: u64>() {
        let made = Cell::new(0);
        let search = || {
            assert!(made.take() < 1100, "the moves went on after the timeout");
            Hub::<MOST>(0).search_in(&made).timeout(TIMEOUT)
        };
        assert_both_ways(search, Hub(u64::MAX), fails("TimedOut"));
        assert_eq!(brief(search().path_tree()).err(), Some("TimedOut".into()));
        drop(search());
    }
    check::<1>();
    check::<9>();
}

const STALLS_AT: u64 = 60_000;

thread_local! {
    /// How often a state has been hashed since a move last ran.
    static STREAK: Cell<u64> = const { Cell::new(0) };
    /// The state whose move ran last.
    static LAST: Cell<u64> = const { Cell::new(0) };
    /// From this state on, a streak of [`STALLS_AT`] hashes lasts until this time.
    static STALL: Cell<Option<(u64, Instant)>> = const { Cell::new(None) };
}

/// A chain of as many states as the world says.
#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq)]
#[search(world = u64)]
struct Link(u64);

impl Hash for Link {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        STREAK.set(STREAK.get() + 1);
        if let Some((_, end)) =
            STALL.get().filter(|it| it.0 <= LAST.get() && STREAK.get() == STALLS_AT)
        {
            std::thread::sleep(end.saturating_duration_since(Instant::now()));
        }
        self.0.hash(hasher);
    }
}

#[moves]
impl Link {
    #[step(cost = 1)]
    fn next(&self, len: &u64) -> Option<Self> {
        STREAK.set(0);
        LAST.set(self.0);
        (self.0 + 1 < *len).then_some(Self(self.0 + 1))
    }
}

/// The starts, the growth of a table and the end of `path_tree()` hash many states between two moves.
#[test]
fn a_timeout_interrupts_a_long_step_without_moves() {
    const LEN: u64 = 200_000;
    for (starts, from) in [(LEN, 0), (1, 0), (1, LEN - 1)] {
        let limit = 15 * TIMEOUT;
        let search = Search::new_in((0..starts).map(Link), &LEN).timeout(limit);
        STREAK.set(0);
        LAST.set(0);
        STALL.set(Some((from, Instant::now() + limit + TIMEOUT)));
        let answer = brief(search.path_tree()).map(|_| ());
        // A search that has no such step may finish in time.
        let streak = STREAK.get();
        assert!(streak < STALLS_AT + 30_000, "{streak} hashes in a row from {starts} starts");
        assert!(answer == fails("TimedOut") || (answer.is_ok() && streak < STALLS_AT));
    }
}

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Endless([u64; 32]);

#[moves]
impl Endless {
    #[step(cost = 1)]
    fn count(mut self) -> Self {
        self.0[0] += 1;
        self
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_refused_allocation_is_an_error() {
    let answer = in_child_process("ulimit -v 300000", || {
        let search = || Endless([0; 32]).search().max_memory(u64::MAX);
        let errors = [search().distances().err(), search().until(|_| false).path().err()];
        errors.map(|error| brief::<()>(Err(error.unwrap())).unwrap_err()).join(" ")
    });
    assert_eq!(answer, "MemoryLimit MemoryLimit");
}

#[test]
#[cfg_attr(not(debug_assertions), ignore = "the tests' release build inlines without optimising")]
fn a_large_state_with_many_moves_fits_a_small_stack() {
    #[derive(SearchSpace, Clone, Debug, PartialEq, Eq, Hash)]
    struct Board([u8; 4096]);

    macro_rules! flips {
        ($($name:ident)*) => {
            #[moves(reversible)]
            impl Board {$(
                #[step(cost = 1)]
                fn $name(&self, #[each([0])] plus: usize) -> Option<Self> {
                    let mut next = self.clone();
                    next.0[usize::from(stringify!($name).as_bytes()[0]) + plus] ^= 1;
                    Some(next)
                }
            )*}
        };
    }
    flips!(a b c d e f g h i j k l m n o p q r s t u v w x);

    let search = || {
        let goal = Board([0; 4096]).a(0).unwrap().x(0).unwrap();
        let query = || Board([0; 4096]).search().to(goal.clone());
        let paths =
            [query().path(), query().heuristic(|_| 0).path(), query().bidirectional().path()];
        paths.map(|path| path.unwrap().unwrap().cost())
    };
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(search).unwrap();
    assert_eq!(thread.join().unwrap(), [2; 3]);
}
