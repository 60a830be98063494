//! Bounds for a plain value.

use std::ops::{Range, RangeFull, RangeInclusive};

use crate::space::{
    Axes, Axis, Blame, Digits, Distinct, Extent, Field, Natural, Ordinal, Permutations, Within,
    compound,
};
use crate::world::graph::Graph;
use crate::world::grid::{Direction, Grid, Pos};

/// How values of the type `T` are numbered.
pub trait Shape<T> {
    type Axes: Axes;
    const EXTENT: Extent = Extent::Numbered;
    const FIELDS: &'static [usize] = &[1];

    fn number_of<B: Blame>(value: &T, axes: &[Axis]) -> Result<u64, B>;
    fn value_of(digits: &mut Digits<'_>) -> T;
}

/// They are not numbered.
#[derive(Clone)]
pub struct Unbounded;
/// They are numbered along one axis.
#[derive(Clone)]
pub struct Single;
/// They are tuples, with an axis for each member.
#[derive(Clone)]
pub struct Members;

impl<T> Shape<T> for Unbounded {
    type Axes = [Axis; 1];
    const EXTENT: Extent = Extent::Unbounded;

    #[inline(always)]
    fn number_of<B: Blame>(_: &T, _: &[Axis]) -> Result<u64, B> {
        Ok(0)
    }

    fn value_of(_: &mut Digits<'_>) -> T {
        unreachable!()
    }
}

impl<T: Field> Shape<T> for Single {
    type Axes = [Axis; 1];

    #[inline(always)]
    fn number_of<B: Blame>(value: &T, axes: &[Axis]) -> Result<u64, B> {
        value.number(&axes[0])
    }

    #[inline]
    fn value_of(digits: &mut Digits<'_>) -> T {
        digits.pop()
    }
}

/// What `within` takes. Unlike [`Within`], it tells the compiler the type of a literal.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot bound a state of type `{T}`",
    label = "these bounds do not fit the state",
    note = "an integer or `char` takes a range of its own type, a `Pos` takes `&grid`, a `usize` \
            may take `&graph`, and a `bool` or `Direction` takes `..`",
    note = "an array takes the bounds of one element, and a tuple takes a tuple with bounds for \
            each member",
    note = "for any other state, leave `within` out, and test the state in `valid`"
)]
pub trait Encloses<T> {
    type Shape: Shape<T>;

    fn axes(&self) -> <Self::Shape as Shape<T>>::Axes;

    /// The one axis of a tuple's member.
    #[inline]
    fn member_axis(&self) -> Axis {
        self.axes().as_ref()[0].clone()
    }
}

macro_rules! single {
    ($([$($generics:tt)*] $bounds:ty => $value:ty;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Encloses<$value> for $bounds
        where
            $value: Field,
            Self: Within<$value>,
        {
            type Shape = Single;

            #[inline]
            fn axes(&self) -> [Axis; 1] {
                [Within::<$value>::axis(self)]
            }
        }
    )*};
}
single! {
    [T] Range<T> => T;
    [T] RangeInclusive<T> => T;
    [C] Grid<C> => Pos;
    [W] Graph<W> => usize;
    [T, const N: usize] Range<T> => [T; N];
    [T, const N: usize] RangeInclusive<T> => [T; N];
    [C, const N: usize] Grid<C> => [Pos; N];
    [W, const N: usize] Graph<W> => [usize; N];
    [const N: usize] Permutations => [u8; N];
    [const N: usize] Distinct => [u8; N];
    [T, const N: usize, const M: usize] Range<T> => [[T; N]; M];
    [T, const N: usize, const M: usize] RangeInclusive<T> => [[T; N]; M];
}

#[diagnostic::do_not_recommend]
impl<T, E: Encloses<T>> Encloses<T> for &E {
    type Shape = E::Shape;

    #[inline]
    fn axes(&self) -> <E::Shape as Shape<T>>::Axes {
        E::axes(self)
    }

    #[inline]
    fn member_axis(&self) -> Axis {
        E::member_axis(self)
    }
}

/// A type that `..` bounds by all of its values.
pub trait Finite: Field {
    fn leaf_axis() -> Axis;
}

impl<T: Ordinal + Field> Finite for T
where
    RangeFull: Within<T>,
{
    fn leaf_axis() -> Axis {
        Within::<T>::axis(&..)
    }
}

impl Finite for bool {
    fn leaf_axis() -> Axis {
        <Self as Natural>::axis()
    }
}

impl Finite for Direction {
    fn leaf_axis() -> Axis {
        <Self as Natural>::axis()
    }
}

impl<T: Finite, const N: usize> Finite for [T; N] {
    fn leaf_axis() -> Axis {
        T::leaf_axis()
    }
}

#[diagnostic::do_not_recommend]
impl<T: Finite> Encloses<T> for RangeFull {
    type Shape = Single;

    #[inline]
    fn axes(&self) -> [Axis; 1] {
        [T::leaf_axis().of_field::<T>()]
    }
}

/// The members are listed again, last first, which is the order in which [`Digits`] yields them.
macro_rules! tuples {
    ($($len:literal: $($member:ident $bounds:ident $at:tt)*, $($back:ident)*;)*) => {$(
        impl<$($member: Field),*> Shape<($($member,)*)> for Members {
            type Axes = [Axis; $len];
            const FIELDS: &'static [usize] = &[$len];

            #[inline(always)]
            fn number_of<B: Blame>(value: &($($member,)*), axes: &[Axis]) -> Result<u64, B> {
                let number = 0;
                $(
                    let digit = value.$at.number(&axes[$at]).map_err(|it: B| it.within(stringify!($at)))?;
                    let number = axes[$at].append(number, digit);
                )*
                Ok(number)
            }

            #[inline]
            #[allow(non_snake_case)]
            fn value_of(digits: &mut Digits<'_>) -> ($($member,)*) {
                $(let $back = digits.pop();)*
                ($($member,)*)
            }
        }

        #[diagnostic::do_not_recommend]
        impl<$($member: Field, $bounds: Encloses<$member>),*> Encloses<($($member,)*)> for ($($bounds,)*) {
            type Shape = Members;

            #[inline]
            fn axes(&self) -> [Axis; $len] {
                [$(self.$at.member_axis()),*]
            }

            fn member_axis(&self) -> Axis {
                compound(self.axes().into(), &[$len])
            }
        }
    )*};
}
tuples! {
    2: T0 B0 0 T1 B1 1, T1 T0;
    3: T0 B0 0 T1 B1 1 T2 B2 2, T2 T1 T0;
    4: T0 B0 0 T1 B1 1 T2 B2 2 T3 B3 3, T3 T2 T1 T0;
    5: T0 B0 0 T1 B1 1 T2 B2 2 T3 B3 3 T4 B4 4, T4 T3 T2 T1 T0;
    6: T0 B0 0 T1 B1 1 T2 B2 2 T3 B3 3 T4 B4 4 T5 B5 5, T5 T4 T3 T2 T1 T0;
}
