//! What it takes to be a field of a numbered state.

mod compound;
mod members;

pub(crate) use compound::compound;

use super::{Axis, Blame, Extent};

/// A type whose values can be numbered along an [`Axis`].
pub trait Field: Sized {
    /// How many values there are.
    #[inline(always)]
    fn count(axis: &Axis) -> u64 {
        axis.leaves
    }

    /// A number below `count`, if the value is within bounds.
    fn number<B: Blame>(&self, axis: &Axis) -> Result<u64, B>;

    /// The inverse of `number`.
    fn decode(number: u64, axis: &Axis) -> Self;
}

/// A field that needs no `#[within]`.
pub trait Natural: Field {
    const EXTENT: Extent = Extent::Numbered;

    fn axis() -> Axis;
}

/// A field that `#[within]` can bound: a leaf, or arrays and options around one.
pub trait Holds: Field {
    type Leaf;
}

/// Says `Self == T` in a way whose failure shows the advice on the trait that asked.
pub trait Is<T> {
    fn it(self) -> T;
}

impl<T> Is<T> for T {
    #[inline(always)]
    fn it(self) -> T {
        self
    }
}

impl Field for bool {
    #[inline(always)]
    fn number<B: Blame>(&self, _: &Axis) -> Result<u64, B> {
        Ok(u64::from(*self))
    }

    fn decode(number: u64, _: &Axis) -> Self {
        number == 1
    }
}

impl Natural for bool {
    fn axis() -> Axis {
        Axis::with_leaves(2)
    }
}
