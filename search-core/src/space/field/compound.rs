//! The numbering of options, arrays, tuples and nested states.

use super::{Field, Holds, Natural};
use crate::space::{
    Axis, Blame, Bounds, Digits, Extent, Worldless, distinct, first_number, permutations,
};

impl<T: Field> Field for Option<T> {
    #[inline(always)]
    fn count(axis: &Axis) -> u64 {
        T::count(axis).saturating_add(1)
    }

    #[inline(always)]
    fn number<B: Blame>(&self, axis: &Axis) -> Result<u64, B> {
        self.as_ref().map_or(Ok(0), |value| Ok(value.number(axis)?.wrapping_add(1)))
    }

    #[inline]
    fn decode(number: u64, axis: &Axis) -> Self {
        number.checked_sub(1).map(|number| T::decode(number, axis))
    }
}

impl<T: Natural> Natural for Option<T> {
    const EXTENT: Extent = T::EXTENT;

    fn axis() -> Axis {
        T::axis()
    }
}

impl<T: Holds> Holds for Option<T> {
    type Leaf = T::Leaf;
}

impl<T: Field, const N: usize> Field for [T; N] {
    #[inline]
    fn count(axis: &Axis) -> u64 {
        if axis.permutation {
            return permutations::count(N);
        }
        if axis.distinct_from.is_some() {
            return distinct::count(N, axis.leaves);
        }
        if axis.per_element {
            return axis.leaves;
        }
        T::count(axis).saturating_pow(N as u32)
    }

    #[inline(always)]
    fn number<B: Blame>(&self, axis: &Axis) -> Result<u64, B> {
        let is_byte = size_of::<T>() == 1;
        if is_byte && axis.permutation {
            return permutations::rank(self);
        }
        if let (true, Some(first)) = (is_byte, axis.distinct_from) {
            return distinct::rank(self, first, axis.leaves);
        }
        let mut number = 0_u64;
        if axis.per_element {
            for (value, axis) in self.iter().zip(&axis.inner()[..N]).rev() {
                number = axis.append(number, value.number(axis)?);
            }
            return Ok(number);
        }
        let base = T::count(axis);
        for value in self.iter().rev() {
            number = number.wrapping_mul(base).wrapping_add(value.number(axis)?);
        }
        Ok(number)
    }

    #[inline(always)]
    fn decode(mut number: u64, axis: &Axis) -> Self {
        let is_byte = size_of::<T>() == 1;
        if is_byte && axis.permutation {
            return permutations::unrank(number).map(|value| T::decode(value, axis));
        }
        if let (true, Some(first)) = (is_byte, axis.distinct_from) {
            return distinct::unrank(number, first, axis.leaves)
                .map(|value| T::decode(value, axis));
        }
        let axis_at = |at: usize| if axis.per_element { &axis.inner()[at] } else { axis };
        // A plain loop keeps the divisions in sight of a constant base, which a closure may not be.
        let mut digits = [0; N];
        for (at, digit) in digits.iter_mut().enumerate() {
            let base = T::count(axis_at(at));
            (*digit, number) = (number % base, number / base);
        }
        std::array::from_fn(|at| T::decode(digits[at], axis_at(at)))
    }
}

impl<T: Natural, const N: usize> Natural for [T; N] {
    const EXTENT: Extent = T::EXTENT;

    fn axis() -> Axis {
        T::axis()
    }
}

impl<T: Holds, const N: usize> Holds for [T; N] {
    type Leaf = T::Leaf;
}

pub(crate) fn compound(inner: Vec<Axis>, variants: &[usize]) -> Axis {
    let leaves = first_number(&inner, variants, variants.len());
    Axis { inner: Some(inner.into()), ..Axis::with_leaves(leaves) }
}

impl<S: Worldless> Field for S {
    #[inline(always)]
    fn number<B: Blame>(&self, axis: &Axis) -> Result<u64, B> {
        self.__number(axis.inner(), |_| None)
    }

    fn decode(number: u64, axis: &Axis) -> Self {
        S::__decode(&mut Digits::new(number, axis.inner(), S::__VARIANTS), |_| None)
    }
}

impl<S: Worldless> Natural for S {
    const EXTENT: Extent = S::__EXTENT;

    fn axis() -> Axis {
        compound(Bounds::<S>::new(S::__world()).axes().to_vec(), S::__VARIANTS)
    }
}

impl Field for () {
    #[inline(always)]
    fn number<B: Blame>(&self, _: &Axis) -> Result<u64, B> {
        Ok(0)
    }

    fn decode(_: u64, _: &Axis) {}
}

impl Natural for () {
    fn axis() -> Axis {
        Axis::with_leaves(1)
    }
}

/// Implements tuples of every length up to the one given. Members are listed last first, the
/// order in which [`Digits`] yields them.
macro_rules! tuples {
    () => {};
    ($last:ident $last_at:tt $($member:ident $at:tt)*) => {
        tuples!(@reverse [$last $last_at $($member $at)*] [] $last $last_at $($member $at)*);
        tuples!($($member $at)*);
    };
    (@reverse $backward:tt [$($done:tt)*] $member:ident $at:tt $($rest:tt)*) => {
        tuples!(@reverse $backward [$member $at $($done)*] $($rest)*);
    };
    (@reverse [$($back:ident $back_at:tt)*] [$($member:ident $at:tt)*]) => {
        impl<$($member: Field),*> Field for ($($member,)*) {
            #[inline(always)]
            fn number<B: Blame>(&self, axis: &Axis) -> Result<u64, B> {
                let number = 0;
                $(let number = axis.inner()[$at].append(number, self.$at.number(&axis.inner()[$at])?);)*
                Ok(number)
            }

            #[allow(non_snake_case)]
            fn decode(number: u64, axis: &Axis) -> Self {
                let mut digits = Digits::new(number, axis.inner(), &[axis.inner().len()]);
                $(let $back = digits.pop();)*
                ($($member,)*)
            }
        }

        impl<$($member: Natural),*> Natural for ($($member,)*) {
            const EXTENT: Extent = Extent::of(&[$($member::EXTENT),*]);

            fn axis() -> Axis {
                let inner = vec![$($member::axis().of_field::<$member>()),*];
                let members = inner.len();
                compound(inner, &[members])
            }
        }
    };
}
tuples!(T11 11 T10 10 T9 9 T8 8 T7 7 T6 6 T5 5 T4 4 T3 3 T2 2 T1 1 T0 0);
