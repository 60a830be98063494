//! States, their bounds, and the numbering that lets a flat table hold them.

mod axis;
mod distinct;
mod field;
mod permutations;
mod probe;
mod range;
mod within;

use std::hash::Hash;

use axis::first_number;
pub use axis::{Axis, Blame, Digits, Extent};
pub use distinct::Distinct;
pub(crate) use field::{Field, Holds, Is, Natural, compound};
pub use permutations::Permutations;
pub use probe::{Probe, Unknown};
pub(crate) use range::Ordinal;
pub(crate) use within::Within;
pub use within::within;

use crate::error::{Outcome, SearchError};

/// A state of a search problem. Implement it with `#[derive(SearchSpace)]` only.
///
/// ```
/// use search_core::prelude::*;
///
/// struct Dungeon {
///     cells: Grid<u8>,
///     keys: u32,
/// }
///
/// #[derive(SearchSpace, Clone, PartialEq, Eq, Hash)]
/// #[search(world = Dungeon)]
/// struct Hero {
///     #[within(world.cells)]
///     at: Pos,
///     #[within(0..1 << world.keys)]
///     keys: u32,
///     facing: Direction,
/// }
///
/// assert!(Hero::BOUNDED);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a search state: it lacks `#[derive(SearchSpace)]`",
    label = "add `#[derive(SearchSpace, Clone, PartialEq, Eq, Hash)]` to this type's definition"
)]
pub trait SearchSpace: Clone + Eq + Hash {
    /// The read-only data that moves and bounds consult: `#[search(world = ...)]`, or `()`.
    type World<'w>: ?Sized + 'w
    where
        Self: 'w;

    /// Whether every field is bounded. Such states can be numbered and kept in flat tables;
    /// the others are hashed. The answers are the same.
    const BOUNDED: bool = !matches!(Self::__EXTENT, Extent::Unbounded);

    #[doc(hidden)]
    const __EXTENT: Extent;
    /// How many fields each variant has. A struct is one variant.
    #[doc(hidden)]
    const __VARIANTS: &'static [usize];
    /// One axis for each field of each variant.
    #[doc(hidden)]
    type __Axes: Axes;
    /// For each axis, whether it is a constant or a part of the world, and so free to evaluate,
    /// and whether it is a range from 0.
    #[doc(hidden)]
    const __PLAIN: &'static [[bool; 2]];

    #[doc(hidden)]
    fn __axis<'w>(field: usize, world: &Self::World<'w>) -> Axis
    where
        Self: 'w;
    /// `fresh` may give a field's axis anew, in place of the stored one.
    #[doc(hidden)]
    fn __number<B: Blame>(&self, axes: &[Axis], fresh: impl Fresh) -> Number<B>;
    #[doc(hidden)]
    fn __decode(digits: &mut Digits<'_>, fresh: impl Fresh) -> Self;
}

/// An array of axes.
pub trait Axes: AsRef<[Axis]> + Clone + Send + Sync + 'static {
    fn from_fn(axis: impl FnMut(usize) -> Axis) -> Self;
}

impl<const N: usize> Axes for [Axis; N] {
    #[inline]
    fn from_fn(axis: impl FnMut(usize) -> Axis) -> Self {
        std::array::from_fn(axis)
    }
}

/// Evaluates the axis of the field with a given index, where that is free.
pub trait Fresh: Fn(usize) -> Option<Axis> {}

impl<F: Fn(usize) -> Option<Axis>> Fresh for F {}

/// A state's number, or what is out of bounds.
pub type Number<B> = Result<u64, B>;

/// Turns a number among the values of one variant into a number among all states.
#[inline(always)]
#[allow(clippy::missing_errors_doc)]
pub fn in_variant<S: SearchSpace, B>(number: u64, variant: usize, axes: &[Axis]) -> Number<B> {
    Ok(number.wrapping_add(first_number(axes, S::__VARIANTS, variant)))
}

/// A state whose world is `()`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has a world, and this call does not pass it",
    label = "write `search_in(&world)`, `Search::new_in(starts, &world)` or `neighbors_in(&world)`"
)]
pub trait Worldless: SearchSpace {
    /// The empty world.
    fn __world<'w>() -> &'w Self::World<'w>
    where
        Self: 'w;
}

/// The bounds of `S` in one world, evaluated once. They do not borrow that world.
#[derive(Clone)]
pub(crate) struct Bounds<S: SearchSpace>(S::__Axes);

impl<S: SearchSpace> Bounds<S> {
    /// Whether distinct states have distinct numbers, given that `count` is `Some`.
    pub const NUMBERED: bool = matches!(S::__EXTENT, Extent::Numbered);

    pub fn new<'w>(world: &S::World<'w>) -> Self
    where
        S: 'w,
    {
        Self(Axes::from_fn(|field| S::__axis(field, world)))
    }

    pub fn of_axes(axes: S::__Axes) -> Self {
        Self(axes)
    }

    #[inline(always)]
    pub fn axes(&self) -> &[Axis] {
        self.0.as_ref()
    }

    /// How many numbers there are, if the states can be numbered.
    pub fn count(&self) -> Option<u64> {
        Some(self.combinations()).filter(|&count| Self::NUMBERED && count < u64::MAX)
    }

    /// How many ways there are to fill in the fields, or `u64::MAX` if there are more.
    pub fn combinations(&self) -> u64 {
        first_number(self.axes(), S::__VARIANTS, S::__VARIANTS.len())
    }

    /// The most values that one number in a state can have. A position is two numbers.
    pub fn longest_side(&self) -> u64 {
        let side = |axis: &Axis| match axis.sides {
            [0, 0] => axis.leaves,
            [height, width] => height.max(width).into(),
        };
        self.axes().iter().map(side).fold(0, u64::max)
    }

    /// `None` out of bounds. The number means nothing unless `count` is `Some`.
    #[inline(always)]
    pub fn number(&self, state: &S) -> Option<u64> {
        state.__number::<()>(self.axes(), |_| None).ok()
    }

    /// The same number, faster. Evaluating plain bounds again shows the optimiser which of them
    /// are constants, and which are the very tests that a move has just made.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn number_in<'w>(&self, state: &S, world: &S::World<'w>) -> Option<u64>
    where
        S: 'w,
    {
        let number = state.__number::<()>(
            self.axes(),
            #[inline(always)]
            |field| match S::__PLAIN[field] {
                [true, _] => Some(S::__axis(field, world)),
                [false, true] => Some(self.axes()[field].starting_at_zero()),
                [false, false] => None,
            },
        );
        number.ok()
    }

    #[inline]
    pub fn state(&self, number: u64) -> S {
        S::__decode(&mut Digits::new(number, self.axes(), S::__VARIANTS), |_| None)
    }

    /// The same state, faster: a division by a constant is a multiplication or a shift.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn state_in<'w>(&self, number: u64, world: &S::World<'w>) -> S
    where
        S: 'w,
    {
        S::__decode(
            &mut Digits::new(number, self.axes(), S::__VARIANTS),
            #[inline(always)]
            |field| if S::__PLAIN[field][0] { Some(S::__axis(field, world)) } else { None },
        )
    }

    pub fn check_start(&self, start: &S) -> Outcome {
        start.__number::<SearchError>(self.axes(), |_| None)?;
        Ok(())
    }
}
