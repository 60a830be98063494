//! How the compiler finds the type that the moves pay, and what it says about a mistake.

use super::rules::Rules;
use crate::declare::Priced;
use crate::space::Is;

/// Says that `W` is `()`.
#[diagnostic::on_unimplemented(
    message = "another move of this search pays a cost of type `{W}`, so this one must pay too",
    label = "write `go.pay(next, cost)`"
)]
pub trait Unit<W> {
    const ONE: W;
}

#[diagnostic::do_not_recommend]
impl Unit<()> for () {
    const ONE: () = ();
}

/// Says that `Self` is `W`.
#[diagnostic::on_unimplemented(
    message = "this move pays a cost of type `{Self}`, but another move of this search pays `{W}`",
    label = "all moves of a search must pay the same type",
    note = "`go.to` and `go.all` pay `()`; where costs differ, write `go.pay(next, cost)` for every move"
)]
pub trait Matches<W> {
    fn into_paid(self) -> W;
}

#[diagnostic::do_not_recommend]
impl<W> Matches<W> for W {
    #[inline(always)]
    fn into_paid(self) -> W {
        self
    }
}

/// Says that `Self` is `P`, and a type that moves may pay.
#[diagnostic::on_unimplemented(
    message = "a move cannot pay a cost of type `{Self}`",
    label = "pay a `bool`, an unsigned integer, an `f64` or a `CustomCost`, or an `i64` if it may be negative"
)]
pub trait Payable<P> {
    fn into_payable(self) -> P;
}

#[diagnostic::do_not_recommend]
impl<P: Priced> Payable<P> for P {
    #[inline(always)]
    fn into_payable(self) -> P {
        self
    }
}

/// Nothing implements it. With a second impl to choose from, the compiler does not take a wrong
/// type for `P`, so it reports that type once and not at every later call.
pub trait NoCost {}

#[diagnostic::do_not_recommend]
impl<P: NoCost> Payable<Option<P>> for P {
    fn into_payable(self) -> Option<P> {
        None
    }
}

/// Says that moves which pay `Self` have the cost type `C`.
#[diagnostic::on_unimplemented(
    message = "moves that pay `{Self}` cannot begin at costs of type `{C}`",
    label = "convert the starts' costs to `u64`, or pay the type that they have",
    note = "`bool`, unsigned integers and moves without costs add up to a `u64`"
)]
pub trait AddsUpTo<C>: Priced {
    fn start_cost(cost: C) -> Self::PathCost;
}

#[diagnostic::do_not_recommend]
impl<W: Priced, C: Is<W::PathCost>> AddsUpTo<C> for W {
    fn start_cost(cost: C) -> W::PathCost {
        cost.it()
    }
}

/// Rules whose cost type is known. Every call that takes or gives a cost asks for it.
///
/// Where the moves pay only literals, their type would stay open until the end of the function, and
/// with it the cost type. A literal that meets a cost, as in `cost + 1`, would then become an `i32`.
/// The compiler prefers the bound of an opaque type to any impl, so this settles the open type at
/// once, and holds for every other.
pub trait Definite: Rules {}

impl<R: Rules<Literal: Prefers<R::Paid>>> Definite for R {}

pub trait Prefers<W> {}

impl<T: ?Sized, W> Prefers<W> for T {}
