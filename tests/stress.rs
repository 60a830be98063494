//! Limits that must hold where one step of a search is long, or the machine is small.

use std::cell::Cell;
use std::time::Duration;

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
