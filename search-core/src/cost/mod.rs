//! Cost types, the costs that moves declare, and the algorithm that follows from them.

mod algorithm;
mod declared;

use std::fmt::{Debug, Display};

pub use algorithm::Algorithm;
pub(crate) use algorithm::CostSet;
pub use declared::{Constant, Declared, Range, cost};

use crate::error::{Fault, SearchError};

/// A cost of any type, as a number that orders as the cost does. Zero is zero.
///
/// Tables, queues and limits deal in keys alone, so they are compiled once for all cost types.
pub(crate) type Key = u64;

/// A type that can measure paths: `u64`, `u32` or `f64`.
///
/// `#[moves(cost_type = ...)]` chooses it; [`Moves`](crate::Moves) has an example.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a cost type",
    label = "write `u64`, `u32` or `f64`"
)]
pub trait Cost: Copy + Debug + Display + PartialOrd + Send + Sync + 'static + Keyed {}

impl Cost for u64 {}
impl Cost for u32 {}
impl Cost for f64 {}

/// Arithmetic on the [`Key`]s of a cost type.
#[doc(hidden)]
pub trait Keyed: Sized {
    /// The key of the greatest cost.
    const MAX_KEY: Key;
    /// Whether consecutive keys are consecutive whole numbers.
    const WHOLE: bool;
    /// How far apart rounding can drive the keys of two sums that are equal on paper.
    const ROUNDING: Key = if Self::WHOLE { 0 } else { 1 << 12 };

    /// `None` for a negative number or NaN. Infinity lies above `MAX_KEY`.
    fn to_key(self) -> Option<Key>;
    fn from_key(key: Key) -> Self;
    /// The key of a whole number, if the type holds it exactly.
    fn whole_key(number: u64) -> Option<Key>;
    /// `None` on overflow.
    fn add_keys(a: Key, b: Key) -> Option<Key>;
    fn key_to_f64(key: Key) -> f64;
}

macro_rules! whole_costs {
    ($($cost:ty)*) => {$(
        impl Keyed for $cost {
            const MAX_KEY: Key = <$cost>::MAX as Key;
            const WHOLE: bool = true;

            #[inline]
            fn to_key(self) -> Option<Key> {
                Some(Key::from(self))
            }
            #[inline]
            fn from_key(key: Key) -> Self {
                key as Self
            }
            #[inline]
            fn whole_key(number: u64) -> Option<Key> {
                (number <= Self::MAX_KEY).then_some(number)
            }
            #[inline]
            fn add_keys(a: Key, b: Key) -> Option<Key> {
                Self::from_key(a).checked_add(Self::from_key(b)).map(Key::from)
            }
            fn key_to_f64(key: Key) -> f64 {
                key as f64
            }
        }

        #[diagnostic::do_not_recommend]
        impl WholeCost for $cost {}
    )*};
}
whole_costs!(u64 u32);

// The bits of floats that are not negative order as the floats do.
impl Keyed for f64 {
    const MAX_KEY: Key = f64::MAX.to_bits();
    const WHOLE: bool = false;

    #[inline]
    fn to_key(self) -> Option<Key> {
        (self >= 0.0).then_some(self.abs().to_bits())
    }
    #[inline]
    fn from_key(key: Key) -> Self {
        Self::from_bits(key)
    }
    #[inline]
    fn whole_key(number: u64) -> Option<Key> {
        let float = number as f64;
        (number < 1 << 53 || float as u128 == u128::from(number)).then_some(float.to_bits())
    }
    #[inline]
    fn add_keys(a: Key, b: Key) -> Option<Key> {
        let sum = (Self::from_bits(a) + Self::from_bits(b)).to_bits();
        (sum <= Self::MAX_KEY).then_some(sum)
    }
    fn key_to_f64(key: Key) -> f64 {
        Self::from_bits(key)
    }
}

/// A cost type under which two paths are either equally cheap or not.
#[diagnostic::on_unimplemented(
    message = "`shortest_paths()` needs integer costs, but these moves use `{Self}`",
    label = "rounding would decide which paths are equally cheap",
    note = "scale the costs to whole numbers and remove `cost_type = f64`, or ask for one `path()`"
)]
pub trait WholeCost {}

/// What a move may return as its cost under the cost type `C`.
pub trait StepCost<C>: Copy + Debug {
    /// `None` where `C` does not hold the value.
    fn step_key(self) -> Option<Key>;
}

macro_rules! whole_step_costs {
    ($($step:ty)*) => {$(
        impl<C: Cost> StepCost<C> for $step {
            #[inline]
            fn step_key(self) -> Option<Key> {
                C::whole_key(u64::try_from(self).ok()?)
            }
        }
    )*};
}
whole_step_costs!(bool u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl StepCost<f64> for f64 {
    #[inline]
    fn step_key(self) -> Option<Key> {
        self.to_key()
    }
}

/// The error for a state that only the sum `a + b` reaches.
#[cold]
pub(crate) fn overflow<C: Cost>(a: Key, b: Key) -> Fault {
    let [a, b, max] = [a, b, C::MAX_KEY].map(C::from_key);
    let reason = format!("{a:?} + {b:?} exceeds {max:?}");
    SearchError::CostOverflow { reason }.into()
}
