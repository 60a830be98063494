//! Lets the derive treat a field of any type alike, without knowing whether it is bounded.
//!
//! An inherent constant of [`Probe`] wins where its bound holds. Elsewhere the compiler falls
//! back to the constant of the same name in [`Unknown`].

use std::marker::PhantomData;

use super::{Axis, Blame, Digits, Extent, Field, Natural};

/// Asks how a field of type `F` is numbered.
pub struct Probe<F>(PhantomData<F>);

impl<F: Natural> Probe<F> {
    /// For a field without `#[within]`.
    pub const __BARE: Checked<F> = Checked(PhantomData);
}

impl<F: Field> Probe<F> {
    /// For a field with `#[within]`.
    pub const __WITHIN: Checked<F> = Checked(PhantomData);
}

/// The answers of a [`Probe`] for the types that have no bounds.
pub trait Unknown<F> {
    /// An unbounded field.
    const __BARE: Unchecked<F> = Unchecked(PhantomData);
    /// A mistake, which `within` alone reports.
    const __WITHIN: Unchecked<F> = Unchecked(PhantomData);
}

impl<F> Unknown<F> for Probe<F> {}

/// A field that has bounds.
pub struct Checked<F>(PhantomData<F>);

#[allow(clippy::unused_self)]
impl<F: Natural> Checked<F> {
    pub const fn extent(self) -> Extent {
        F::EXTENT
    }

    pub fn axis(self) -> Axis {
        F::axis().of_field::<F>()
    }
}

#[allow(clippy::unused_self)]
impl<F: Field> Checked<F> {
    #[inline(always)]
    pub fn push<B: Blame>(
        self,
        number: u64,
        value: &F,
        name: &str,
        stored: &Axis,
        fresh: Option<Axis>,
    ) -> Result<u64, B> {
        let digit = match fresh {
            Some(fresh) => value.number(&fresh),
            None => value.number(stored),
        };
        Ok(stored.append(number, digit.map_err(|blame: B| blame.within(name))?))
    }

    #[inline(always)]
    pub fn pop(self, digits: &mut Digits<'_>, fresh: Option<Axis>) -> F {
        match fresh {
            Some(fresh) => digits.pop_along(&fresh),
            None => digits.pop(),
        }
    }
}

/// A field that has none.
pub struct Unchecked<F>(PhantomData<F>);

#[allow(clippy::unused_self, clippy::unnecessary_wraps)]
impl<F> Unchecked<F> {
    pub const fn extent(self) -> Extent {
        Extent::Unbounded
    }

    pub fn axis(self) -> Axis {
        Axis::with_leaves(u64::MAX)
    }

    #[inline(always)]
    pub fn push<B>(self, number: u64, _: &F, _: &str, _: &Axis, _: Option<Axis>) -> Result<u64, B> {
        Ok(number)
    }

    pub fn pop(self, _: &mut Digits<'_>, _: Option<Axis>) -> F {
        unreachable!("unbounded states are never numbered")
    }
}
