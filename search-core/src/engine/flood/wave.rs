//! A stretch of a flood during which nothing rare happens.

use super::Flood;
use super::list::List;
use crate::cost::{Key, Keyed, overflow};
use crate::engine::{Context, Link, Trail};
use crate::error::Fault;
use crate::moves::Moves;
use crate::table::Keep;

/// An algorithm that decides which moves to apply to which listed states next.
pub(crate) trait Order {
    /// The kind of queue that this amounts to, in words.
    const NAME: &str;

    /// Goes on until the list is exhausted or `front` stops it. It must be able to resume.
    fn run<S: Moves>(&mut self, front: &mut impl Front) -> Flow;

    /// How many states at the head of the list it is done with.
    fn finished(&self) -> usize;

    /// Learns that `count` of them were dropped.
    fn release(&mut self, count: usize);

    /// The memory that it holds.
    fn bytes(&self) -> usize {
        0
    }
}

/// The list, as an [`Order`] sees it.
pub(crate) trait Front {
    fn len(&self) -> usize;

    /// The cost of the states listed last.
    fn cost(&self) -> Key;

    /// Applies the moves that cost `step` to the states from `*cursor` up to `end`, which all
    /// cost `now`, and lists the new states. An `end` beyond the list takes those in too.
    fn spread(&mut self, cursor: &mut usize, end: usize, now: Key, step: Key) -> Flow;
}

pub(crate) type Flow = Result<(), Stop>;

/// Why a wave ended before the list did.
pub(crate) enum Stop {
    /// It ran out of fuel.
    Paused,
    /// The state at this index is a goal.
    Goal(usize),
    /// The next states would have this cost, which is above the ceiling.
    Above(Key),
    /// Their cost would overflow.
    Overflow,
    Fault(Fault),
}

/// What lasts from one wave to the next.
pub(crate) struct Tide<S> {
    pub trail: Trail<S>,
    /// How many states the list has dropped. With its index, that gives a state's link.
    pub(super) released: usize,
    /// The cost of the states listed last.
    pub(super) cost: Key,
    /// The length of the list at which this wave pauses. Each expansion lowers it by one, so one
    /// comparison limits both the states expanded and the states found.
    pub(super) pause: usize,
    /// The greatest cost that both the limits and the table's cells allow.
    pub(super) ceiling: Key,
}

pub(super) struct Wave<'a, S, L, G, const TRAIL: bool> {
    pub list: L,
    pub tide: &'a mut Tide<S>,
    pub goal: &'a mut G,
}

impl<S: Moves, L: List<S>, G: FnMut(&S) -> bool, const TRAIL: bool> Front
    for Wave<'_, S, L, G, TRAIL>
{
    #[inline(always)]
    fn len(&self) -> usize {
        self.list.len()
    }

    #[inline(always)]
    fn cost(&self) -> Key {
        self.tide.cost
    }

    #[inline(always)]
    fn spread(&mut self, cursor: &mut usize, end: usize, now: Key, step: Key) -> Flow {
        let Self { list, tide, goal } = self;
        let cost = S::Cost::add_keys(now, step).ok_or(Stop::Overflow)?;
        if step > 0 && cost > tide.ceiling {
            return Err(Stop::Above(cost));
        }
        tide.cost = cost;
        // Copies stay in registers.
        let (mut next, mut pause) = (*cursor, tide.pause);
        let flow = loop {
            let (from, listed) = (next, list.len());
            if from >= end || from >= listed {
                break Ok(());
            }
            // The trail must learn which state led to which.
            let most = if TRAIL { 1 } else { (end - from).min(pause - listed) };
            let expanded = list.expand(from, most, [now, step, cost]).map_err(Stop::Fault)?;
            (next, pause) = (next + expanded, pause - expanded);
            if TRAIL {
                for index in listed..list.len() {
                    let parent = (tide.released + from) as Link;
                    tide.trail.add(&list.state(index), parent).map_err(Stop::Fault)?;
                }
            }
            if let Some(after) = list.position(listed, goal) {
                break Err(Stop::Goal(listed + after));
            }
            if list.len() >= pause {
                break Err(Stop::Paused);
            }
        };
        (*cursor, tide.pause) = (next, pause);
        flow
    }
}

/// The end of a flood whose remaining moves all overflow. A state that is still new has no other
/// way in, and is an error.
pub(super) struct Overflowing<'a, 'w, 'r, S: Moves, K> {
    pub flood: &'a Flood<S, K>,
    pub cx: &'a mut Context<'w, 'r, S>,
}

impl<S: Moves, K: Keep> Front for Overflowing<'_, '_, '_, S, K> {
    fn len(&self) -> usize {
        self.flood.len()
    }

    fn cost(&self) -> Key {
        self.flood.tide.cost
    }

    #[cold]
    fn spread(&mut self, cursor: &mut usize, end: usize, now: Key, step: Key) -> Flow {
        let (flood, Context { problem, budget }) = (self.flood, &mut *self.cx);
        while *cursor < end.min(flood.len()) {
            let checked = problem.expand(&flood.state(*cursor), now, Some(step), |next, _, _| {
                if flood.is_new(problem, &next) {
                    Err(overflow::<S::Cost>(now, step))
                } else {
                    Ok(())
                }
            });
            checked
                .and_then(|()| budget.spend::<S::Cost>(1, now, || flood.bytes()))
                .map_err(Stop::Fault)?;
            *cursor += 1;
        }
        Ok(())
    }
}
