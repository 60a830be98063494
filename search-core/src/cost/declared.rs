//! Turns the expression in `#[step(cost = ...)]` into a [`Declared`], at compile time.
//!
//! A `const fn` cannot call a trait's method, so inherent methods do the dispatch: `ends` tells
//! a constant from a range, and `declare` one cost type from another.

use std::marker::PhantomData;
use std::ops::{self, Bound};

use super::{Arithmetic, Cost, CustomCost, Key};

/// What is known of a move before it runs.
#[derive(Clone, Copy)]
#[allow(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
pub struct Declared {
    pub(crate) name: &'static str,
    pub(crate) least: Key,
    pub(crate) most: Key,
    /// Whether the range was written with an exclusive end.
    open: bool,
    pub(crate) shift: bool,
    pub(crate) cuts_corners: bool,
    pub(crate) timed: bool,
}

impl Declared {
    const fn new(name: &'static str, least: Key, end: Bound<Key>, max: Key) -> Self {
        let (most, open) = match end {
            Bound::Included(most) => (most, false),
            Bound::Excluded(end) => (end.saturating_sub(1), true),
            Bound::Unbounded => (max, false),
        };
        assert!(
            least <= most && !matches!(end, Bound::Excluded(0)),
            "this range of costs is empty; write the least cost first, as in `1..=9`"
        );
        assert!(least <= max, "a cost must be finite");
        Self { open, ..Self::between(name, least, if most < max { most } else { max }) }
    }

    pub(crate) const fn between(name: &'static str, least: Key, most: Key) -> Self {
        Self { name, least, most, open: false, shift: false, cuts_corners: true, timed: false }
    }

    /// Marks the move as one that takes `#[elapsed]`.
    #[must_use]
    pub const fn timed(self) -> Self {
        Self { timed: true, ..self }
    }

    /// Marks the move as the same shift from every cell.
    #[must_use]
    pub const fn shift(self) -> Self {
        Self { shift: true, ..self }
    }

    /// Marks the shift as one with `cut_corners = false`.
    #[must_use]
    pub const fn around_corners(self) -> Self {
        Self { cuts_corners: false, ..self }
    }

    #[inline(always)]
    pub(crate) fn allows(&self, cost: Key) -> bool {
        self.least <= cost && cost <= self.most
    }

    /// The declared costs as a range, for a message.
    pub(crate) fn range<C: Cost>(&self) -> String {
        let least = C::from_key(self.least);
        if self.open && self.most < C::MAX_KEY {
            format!("{least}..{}", C::from_key(self.most + 1))
        } else {
            format!("{least}..={:?}", C::from_key(self.most))
        }
    }
}

/// An expression that declares costs of type `C`.
#[diagnostic::on_unimplemented(
    message = "a cost of type `{Self}` does not fit moves whose cost type is `{C}`",
    label = "expected a `{C}` or a range of them",
    note = "write `#[moves(cost_type = f64)]` for fractions, or `i64` for negative costs; convert \
            other integers with `as {C}`"
)]
pub trait Declares<C> {}

/// A single value that may stand in a declared cost.
pub trait Number: Copy + 'static {}

macro_rules! numbers {
    ($($number:ty)*) => {$(
        #[diagnostic::do_not_recommend]
        impl Declares<f64> for $number {}
        #[diagnostic::do_not_recommend]
        impl Declares<f32> for $number {}
        impl Number for $number {}
    )*};
}
numbers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize f32 f64);

#[diagnostic::do_not_recommend]
impl Declares<u64> for u64 {}
#[diagnostic::do_not_recommend]
impl Declares<u32> for u32 {}
#[diagnostic::do_not_recommend]
impl Declares<i64> for i64 {}

/// Marks a move with one cost, which returns states. It holds that cost as it was written.
pub struct Constant<T>(T);
/// Marks a move with a range of costs, which returns states with their costs.
pub struct Range;

impl<T: Number> Constant<T> {
    /// The cost of a move with this constant. A custom one may have no key to be told from.
    #[inline(always)]
    pub(crate) fn value<C: Cost>(&self, declared: &Declared) -> C {
        let own = (&self.0 as &dyn std::any::Any).downcast_ref().filter(|_| C::IS_CUSTOM_COST);
        own.copied().unwrap_or(C::from_key(declared.least))
    }
}

/// A cost expression `E` under the cost type `C`.
pub struct Expression<C, E>(E, PhantomData<C>);

/// Starts the declaration of a cost.
pub const fn cost<C, E: Declares<C>>(expression: E) -> Expression<C, E> {
    Expression(expression, PhantomData)
}

