//! Shift moves: the same offsets from every cell of a grid.

use super::declaration::Via;
use super::returns::{Many, One};
use super::{Moves, Sink};
use crate::cost::{Constant, Cost, Declared, Number, StepCost};
use crate::error::Outcome;
use crate::problem::Deadline;
use crate::space::Probe;
use crate::world::grid::{Direction, Offset, Pos};

/// A state that is one bounded field of type `F`.
#[diagnostic::on_unimplemented(
    message = "a move without `self` is a shift, which needs a state that is one `Pos` on a grid",
    label = "`{Self}` is not such a state",
    note = "take `&self` and return the next state, or declare the state as \
            `struct Name(#[within(world)] Pos);`"
)]
pub trait OnlyField<F> {
    /// The state with this field.
    fn __wrap(field: F) -> Self;
    /// The field.
    fn __field(&self) -> F;
}

/// Converts between a state and the one [`Pos`] that it consists of.
pub struct OnGrid<S> {
    pub(crate) state: fn(Pos) -> S,
    pub(crate) pos: fn(&S) -> Pos,
}

impl<S: Moves> OnGrid<S> {
    /// Only the code for shifts may call its functions.
    pub(crate) const OF: Self = match S::__ON_GRID {
        Some(on_grid) => on_grid,
        None => Self { state: |_| unreachable!(), pos: |_| unreachable!() },
    };
}

impl<S: OnlyField<Pos>> Probe<S> {
    /// How the state converts to a position.
    pub const __ON_GRID: Option<OnGrid<S>> = Some(OnGrid { state: S::__wrap, pos: S::__field });
}

/// The answer of a [`Probe`] for any other state, whose shift moves are disabled or a mistake.
pub trait OffGrid<S> {
    /// The state is no position.
    const __ON_GRID: Option<OnGrid<S>> = None;
}

impl<S> OffGrid<S> for Probe<S> {}

/// What a shift move returns.
#[diagnostic::on_unimplemented(
    message = "a move without `self` is a shift, and cannot return `{Self}`",
    label = "expected an `Offset` or a `Direction`, or an `Option`, array or iterator of either",
    note = "to return states, take `&self` as the first parameter"
)]
pub trait Shifts<Marker> {
    fn offsets(self, visit: impl FnMut(Offset) -> Outcome) -> Outcome;
}

#[diagnostic::do_not_recommend]
impl Shifts<One> for Offset {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn offsets(self, mut visit: impl FnMut(Offset) -> Outcome) -> Outcome {
        visit(self)
    }
}

#[diagnostic::do_not_recommend]
impl Shifts<One> for Direction {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn offsets(self, mut visit: impl FnMut(Offset) -> Outcome) -> Outcome {
        visit(self.offset())
    }
}

#[diagnostic::do_not_recommend]
impl<I: IntoIterator<Item: Shifts<One>>> Shifts<Many> for I {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn offsets(self, mut visit: impl FnMut(Offset) -> Outcome) -> Outcome {
        for shift in self {
            shift.offsets(
                #[cfg_attr(not(debug_assertions), inline(always))]
                #[allow(
                    clippy::redundant_closure,
                    reason = "a reference to a closure is not inlined"
                )]
                |offset| visit(offset),
            )?;
        }
        Ok(())
    }
}

/// The kind of cost that a shift move may declare.
#[diagnostic::on_unimplemented(
    message = "a move without `self` is a shift, which needs a constant cost",
    label = "this is a range",
    note = "write one cost, or take `&self` and return `(Self, cost)`"
)]
pub trait ShiftCost {
    fn each_shift<C: Cost>(&self, declared: &Declared) -> C;
}

#[diagnostic::do_not_recommend]
impl<T: Number> ShiftCost for Constant<T> {
    #[inline(always)]
    fn each_shift<C: Cost>(&self, declared: &Declared) -> C {
        self.value(declared)
    }
}

/// Sends the states that `shifts` lead to from `from`.
#[cfg_attr(not(debug_assertions), inline(always))]
#[allow(clippy::missing_errors_doc)]
pub fn shift<S: Moves + OnlyField<Pos>, Marker>(
    cost: impl ShiftCost,
    from: &S,
    shifts: impl Shifts<Marker>,
    sink: &mut impl Sink<S>,
    declared: &Declared,
    via: Via<'_, S>,
) -> Outcome {
    shifts.offsets(
        #[cfg_attr(not(debug_assertions), inline(always))]
        |offset| sink.shift((from.__field(), offset), cost.each_shift(declared), declared, via),
    )
}

/// Whether some move may not cut corners.
pub(super) const fn has_corners(mut moves: &[Declared]) -> bool {
    while let [Declared { cuts_corners: true, .. }, later @ ..] = moves {
        moves = later;
    }
    !moves.is_empty()
}

/// Whether every cell of the rectangle that a shift spans is open, its two ends apart.
#[inline(always)]
pub(super) fn has_room(from: Pos, by: Offset, is_open: impl Fn(Pos) -> bool) -> bool {
    let to = from + by;
    match (by.rows.unsigned_abs(), by.cols.unsigned_abs()) {
        (0, 0 | 1) | (1, 0) => true,
        (1, 1) => is_open(Pos::new(from.row, to.col)) && is_open(Pos::new(to.row, from.col)),
        _ => (from.row.min(to.row)..=from.row.max(to.row)).all(|row| {
            let cols = from.col.min(to.col)..=from.col.max(to.col);
            cols.map(|col| Pos::new(row, col)).all(|at| at == from || at == to || is_open(at))
        }),
    }
}

/// The sink that shows each shift, its cost and whether it may cut corners, and makes none.
pub(super) struct Listing<F>(pub F);

impl<F> Deadline for Listing<F> {
    fn is_timed(&self) -> bool {
        false
    }

    fn tick(&mut self) -> Outcome {
        Ok(())
    }
}

impl<S: Moves, F: FnMut(Offset, S::Cost, bool) -> Outcome> Sink<S> for Listing<F> {
    #[inline(always)]
    fn wants(&self, declared: &Declared) -> bool {
        declared.shift
    }

    fn offer(&mut self, _: S, _: S::Cost, _: Via<'_, S>) -> Outcome {
        Ok(())
    }

    #[inline(always)]
    fn shift(
        &mut self,
        (_, by): (Pos, Offset),
        cost: S::Cost,
        declared: &Declared,
        _: Via<'_, S>,
    ) -> Outcome {
        self.0(by, cost, declared.cuts_corners)
    }

    fn refuse(&self, _: S, _: impl StepCost<S::Cost>, _: &Declared) -> Outcome {
        Ok(())
    }
}
