//! What a move is given, passed so that a mismatch comes with advice.

use std::fmt::Debug;

use super::Moves;
use crate::error::{Outcome, rare};
use crate::problem::Deadline;

/// The world on its way to a parameter. The inherent `__pass` wins for the empty world, and
/// [`AnyWorld`] leaves every other to the compiler's own coercions.
pub struct World<'a, W: ?Sized>(pub &'a W);

/// A parameter that the empty world fits.
#[diagnostic::on_unimplemented(
    message = "this parameter takes a world, but the state has none",
    label = "nothing supplies this `{Self}`",
    note = "name the world's type on the state, as in `#[search(world = Maze)]`, and pass the \
            world with `search_in(&maze)`"
)]
pub trait EmptyWorld {
    const EMPTY: Self;
}

#[diagnostic::do_not_recommend]
impl EmptyWorld for &() {
    const EMPTY: Self = &();
}

impl World<'_, ()> {
    /// Compiles for a parameter of type `&()` only.
    #[inline(always)]
    #[must_use]
    pub fn __pass<P: EmptyWorld>(self) -> P {
        P::EMPTY
    }
}

/// Unwraps a [`World`].
pub trait AnyWorld<'a, W: ?Sized> {
    /// The world itself.
    fn __pass(self) -> &'a W;
}

impl<'a, W: ?Sized> AnyWorld<'a, W> for World<'a, W> {
    #[inline(always)]
    fn __pass(self) -> &'a W {
        self.0
    }
}

/// The type of an `#[elapsed]` parameter, under the cost type `C`.
#[diagnostic::on_unimplemented(
    message = "`#[elapsed]` gives the cost so far, which is a `{C}` and not a `{Self}`",
    label = "write `{C}`"
)]
pub trait Elapsed<C>: From<C> {}

#[diagnostic::do_not_recommend]
impl<C> Elapsed<C> for C {}

/// Passes the cost so far.
#[inline(always)]
pub fn elapsed<S: Moves, P: Elapsed<S::Cost>>(now: S::Cost) -> P {
    now.into()
}

/// Runs the loop of one `#[each]` parameter.
#[cfg_attr(not(debug_assertions), inline(always))]
#[allow(clippy::missing_errors_doc)]
pub fn each<T: Clone + Debug + PartialEq, K: Deadline>(
    items: impl IntoIterator<Item = T>,
    sink: &mut K,
    visit: impl FnMut(T, &mut K) -> Outcome,
) -> Outcome {
    counted(items.into_iter(), sink, visit)
}

/// Counting shows the compiler how short a loop over `..=` is, so that it can unroll it. Such a
/// range is told by its size: two ends and a flag.
#[cfg_attr(not(debug_assertions), inline(always))]
fn counted<I: Iterator, K: Deadline>(
    mut items: I,
    sink: &mut K,
    mut visit: impl FnMut(I::Item, &mut K) -> Outcome,
) -> Outcome {
    if const { K::PEEKS || size_of::<I>() != 3 * size_of::<I::Item>() } {
        return sink.for_each(items, visit);
    }
    let most = items.size_hint().1.unwrap_or(usize::MAX);
    for _ in 0..most {
        let Some(item) = items.next() else { break };
        if most > K::SHORT && sink.is_timed() {
            rare();
            sink.tick()?;
        }
        visit(item, sink)?;
    }
    Ok(())
}

/// Runs the loop of a move's last `#[each]` parameter, and unrolls it for a short array.
///
/// Each of the four directions is then a constant in its own copy of the move, which about halves
/// the instructions. The optimiser finds the body too large to do that unasked.
#[cfg_attr(not(debug_assertions), inline(always))]
#[allow(clippy::missing_errors_doc)]
pub fn last_each<T: Clone + Debug + PartialEq, K: Deadline>(
    items: impl IntoIterator<Item = T>,
    sink: &mut K,
    visit: impl FnMut(T, &mut K) -> Outcome,
) -> Outcome {
    unrolled(items, sink, visit)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn unrolled<I: IntoIterator, K: Deadline>(
    items: I,
    sink: &mut K,
    mut visit: impl FnMut(I::Item, &mut K) -> Outcome,
) -> Outcome {
    let mut items = items.into_iter();
    macro_rules! unroll {
        ($($turn:literal)*) => {$(
            if const { $turn < short_array_len::<I>() } {
                let Some(item) = items.next() else { return Ok(()) };
                visit(item, sink)?;
            }
        )*};
    }
    unroll!(0 1 2 3 4 5 6 7);
    counted(items, sink, visit)
}

/// The length of an array of at most eight items, or else 0. An array is told by its iterator,
/// which is the array and two indices. A wrong guess changes only the speed.
const fn short_array_len<I: IntoIterator>() -> usize {
    let is_array = size_of::<I::IntoIter>() >= size_of::<I>() + size_of::<[usize; 2]>();
    match size_of::<I>().checked_div(size_of::<I::Item>()) {
        Some(len @ ..=8) if is_array => len,
        _ => 0,
    }
}