/// The ends of a declared cost, still of the type `T` that they were written in. An end that was
/// not written holds any value.
pub struct Ends<C, T, Kind> {
    pub kind: Kind,
    pub start: T,
    pub end: T,
    has_start: bool,
    bound: Bound<()>,
    cost: PhantomData<C>,
}

const fn ends<C, T: Copy, Kind>(
    kind: Kind,
    start: Option<T>,
    end: T,
    bound: Bound<()>,
) -> Ends<C, T, Kind> {
    let (has_start, start) = (start.is_some(), if let Some(start) = start { start } else { end });
    Ends { kind, start, end, has_start, bound, cost: PhantomData }
}

impl<C, T: Number> Expression<C, T> {
    pub const fn ends(&self) -> Ends<C, T, Constant<T>> {
        ends(Constant(self.0), Some(self.0), self.0, Bound::Included(()))
    }
}

macro_rules! ranges {
    ($($range:ident: |$it:ident| $start:expr, $end:expr, $bound:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<C, T: Declares<C>> Declares<C> for ops::$range<T> {}

        impl<C, T: Number> Expression<C, ops::$range<T>> {
            pub const fn ends(&self) -> Ends<C, T, Range> {
                let $it = &self.0;
                ends(Range, $start, $end, $bound)
            }
        }
    )*};
}
ranges! {
    Range: |it| Some(it.start), it.end, Bound::Excluded(());
    RangeInclusive: |it| Some(*it.start()), *it.end(), Bound::Included(());
    RangeFrom: |it| Some(it.start), it.start, Bound::Unbounded;
    RangeTo: |it| None, it.end, Bound::Excluded(());
    RangeToInclusive: |it| None, it.end, Bound::Included(());
}

#[diagnostic::do_not_recommend]
impl<C> Declares<C> for ops::RangeFull {}

impl<C: Cost> Expression<C, ops::RangeFull> {
    #[allow(clippy::unused_self)]
    pub const fn ends(&self) -> Ends<C, C, Range> {
        ends(Range, None, C::ZERO_COST, Bound::Unbounded)
    }
}

impl<C: Arithmetic, T, Kind> Ends<C, T, Kind> {
    const fn keys(&self, name: &'static str, start: Key, end: Key) -> Declared {
        let end = match self.bound {
            Bound::Included(()) => Bound::Included(end),
            Bound::Excluded(()) => Bound::Excluded(end),
            Bound::Unbounded => Bound::Unbounded,
        };
        Declared::new(name, if self.has_start { start } else { 0 }, end, C::MAX_KEY)
    }
}

impl<T, Kind> Ends<u64, T, Kind> {
    pub const fn declare(&self, name: &'static str, start: u64, end: u64) -> Declared {
        self.keys(name, start, end)
    }
}

impl<T, Kind> Ends<u32, T, Kind> {
    pub const fn declare(&self, name: &'static str, start: u32, end: u32) -> Declared {
        self.keys(name, start as Key, end as Key)
    }
}

impl<T, Kind> Ends<i64, T, Kind> {
    pub const fn declare(&self, name: &'static str, start: i64, end: i64) -> Declared {
        self.keys(name, start.abs_diff(i64::MIN), end.abs_diff(i64::MIN))
    }
}

macro_rules! floats {
    ($($cost:ty)*) => {$(
        impl<T, Kind> Ends<$cost, T, Kind> {
            pub const fn declare(&self, name: &'static str, start: $cost, end: $cost) -> Declared {
                assert!(
                    start >= 0.0 && end >= 0.0,
                    "a float cost cannot be negative or NaN; write 0 or more, or `cost_type = i64`"
                );
                self.keys(name, start.abs().to_bits() as Key, end.abs().to_bits() as Key)
            }
        }
    )*};
}
floats!(f64 f32);

impl<C: CustomCost, T> Ends<C, T, Constant<T>> {
    #[allow(clippy::unused_self)]
    pub const fn declare(&self, name: &'static str, _: C, _: C) -> Declared {
        Declared::between(name, 0, C::MAX_KEY)
    }
}

impl<C: CustomCost, T> Ends<C, T, Range> {
    pub const fn declare(&self, name: &'static str, _: C, _: C) -> Declared {
        assert!(
            !self.has_start && matches!(self.bound, Bound::Unbounded),
            "a range of custom costs has no ends; write `cost = ..`"
        );
        Declared::between(name, 0, C::MAX_KEY)
    }
}
