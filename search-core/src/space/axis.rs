//! A state's number has one digit for each field; an [`Axis`] is the base of one digit.

use std::sync::Arc;

use super::Field;
use crate::error::SearchError;

/// The evaluated bounds of one field. The field's type decides which members apply.
///
/// Counts saturate at `u64::MAX`, which stands for "too many to number".
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(feature = "__cluster", derive(Debug))]
pub struct Axis {
    /// How many values the whole field has.
    pub(crate) count: u64,
    /// How many values a leaf has, inside the field's arrays and options.
    pub(crate) leaves: u64,
    /// The ordinals of a range's first and last values.
    pub(crate) first: u128,
    pub(crate) last: u128,
    /// Whether that range has 2⁶⁴ values, which is one more than `leaves` can say.
    pub(crate) is_whole_word: bool,
    /// The sides of a leaf that has two coordinates.
    pub(crate) sides: [u32; 2],
    /// Whether an array holds each leaf exactly once.
    pub(crate) permutation: bool,
    /// The least leaf, if an array holds no leaf twice.
    pub(crate) distinct_from: Option<u8>,
    /// Whether each element of an array has an axis of its own in `inner`.
    pub(crate) per_element: bool,
    /// The axes of a tuple's members or of a nested state's fields. Unlike a `Vec`, this has a
    /// destructor that the optimiser can see through where it is `None`.
    pub(crate) inner: Option<Arc<[Axis]>>,
}

impl Axis {
    #[inline]
    pub(crate) fn with_leaves(leaves: u64) -> Self {
        Self { count: leaves, leaves, ..Self::default() }
    }

    #[inline(always)]
    pub(crate) fn inner(&self) -> &[Self] {
        self.inner.as_deref().unwrap_or_default()
    }

    /// The same axis, for a range that is known to begin at 0. That saves a subtraction.
    #[inline(always)]
    pub(crate) fn starting_at_zero(&self) -> Self {
        let Self { count, leaves, last, is_whole_word, .. } = *self;
        Self {
            count,
            leaves,
            first: self.first >> 64 << 64,
            last,
            is_whole_word,
            ..Self::default()
        }
    }

    /// Completes the axis of a leaf for the field of type `F` that holds it.
    #[inline]
    pub(crate) fn of_field<F: Field>(self) -> Self {
        Self { count: F::count(&self), ..self }
    }

    /// Appends a digit of this axis to `number`.
    #[inline(always)]
    pub(crate) fn append(&self, number: u64, digit: u64) -> u64 {
        number.wrapping_mul(self.count).wrapping_add(digit)
    }
}

/// How far a type is bounded.
#[derive(Clone, Copy)]
pub enum Extent {
    /// Bounded, and equal exactly when the fields are.
    Numbered,
    /// Bounded, but declared `#[search(hashed)]`.
    Hashed,
    /// Some field is unbounded.
    Unbounded,
}

impl Extent {
    /// The extent of a type made of these parts.
    #[must_use]
    pub const fn of(mut parts: &[Self]) -> Self {
        let mut whole = Self::Numbered;
        while let [part, rest @ ..] = parts {
            if *part as u8 > whole as u8 {
                whole = *part;
            }
            parts = rest;
        }
        whole
    }
}

/// What is said of a value out of bounds: nothing in a hot loop, an error for a start.
pub trait Blame {
    /// Blames a leaf.
    fn outside(reason: impl FnOnce() -> String) -> Self;
    /// Names the field that holds what is blamed.
    #[must_use]
    fn within(self, field: &str) -> Self;
}

impl Blame for () {
    #[inline(always)]
    fn outside(_: impl FnOnce() -> String) {}
    #[inline(always)]
    fn within(self, _: &str) {}
}

impl Blame for SearchError {
    fn outside(reason: impl FnOnce() -> String) -> Self {
        Self::StartOutOfBounds { field: String::new(), reason: reason() }
    }

    fn within(mut self, outer: &str) -> Self {
        if let Self::StartOutOfBounds { field, .. } = &mut self {
            let dot = if field.is_empty() { "" } else { "." };
            *field = format!("{outer}{dot}{field}");
        }
        self
    }
}

#[inline]
fn product(axes: &[Axis]) -> u64 {
    axes.iter().fold(1, |product, axis| product.saturating_mul(axis.count))
}

/// Where the numbers of a variant begin: after those of all earlier variants.
#[inline]
pub(super) fn first_number(mut axes: &[Axis], variants: &[usize], variant: usize) -> u64 {
    variants[..variant].iter().fold(0, |first: u64, &fields| {
        let (own, later) = axes.split_at(fields);
        axes = later;
        first.saturating_add(product(own))
    })
}

/// A number being taken apart into its fields, last field first.
pub struct Digits<'a> {
    /// The variant that the number belongs to.
    pub variant: usize,
    rest: u64,
    axes: &'a [Axis],
}

impl<'a> Digits<'a> {
    #[inline]
    pub(crate) fn new(mut rest: u64, mut axes: &'a [Axis], variants: &[usize]) -> Self {
        let mut variant = 0;
        loop {
            let (own, later) = axes.split_at(variants[variant]);
            if variant + 1 == variants.len() || rest < product(own) {
                return Self { variant, rest, axes: own };
            }
            rest -= product(own);
            axes = later;
            variant += 1;
        }
    }

    #[inline]
    pub(crate) fn pop<F: Field>(&mut self) -> F {
        self.pop_along(&self.axes[self.axes.len() - 1])
    }

    /// Like `pop`, given the field's axis anew.
    #[inline(always)]
    pub(crate) fn pop_along<F: Field>(&mut self, axis: &Axis) -> F {
        self.axes = &self.axes[..self.axes.len() - 1];
        let digit = if self.axes.is_empty() { self.rest } else { self.rest % axis.count };
        self.rest /= axis.count.max(1);
        F::decode(digit, axis)
    }
}
