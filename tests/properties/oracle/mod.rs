//! Random graphs, the textbook answers about them, and the comparison with the library's answers.
//!
//! Set `SEED_FACTOR=50` to try fifty times as many seeds.

mod case;
mod declare;
mod graph;
mod routes;

use std::ops::{Add, Rem, Sub};

pub use case::{Case, State, slot};
pub use declare::Declaration;
pub(crate) use declare::{declare, node};
use fastrand::Rng;
pub use graph::{Edge, Graph, Route};

/// One generator a seed. The last line that a failed test printed names its seed.
pub fn seeds(count: u64) -> impl Iterator<Item = Rng> {
    let factor = std::env::var("SEED_FACTOR").map_or(1, |text| text.parse().expect("a number"));
    (0..count * factor).inspect(|seed| println!("seed {seed}")).map(Rng::with_seed)
}

pub fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

/// A cost type, with arithmetic that owes nothing to the library's.
pub trait Number:
    search_core::Cost
    + Default
    + From<u8>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Rem<Output = Self>
{
    const MAX: Self;
    /// What may be taken off any cost.
    const REBATE: Self;

    /// `None` on overflow.
    fn plus(self, other: Self) -> Option<Self>;
    /// So many quarters of this cost, rounded down.
    fn quarters(self, count: u8) -> Self;
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Number for $integer {
            const REBATE: Self = if Self::MIN == 0 { 0 } else { 3 };
            const MAX: Self = Self::MAX;

            fn plus(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }
            fn quarters(self, count: u8) -> Self {
                self.saturating_mul(count.into()) / 4
            }
        }
    )*};
}
integers!(u32 u64 i64);

macro_rules! floats {
    ($($float:ty)*) => {$(
        impl Number for $float {
            const REBATE: Self = 0.0;
            const MAX: Self = Self::MAX;

            fn plus(self, other: Self) -> Option<Self> {
                Some(self + other).filter(|sum| sum.is_finite())
            }
            fn quarters(self, count: u8) -> Self {
                self / 4.0 * Self::from(count)
            }
        }
    )*};
}
floats!(f32 f64);
