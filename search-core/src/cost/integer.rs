//! The integer cost types.

use super::{Arithmetic, Cost, Key, Keyed, Primitive, WholeCost};

/// Flipping the top bit of a signed number puts the negative ones first.
macro_rules! integers {
    ($zero:expr; $($cost:ty)*) => {$(
        #[diagnostic::do_not_recommend]
        impl Cost for $cost {}
        #[diagnostic::do_not_recommend]
        impl WholeCost for $cost {}

        #[allow(clippy::cast_lossless)]
        impl Keyed for $cost {
            const ZERO_KEY: Key = $zero;

            #[inline(always)]
            fn to_key(self) -> Key {
                self as Key ^ $zero
            }
            #[inline(always)]
            fn from_key(key: Key) -> Self {
                (key ^ $zero) as Self
            }
        }

        #[allow(clippy::cast_lossless)]
        impl Arithmetic for $cost {
            const ZERO_COST: Self = 0;
            const MAX_KEY: Key = Self::MAX as Key ^ $zero;

            #[inline]
            fn add_cost(self, step: Self) -> Option<Self> {
                self.checked_add(step)
            }
            #[inline(always)]
            fn add_up_to(self, step: Self, ceiling: Key) -> Option<Self> {
                (step as Key <= ceiling.saturating_sub(self.to_key())).then(|| self + step)
            }
            #[inline]
            fn cost_to_f64(self) -> f64 {
                self as f64
            }
        }

        impl Primitive for $cost {
            #[inline]
            fn whole_cost(number: i128) -> Option<Self> {
                number.try_into().ok()
            }
        }
    )*};
}
integers!(0; u64 u32);
integers!(1 << 63; i64);
