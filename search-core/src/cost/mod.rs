//! Cost types, the costs that moves declare, and the algorithm that follows from them.

mod algorithm;
mod custom;
mod declared;
mod float;
mod integer;
mod ready_made;

use std::fmt::{Debug, Display};

pub use algorithm::Algorithm;
pub(crate) use algorithm::CostSet;
pub use custom::CustomCost;
pub use declared::{Constant, Declared, Number, Range, cost};
pub use ready_made::{Bottleneck, Lex};

use crate::error::{Fault, SearchError};

/// A number that orders as a cost does. Flat tables and the radix heap work on keys.
pub(crate) type Key = u64;

/// A type that can measure paths: `u64`, `u32`, `i64`, `f64`, `f32` or a [`CustomCost`].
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
    label = "write `u64`, `u32`, `i64`, `f64` or `f32`, or implement `CustomCost` for this type"
)]
pub trait Cost: Copy + Debug + Display + PartialOrd + Send + Sync + 'static + Arithmetic {}

/// A value that may convert to a [`Key`] and back.
#[doc(hidden)]
pub trait Keyed: Copy + PartialOrd {
    /// Whether it does. Otherwise every key is 0, and stands for the cost zero.
    const HAS_KEYS: bool = true;
    /// The key of zero, which is 0 unless there are negative costs below it.
    const ZERO_KEY: Key = 0;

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
    /// Whether sums are exact, as those of whole numbers are.
    const WHOLE: bool = true;
    const IS_CUSTOM_COST: bool = false;
    /// How far apart the rounding of a few sums can drive two keys that are equal on paper.
    const ROUNDING: Key = if Self::WHOLE { 0 } else { 8 };

    /// The value as a limit or a start's cost, or `None` where the type has no such cost.
    /// Infinity passes, and lies above `MAX_KEY`.
    #[inline]
    fn checked_cost(self) -> Option<Self> {
        Some(self)
    }
    /// `None` on overflow.
    fn add_cost(self, step: Self) -> Option<Self>;
    /// The sum with a step that is not negative, if its key is at most `ceiling`. Its own must be.
    #[inline(always)]
    fn add_up_to(self, step: Self, ceiling: Key) -> Option<Self> {
        self.add_cost(step).filter(|sum| sum.to_key() <= ceiling)
    }
    /// The excess over a cost that is not negative, or zero. It means nothing for a custom cost.
    #[inline]
    fn excess_cost(self, over: Self) -> Self {
        Self::from_key(self.to_key().saturating_sub(over.to_key()) + Self::ZERO_KEY)
    }
    /// Whether a path that has cost `self` so far does better by the first step than by the second.
    #[inline]
    fn prefers_step(self, first: Self, second: Self) -> bool {
        first < second
    }
    /// The least that a sum of so many terms may come to, if they are added in another order.
    #[inline]
    fn before_rounding(self, terms: u64) -> Self {
        if Self::WHOLE {
            self
        } else {
            Self::from_key(self.to_key().saturating_sub(4 * terms + Self::ROUNDING))
        }
    }
    fn cost_to_f64(self) -> f64;
    /// The nearest cost to a number that is not negative, or `None` on overflow. It means nothing
    /// for a custom cost.
    #[inline]
    fn cost_from_f64(number: f64) -> Option<Self> {
        let key = Self::ZERO_KEY.checked_add(number as Key)?;
        (key <= Self::MAX_KEY).then(|| Self::from_key(key))
    }
}

/// A cost type that is a plain number.
pub trait Primitive: Cost {
    /// `None` unless the type holds the number exactly.
    fn whole_cost(number: i128) -> Option<Self>;
}

/// A cost type under which two paths are either equally cheap or not.
#[diagnostic::on_unimplemented(
    message = "finding or counting all cheapest paths needs integer costs, but these moves use `{Self}`",
    label = "only whole numbers tell exactly which paths are equally cheap",
    note = "scale the costs to whole numbers of an integer type, or ask for one `path()`"
)]
pub trait WholeCost {}

/// What a move may return as its cost under the cost type `C`.
pub trait StepCost<C>: Copy + Debug {
    /// `None` where `C` does not hold the value.
    fn to_cost(self) -> Option<C>;
}

macro_rules! whole_step_costs {
    ($($step:ty)*) => {$(
        impl<C: Primitive> StepCost<C> for $step {
            #[inline]
            fn to_cost(self) -> Option<C> {
                C::whole_cost(self.try_into().ok()?)
            }
        }
    )*};
}
whole_step_costs!(bool u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

/// The error for a state that only the sum `a + b` reaches.
#[cold]
pub(crate) fn overflow<C: Cost>(a: C, b: C) -> Fault {
    let reason = if C::IS_CUSTOM_COST || b < C::ZERO_COST {
        format!("{a:?} + {b:?} does not fit its type")
    } else {
        format!("{a:?} + {b:?} exceeds {:?}", C::from_key(C::MAX_KEY))
    };
    SearchError::CostOverflow { reason }.into()
}
