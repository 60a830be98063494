//! Any of the stores, for debug builds.
//!
//! Compiling an engine for each store makes a debug build take twice as long, and gains it little.

use super::{Hashed, Labels, Marks, Recorded, Store, Values};
use crate::budget::Budget;
use crate::cost::{Key, Keyed};
use crate::error::Outcome;
use crate::problem::Problem;
use crate::space::{Bounds, SearchSpace};

pub(crate) enum AnyStore<'a, S, L: Copy> {
    Hashed(&'a mut Hashed<S, L>),
    Marks(&'a mut Marks<'a>),
    Values(&'a mut Values<'a, L>),
    U8(&'a mut Labels<'a, u8>),
    U16(&'a mut Labels<'a, u16>),
    U32(&'a mut Labels<'a, u32>),
    U64(&'a mut Labels<'a, u64>),
}

/// Calls a method of the store that is inside.
macro_rules! delegate {
    ($any:ident.$method:ident $arguments:tt) => {
        delegate!($any.$method $arguments: Marks Values U8 U16 U32 U64)
    };
    ($any:ident.$method:ident $arguments:tt: $($flat:ident)*) => {
        match $any {
            AnyStore::Hashed(store) => delegate!(@ *store, $method $arguments),
            $(AnyStore::$flat(store) if const { Bounds::<S>::NUMBERED } => delegate!(@ *store, $method $arguments),)*
            _ => unreachable!("only numbered states have a flat table"),
        }
    };
    (@ $store:expr, $method:ident($($argument:expr),*)) => {
        Store::<S, L>::$method($store, $($argument),*)
    };
}

impl<S: SearchSpace, L: Keyed> Store<S, L> for AnyStore<'_, S, L> {
    fn place(&self, problem: &impl Problem<State = S>, state: &S) -> Option<u64> {
        delegate!(self.place(problem, state))
    }

    fn relax_at(
        &mut self,
        problem: &impl Problem<State = S>,
        placed: (&S, u64),
        label: L,
        margin: Key,
        budget: &mut Budget<'_>,
    ) -> Outcome<Recorded> {
        delegate!(self.relax_at(problem, placed, label, margin, budget))
    }

    fn is_closed(&self, problem: &impl Problem<State = S>, state: &S, label: L) -> bool {
        delegate!(self.is_closed(problem, state, label))
    }

    fn wants(&mut self, problem: &impl Problem<State = S>, state: &S, now: L, paid: bool) -> bool {
        delegate!(self.wants(problem, state, now, paid))
    }

    fn takes_claims(&self) -> bool {
        delegate!(self.takes_claims())
    }

    fn claim(&mut self, place: u64, label: L, paid: bool) -> bool {
        delegate!(self.claim(place, label, paid))
    }

    fn confirm(
        &mut self,
        problem: &impl Problem<State = S>,
        state: &S,
        label: L,
        is_valid: Option<bool>,
    ) {
        delegate!(self.confirm(problem, state, label, is_valid));
    }

    fn is_scattered(&self) -> bool {
        delegate!(self.is_scattered())
    }

    #[cfg(not(omit = "shift_kernel"))]
    fn record_numbered(
        &mut self,
        problem: &impl Problem<State = S>,
        numbers: impl Iterator<Item = u64>,
        label: L,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        delegate!(self.record_numbered(problem, numbers, label, budget))
    }

    fn is_stale(&self, problem: &impl Problem<State = S>, state: &S, label: L) -> bool {
        delegate!(self.is_stale(problem, state, label))
    }
}
