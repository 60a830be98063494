//! What a move is given, passed so that a mismatch comes with advice.

use std::fmt::Debug;

use super::Moves;
use crate::error::Outcome;
use crate::problem::Deadline;

/// The world on its way to a parameter. The inherent `pass` wins for the empty world, and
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
    pub fn pass<P: EmptyWorld>(self) -> P {
        P::EMPTY
    }
}

/// Unwraps a [`World`].
pub trait AnyWorld<'a, W: ?Sized> {
    /// The world itself.
    fn pass(self) -> &'a W;
}

impl<'a, W: ?Sized> AnyWorld<'a, W> for World<'a, W> {
    #[inline(always)]
    fn pass(self) -> &'a W {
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
    sink.for_each(items, visit)
}
