//! The cost types.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use search_core::{Bottleneck, Cost, CustomCost, Lex};

use super::implements;

fn implied_bounds<C: CustomCost>() {
    implements!(C: Cost + Copy + Ord + Debug + Display + Send + Sync + 'static);
    let _: (C, fn(C, C) -> Option<C>, fn(C) -> f64) =
        (C::ZERO, CustomCost::extend, CustomCost::to_f64);
}

/// It has only what a custom cost must have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Free;

impl Display for Free {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("free")
    }
}

impl CustomCost for Free {
    const ZERO: Self = Self;

    fn extend(self, _: Self) -> Option<Self> {
        Some(self)
    }
}

fn ready_made() {
    implements!(i64, f32: Cost);
    implements!(Bottleneck<u8>, Bottleneck<u16>, Bottleneck<u32>, Bottleneck<u64>: CustomCost);
    implements!(Bottleneck<u128>, Bottleneck<usize>: CustomCost);
    implements!(Lex<u8, i8>, Lex<u16, i16>, Lex<u32, i32>, Lex<u64, i64>: CustomCost);
    implements!(Lex<u128, i128>, Lex<usize, isize>, Lex<i64, u64>: CustomCost);
}

fn traits<T: Copy + Debug + Default + Display + Ord + Hash>() {
    implements!(Bottleneck<T>, Lex<T, T>: Copy + Debug + Default + Display + Ord + Hash);
}

fn fields<A, B>(Bottleneck(first): Bottleneck<A>, Lex(_, second): Lex<A, B>) -> Lex<A, B> {
    Lex(first, second)
}
