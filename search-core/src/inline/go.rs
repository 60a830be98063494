//! What the closure of an inline search hands its moves to.

use std::fmt::{self, Debug};

use super::paid::{Matches, Payable, Unit};
use crate::declare::Priced;
use crate::problem::Deadline;

/// Takes the moves from one state of type `T`. They all pay the same type `W`, which picks the
/// [algorithm](super).
///
/// ```
/// use search_core::{inline::Go, search_from};
///
/// fn digits(&rest: &u32, go: &mut Go<u32, u32>) {
///     (0..10).for_each(|digit| go.pay((rest * 10 + digit) % 7, digit));
/// }
/// assert_eq!(search_from(1).moves(digits).to(0).cost(), Ok(Some(1)));
/// ```
pub struct Go<'a, T, W> {
    /// A closure cannot be generic over the engine that it serves.
    receiver: &'a mut dyn Receive<T, W>,
    /// Whether the receiver wants further moves.
    is_open: bool,
    elapsed: u64,
}

/// An engine, as [`Go`] sees it. `receive` and `tick` say whether to go on.
pub(super) trait Receive<T, W> {
    fn receive(&mut self, next: T, paid: W) -> bool;
    fn is_timed(&self) -> bool;
    fn tick(&mut self) -> bool;
}

impl<'a, T, W> Go<'a, T, W> {
    #[inline(always)]
    pub(super) fn new(receiver: &'a mut dyn Receive<T, W>, elapsed: u64) -> Self {
        Self { receiver, is_open: true, elapsed }
    }

    /// Makes a move of cost 1.
    #[inline(always)]
    pub fn to(&mut self, next: T)
    where
        (): Unit<W>,
    {
        self.is_open = self.is_open && self.receiver.receive(next, <()>::ONE);
    }

    /// Makes a move of cost 1 to each of these states.
    #[inline(always)]
    pub fn all(&mut self, states: impl IntoIterator<Item = T>)
    where
        (): Unit<W>,
    {
        let states = states.into_iter();
        let is_long = states.size_hint().1.is_none_or(|most| most > <() as Deadline>::SHORT);
        let ticks = is_long && self.receiver.is_timed();
        if self.is_open {
            for next in states {
                if (ticks && !self.receiver.tick()) || !self.receiver.receive(next, <()>::ONE) {
                    self.is_open = false;
                    break;
                }
            }
        }
    }

    /// Makes a move that has a cost.
    ///
    /// A negative `i32`, and a float that is negative or not finite, give
    /// [`SearchError::InvalidCost`](crate::SearchError::InvalidCost).
    #[inline(always)]
    pub fn pay<P: Matches<W>>(&mut self, next: T, cost: impl Payable<P>) {
        self.is_open = self.is_open && self.receiver.receive(next, cost.into_payable().into_paid());
    }

    /// The least cost of the state that the moves leave, as for a timetable. Leaving later must
    /// never arrive earlier.
    #[inline(always)]
    #[must_use]
    pub fn elapsed(&self) -> u64
    where
        W: Priced<PathCost = u64>,
    {
        self.elapsed
    }
}

impl<T, W> Debug for Go<'_, T, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Go").finish_non_exhaustive()
    }
}
