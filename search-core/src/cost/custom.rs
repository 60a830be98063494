//! Cost types of the user's own.

use std::fmt::{Debug, Display};

use super::declared::Declares;
use super::{Arithmetic, Cost, Key, Keyed, Number, StepCost};

/// A cost type of your own, which Dijkstra's algorithm searches by.
///
/// A move declares `cost = ..` and returns `(Self, ThatType)`, or declares one constant of the
/// type. The answers are right if these laws hold:
///
/// - `ZERO.extend(step)` is `step`, and `cost.extend(ZERO)` is `cost`.
/// - No step makes a path cheaper. One that does gives [`InvalidCost`](crate::SearchError).
/// - A cheaper path stays no dearer when both take the same step.
/// - For a heuristic, `bidirectional()` and `backward()`, `extend` is also associative and
///   commutative.
///
/// `shortest_paths()`, `walks()`, `prepare()` and the parallel questions refuse a custom cost.
///
/// ```
/// use search_core::{CustomCost, prelude::*};
///
/// /// The factor by which a signal has been weakened.
/// #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
/// struct Loss(u64);
///
/// impl CustomCost for Loss {
///     const ZERO: Self = Self(1);
///
///     fn extend(self, step: Self) -> Option<Self> {
///         self.0.checked_mul(step.0).map(Self)
///     }
/// }
/// # impl std::fmt::Display for Loss {
/// #     fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result { write!(f, "÷{}", self.0) }
/// # }
///
/// #[derive(SearchSpace, Clone, PartialEq, Eq, Hash)]
/// struct Relay(#[within(0..=4)] u8);
///
/// #[moves(cost_type = Loss)]
/// impl Relay {
///     #[step(cost = Loss(2))]
///     fn near(&self) -> Self {
///         Self(self.0 + 1)
///     }
///
///     #[step(cost = Loss(7))]
///     fn far(&self) -> Self {
///         Self(self.0 + 3)
///     }
/// }
///
/// assert_eq!(Relay(0).search().to(Relay(4)).cost()?, Some(Loss(14)));
/// # Ok::<(), SearchError>(())
/// ```
pub trait CustomCost: Copy + Ord + Debug + Display + Send + Sync + 'static {
    /// The cost of a path without steps.
    const ZERO: Self;

    /// The cost of a path that cost `self` and then takes `step`. `None` on overflow.
    fn extend(self, step: Self) -> Option<Self>;

    /// For progress reports and heat maps.
    fn to_f64(self) -> f64 {
        f64::NAN
    }

    /// The greatest key, if the type has keys.
    #[doc(hidden)]
    const __MAX_KEY: Option<u64> = None;

    #[doc(hidden)]
    fn __to_key(self) -> u64 {
        0
    }

    #[doc(hidden)]
    #[must_use]
    fn __from_key(_: u64) -> Self {
        Self::ZERO
    }
}

#[diagnostic::do_not_recommend]
impl<C: CustomCost> Cost for C {}

#[diagnostic::do_not_recommend]
impl<C: CustomCost> Keyed for C {
    const HAS_KEYS: bool = C::__MAX_KEY.is_some();

    #[inline(always)]
    fn to_key(self) -> Key {
        self.__to_key()
    }

    #[inline(always)]
    fn from_key(key: Key) -> Self {
        C::__from_key(key)
    }
}

#[diagnostic::do_not_recommend]
impl<C: CustomCost> Arithmetic for C {
    const ZERO_COST: Self = C::ZERO;
    const MAX_KEY: Key = if let Some(key) = C::__MAX_KEY { key } else { Key::MAX };
    const IS_CUSTOM_COST: bool = true;

    #[inline(always)]
    fn add_cost(self, step: Self) -> Option<Self> {
        self.extend(step)
    }

    /// No law says that the lesser step leads to the lesser sum.
    fn prefers_step(self, first: Self, second: Self) -> bool {
        let rank = |step| (self.extend(step).is_none(), self.extend(step), step);
        rank(first) < rank(second)
    }

    #[inline]
    fn cost_to_f64(self) -> f64 {
        self.to_f64()
    }
}

impl<C: CustomCost> StepCost<C> for C {
    #[inline(always)]
    fn to_cost(self) -> Option<C> {
        Some(self)
    }
}

#[diagnostic::do_not_recommend]
impl<C: CustomCost> Declares<C> for C {}

impl<C: CustomCost> Number for C {}
