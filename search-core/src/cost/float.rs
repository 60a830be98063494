//! The floating-point cost types. The bits of floats that are not negative order as the floats do.

use super::{Arithmetic, Cost, Key, Keyed, Primitive, StepCost};

macro_rules! floats {
    ($($cost:ty)*) => {$(
        #[diagnostic::do_not_recommend]
        impl Cost for $cost {}

        impl Keyed for $cost {
            #[inline(always)]
            fn to_key(self) -> Key {
                self.to_bits().into()
            }
            #[inline(always)]
            fn from_key(key: Key) -> Self {
                Self::from_bits(key as _)
            }
        }

        impl Arithmetic for $cost {
            const ZERO_COST: Self = 0.0;
            const MAX_KEY: Key = Self::MAX.to_bits() as Key;
            const WHOLE: bool = false;

            #[inline]
            fn checked_cost(self) -> Option<Self> {
                (self >= 0.0).then_some(self.abs())
            }
            #[inline]
            fn add_cost(self, step: Self) -> Option<Self> {
                Some(self + step).filter(|sum| sum.to_key() <= Self::MAX_KEY)
            }
            #[inline]
            fn excess_cost(self, over: Self) -> Self {
                self.max(over) - over
            }
            #[inline]
            fn cost_to_f64(self) -> f64 {
                self.into()
            }
            #[inline]
            fn cost_from_f64(number: f64) -> Option<Self> {
                Some(number as Self).filter(|cost| cost.is_finite())
            }
        }

        impl Primitive for $cost {
            #[inline]
            fn whole_cost(number: i128) -> Option<Self> {
                let number = u64::try_from(number).ok()?;
                let float = number as Self;
                (number < 1 << Self::MANTISSA_DIGITS || float as u128 == u128::from(number))
                    .then_some(float)
            }
        }

        impl StepCost<f64> for $cost {
            #[inline]
            fn to_cost(self) -> Option<f64> {
                f64::from(self).checked_cost()
            }
        }
    )*};
}
floats!(f64 f32);

impl StepCost<f32> for f32 {
    #[inline]
    fn to_cost(self) -> Option<f32> {
        self.checked_cost()
    }
}
