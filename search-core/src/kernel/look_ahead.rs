//! Loads what the next states of a large graph will need, so that their cache misses overlap.
//!
//! Taking the first result of each move pulls the user's arcs into the cache. That runs a move
//! twice, and runs it early, so it is done only where no goal can come first.

use std::hint::black_box;

use crate::cost::Keyed;
use crate::error::Outcome;
use crate::problem::{Deadline, Problem};
use crate::queue::Queue;
use crate::store::Store;

/// How many states of a queue are looked at together.
const AHEAD: usize = 32;

/// Ends every loop at its first item. The optimiser drops the moves that have no loop.
struct FirstOnly;

impl Deadline for FirstOnly {
    const PEEKS: bool = true;

    #[inline(always)]
    fn is_timed(&self) -> bool {
        false
    }

    fn tick(&mut self) -> Outcome {
        Ok(())
    }
}

/// A fault in a move shows again when the state has its turn.
#[cfg_attr(not(debug_assertions), inline(always))]
fn peek<Q: Problem>(problem: &Q, state: &Q::State, now: Q::Cost) {
    let _ = problem.successors(state, now, None, &mut FirstOnly, |_, _, _| Ok(()));
}

#[inline(never)]
pub(crate) fn in_list<Q: Problem, P>(problem: Q, states: &[(Q::State, P)], now: Q::Cost) {
    #[cfg(feature = "__trace")]
    super::trace("look-ahead in a list");
    for (state, _) in states {
        peek(&problem, state, now);
    }
}

/// Where there is a goal, it loads the labels alone.
#[inline(always)]
pub(crate) fn in_queue<Q: Problem, P: Clone>(
    problem: &Q,
    queue: &mut Queue<Q::Cost, (Q::State, P)>,
    labels: &(impl Store<Q::State, Q::Cost> + ?Sized),
    has_goal: bool,
) {
    let next = queue.preview(AHEAD);
    if next.len() > 1 {
        #[cfg(feature = "__trace")]
        super::trace("look-ahead in a queue");
        black_box(next.iter().filter(|(_, entry)| labels.get(problem, &entry.0).is_some()).count());
        for (key, (state, _)) in next.iter().filter(|_| !has_goal) {
            peek(problem, state, Q::Cost::from_key(*key));
        }
    }
}
