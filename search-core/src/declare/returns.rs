//! What a move may return, and how it reaches a [`Sink`].
//!
//! The marker parameters are inferred. They keep the impl for one result apart from the impl
//! for many, which would otherwise overlap.

use super::declaration::Via;
use super::{Moves, Sink};
use crate::cost::{Constant, Declared, Keyed, Number, Range, StepCost};
use crate::error::Outcome;
use crate::problem::Deadline;
use crate::space::Is;

/// Marks a single result.
pub struct One;
/// Marks an iterable of results.
pub struct Many;

/// Visits the results of one move.
///
/// The optimiser leaves a real loop over an `Option` when the body is large, so the first turn is
/// taken apart for an iterator of that size. A wrong guess changes only the size of the code.
#[cfg_attr(not(debug_assertions), inline(always))]
fn for_each_result<I: IntoIterator, K: Deadline>(
    results: I,
    sink: &mut K,
    mut visit: impl FnMut(I::Item, &mut K) -> Outcome,
) -> Outcome {
    let mut results = results.into_iter();
    if const { size_of::<I>() == size_of::<Option<I::Item>>() && !K::PEEKS } {
        let Some(first) = results.next() else { return Ok(()) };
        visit(first, sink)?;
    }
    sink.for_each(results, visit)
}

/// What a move with a constant cost returns.
#[diagnostic::on_unimplemented(
    message = "a move with a constant cost cannot return `{Self}`",
    label = "expected `Self`, or an `Option`, array, `Vec` or iterator of `Self`",
    note = "to return `(Self, cost)`, declare a range of costs, such as `cost = 1..=9` or `cost = ..`"
)]
pub trait States<S, Marker> {
    fn each<K: Deadline>(self, sink: &mut K, visit: impl FnMut(S, &mut K) -> Outcome) -> Outcome;
}

#[diagnostic::do_not_recommend]
impl<S> States<S, One> for S {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn each<K>(self, sink: &mut K, mut visit: impl FnMut(S, &mut K) -> Outcome) -> Outcome {
        visit(self, sink)
    }
}

#[diagnostic::do_not_recommend]
impl<S, I: IntoIterator<Item: Is<S>>> States<S, Many> for I {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn each<K: Deadline>(
        self,
        sink: &mut K,
        mut visit: impl FnMut(S, &mut K) -> Outcome,
    ) -> Outcome {
        for_each_result(
            self,
            sink,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |state, sink| visit(state.it(), sink),
        )
    }
}

/// What a move with a range of costs returns.
#[diagnostic::on_unimplemented(
    message = "a move with a range of costs cannot return `{Self}`",
    label = "expected `(Self, cost)`, or an `Option`, array, `Vec` or iterator of such pairs",
    note = "the cost is an integer or a `bool`, or has the type that `#[moves(cost_type = ...)]` names",
    note = "to return states alone, declare one constant cost, such as `cost = 1`"
)]
pub trait Pairs<S: Moves, Marker> {
    fn send(self, sink: &mut impl Sink<S>, declared: &Declared, via: Via<'_, S>) -> Outcome;
}

#[diagnostic::do_not_recommend]
impl<S: Moves, T: Is<S>, C: StepCost<S::Cost>> Pairs<S, One> for (T, C) {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn send(self, sink: &mut impl Sink<S>, declared: &Declared, via: Via<'_, S>) -> Outcome {
        let (state, cost) = self;
        match cost.to_cost() {
            Some(cost) if declared.allows(cost.to_key()) => sink.offer(state.it(), cost, via),
            _ => sink.refuse(state.it(), cost, declared),
        }
    }
}

#[diagnostic::do_not_recommend]
impl<S: Moves, I: IntoIterator<Item: Pairs<S, One>>> Pairs<S, Many> for I {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn send(self, sink: &mut impl Sink<S>, declared: &Declared, via: Via<'_, S>) -> Outcome {
        for_each_result(
            self,
            sink,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |pair, sink| pair.send(sink, declared, via),
        )
    }
}

impl<T: Number> Constant<T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn send<S: Moves, Marker>(
        self,
        results: impl States<S, Marker>,
        sink: &mut impl Sink<S>,
        declared: &Declared,
        via: Via<'_, S>,
    ) -> Outcome {
        results.each(
            sink,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |state, sink| sink.offer(state, self.value(declared), via),
        )
    }
}

#[allow(clippy::unused_self)]
impl Range {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn send<S: Moves, Marker>(
        self,
        results: impl Pairs<S, Marker>,
        sink: &mut impl Sink<S>,
        declared: &Declared,
        via: Via<'_, S>,
    ) -> Outcome {
        results.send(sink, declared, via)
    }
}

/// What a move returned. `Result` is iterable, so `__accept` must tell it from the rest: the
/// inherent method wins for it, and [`AnyButResult`] serves every other type.
pub struct Returned<T>(pub T);

/// Implemented by nothing.
#[diagnostic::on_unimplemented(
    message = "a move cannot return a `Result`",
    label = "its `Err` would silently mean \"no move\"",
    note = "return an `Option`, with `.ok()` if that is what you mean"
)]
pub trait ErrMeansNoMove {}

impl<T, E> Returned<Result<T, E>> {
    /// Never compiles.
    pub fn __accept(self) -> Option<T>
    where
        E: ErrMeansNoMove,
    {
        self.0.ok()
    }
}

/// Unwraps a [`Returned`].
pub trait AnyButResult<T> {
    /// The value as the move returned it.
    fn __accept(self) -> T;
}

impl<T> AnyButResult<T> for Returned<T> {
    #[inline(always)]
    fn __accept(self) -> T {
        self.0
    }
}

/// What a `#[valid]` method returns.
#[diagnostic::on_unimplemented(
    message = "a `#[valid]` method must return `bool`, not `{Self}`",
    label = "return `true` for a state that a move may enter"
)]
pub trait Verdict: Into<bool> {}

#[diagnostic::do_not_recommend]
impl Verdict for bool {}

/// Takes the answer of a `#[valid]` method.
#[inline(always)]
pub fn verdict(verdict: impl Verdict) -> bool {
    verdict.into()
}
