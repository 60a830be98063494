//! States, their bounds, and the numbering that lets a flat table hold them.

mod axis;
mod field;
mod permutations;
mod probe;
mod range;

use std::hash::Hash;

use axis::first_number;
pub use axis::{Axis, Blame, Digits, Extent};
pub(crate) use field::{Field, Holds, Is, Natural};
pub use permutations::Permutations;
pub use probe::{Probe, Unknown};
pub(crate) use range::Within;
pub use range::within;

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
    type __Axes: AsRef<[Axis]> + Clone + Send + Sync + 'static;

    #[doc(hidden)]
    fn __axes<'w>(world: &Self::World<'w>) -> Self::__Axes
    where
        Self: 'w;
    #[doc(hidden)]
    fn __number<B: Blame>(&self, axes: &[Axis]) -> Number<B>;
    #[doc(hidden)]
    fn __decode(digits: &mut Digits<'_>) -> Self;
}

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
        Self(S::__axes(world))
    }

    pub fn axes(&self) -> &[Axis] {
        self.0.as_ref()
    }

    /// How many numbers there are, if the states can be numbered.
    pub fn count(&self) -> Option<u64> {
        let count = first_number(self.axes(), S::__VARIANTS, S::__VARIANTS.len());
        (Self::NUMBERED && count < u64::MAX).then_some(count)
    }

    /// `None` out of bounds. The number means nothing unless `count` is `Some`.
    #[inline(always)]
    pub fn number(&self, state: &S) -> Option<u64> {
        state.__number::<()>(self.axes()).ok()
    }

    pub fn state(&self, number: u64) -> S {
        S::__decode(&mut Digits::new(number, self.axes(), S::__VARIANTS))
    }

    pub fn check_start(&self, start: &S) -> Outcome {
        start.__number::<SearchError>(self.axes())?;
        Ok(())
    }
}
