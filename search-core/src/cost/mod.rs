//! Cost types, the costs that moves declare, and the algorithm that follows from them.

mod algorithm;
mod declared;

use std::fmt::{Debug, Display};

pub use algorithm::Algorithm;
pub(crate) use algorithm::CostSet;
pub use declared::{Constant, Declared, Range, cost};

use crate::error::{Fault, SearchError};

/// A number that orders as a cost does. Flat tables and the radix heap work on keys.
pub(crate) type Key = u64;

/// A type that can measure paths: `u64`, `u32` or `f64`.
///
/// `#[moves(cost_type = ...)]` chooses it.
///
/// ```
/// use search_core::Cost;
///
/// fn report(cost: Option<impl Cost>) -> String {
///     cost.map_or("-1".into(), |cost| cost.to_string())
/// }
/// assert_eq!(report(Some(2.5)), "2.5");
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a cost type",
    label = "write `u64`, `u32` or `f64`"
)]
pub trait Cost: Copy + Debug + Display + PartialOrd + Send + Sync + 'static + Arithmetic {}

impl Cost for u64 {}
impl Cost for u32 {}
#[cfg(not(omit = "floats"))]
impl Cost for f64 {}

/// A value that converts to a [`Key`] and back.
#[doc(hidden)]
pub trait Keyed: Copy + PartialOrd {
    fn to_key(self) -> Key;
    fn from_key(key: Key) -> Self;
}

/// What the engines do with costs. The names are unusual ones, because a bound on [`Cost`] brings
/// them into the user's scope.
#[doc(hidden)]
pub trait Arithmetic: Keyed {
    const ZERO_COST: Self;
    /// The key of the greatest cost.
    const MAX_KEY: Key;
    /// Whether consecutive keys are consecutive whole numbers.
    const WHOLE: bool;
    /// How far apart the rounding of a few sums can drive two keys that are equal on paper.
    const ROUNDING: Key = if Self::WHOLE { 0 } else { 8 };

    /// `None` for a negative number or NaN. Infinity passes, and lies above `MAX_KEY`.
    fn checked_cost(self) -> Option<Self>;
    /// `None` unless the type holds the number exactly.
    fn whole_cost(number: u64) -> Option<Self>;
    /// `None` on overflow.
    fn add_cost(self, step: Self) -> Option<Self>;
    fn cost_to_f64(self) -> f64;
}

macro_rules! whole_costs {
    ($($cost:ty)*) => {$(
        impl Keyed for $cost {
            #[inline(always)]
            fn to_key(self) -> Key {
                self.into()
            }
            #[inline(always)]
            fn from_key(key: Key) -> Self {
                key as Self
            }
        }

        impl Arithmetic for $cost {
            const ZERO_COST: Self = 0;
            const MAX_KEY: Key = Self::MAX as Key;
            const WHOLE: bool = true;

            #[inline]
            fn checked_cost(self) -> Option<Self> {
                Some(self)
            }
            #[inline]
            fn whole_cost(number: u64) -> Option<Self> {
                number.try_into().ok()
            }
            #[inline]
            fn add_cost(self, step: Self) -> Option<Self> {
                self.checked_add(step)
            }
            #[inline]
            fn cost_to_f64(self) -> f64 {
                self.to_key() as f64
            }
        }

        #[diagnostic::do_not_recommend]
        impl WholeCost for $cost {}
    )*};
}
whole_costs!(u64 u32);

// The bits of floats that are not negative order as the floats do.
#[cfg(not(omit = "floats"))]
impl Keyed for f64 {
    #[inline(always)]
    fn to_key(self) -> Key {
        self.to_bits()
    }
    #[inline(always)]
    fn from_key(key: Key) -> Self {
        Self::from_bits(key)
    }
}

#[cfg(not(omit = "floats"))]
impl Arithmetic for f64 {
    const ZERO_COST: Self = 0.0;
    const MAX_KEY: Key = Self::MAX.to_bits();
    const WHOLE: bool = false;

    #[inline]
    fn checked_cost(self) -> Option<Self> {
        (self >= 0.0).then_some(self.abs())
    }
    #[inline]
    fn whole_cost(number: u64) -> Option<Self> {
        let float = number as Self;
        (number < 1 << 53 || float as u128 == u128::from(number)).then_some(float)
    }
    #[inline]
    fn add_cost(self, step: Self) -> Option<Self> {
        Some(self + step).filter(|sum| sum.to_key() <= Self::MAX_KEY)
    }
    #[inline]
    fn cost_to_f64(self) -> f64 {
        self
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
    fn to_cost(self) -> Option<C>;
}

macro_rules! whole_step_costs {
    ($($step:ty)*) => {$(
        impl<C: Cost> StepCost<C> for $step {
            #[inline]
            fn to_cost(self) -> Option<C> {
                C::whole_cost(self.try_into().ok()?)
            }
        }
    )*};
}
whole_step_costs!(bool u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

#[cfg(not(omit = "floats"))]
impl StepCost<f64> for f64 {
    #[inline]
    fn to_cost(self) -> Option<f64> {
        self.checked_cost()
    }
}

/// The error for a state that only the sum `a + b` reaches.
#[cold]
pub(crate) fn overflow<C: Cost>(a: C, b: C) -> Fault {
    let reason = format!("{a:?} + {b:?} exceeds {:?}", C::from_key(C::MAX_KEY));
    SearchError::CostOverflow { reason }.into()
}
