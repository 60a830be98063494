//! Hands a search of a few states to its kernel, in place of an engine.

use super::Starts;
use crate::cost::{Cost, Key, Keyed};
use crate::error::Outcome;
use crate::kernel::{TINY, Tiny};
use crate::limits::Budget;
use crate::problem::Problem;
use crate::space::{Bounds, SearchSpace};
use crate::store::{Table, ones};
use crate::strategy::{TINY_KERNEL, TINY_TABLE, is_plain};

/// Whether the kernel for tiny searches suits a problem, whatever its bounds.
pub(crate) const fn may_suit<Q: Problem>() -> bool {
    TINY_KERNEL && Bounds::<Q::State>::NUMBERED && Q::Cost::HAS_KEYS && is_plain::<Q::State>()
}

/// Whether it may answer a search. It looks at no limit but `max_cost`, so none may be near.
#[inline]
pub(crate) fn suits<Q: Problem>(
    problem: &Q,
    starts: &Starts<Q::State, Q::Cost>,
    budget: &Budget<'_>,
) -> bool {
    let is_free = budget.fuel() > TINY as u64 && budget.room() > TINY_TABLE;
    problem.bounds().combinations() <= TINY as u64
        && is_free
        && starts.pricing.is_none()
        && !starts.states.is_empty()
}

/// The cost of the nearest goal.
#[inline]
pub(crate) fn cost<S: SearchSpace, C: Cost>(
    problem: &impl Problem<State = S, Cost = C>,
    starts: &Starts<S, C>,
    is_goal: impl FnMut(&S) -> bool,
    budget: &mut Budget<'_>,
) -> Outcome<Option<C>> {
    { Tiny::NEW }.search(problem.view(), (&starts.states, starts.max_cost), is_goal, budget)
}

/// The cost of each state that a tiny search reaches.
#[inline]
pub(crate) fn distances<S: SearchSpace, C: Cost>(
    problem: &impl Problem<State = S, Cost = C>,
    starts: &Starts<S, C>,
    budget: &mut Budget<'_>,
) -> Outcome<Table<S, C>> {
    let (mut tiny, mut table) = (Tiny::NEW, Table::new());
    tiny.search(problem.view(), (&starts.states, starts.max_cost), |_| false, budget)?;
    table.flatten(problem.bounds(), problem.bounds().combinations(), size_of::<Key>(), budget)?;
    table.cells.fill_from_keys(&tiny.keys);
    // No cell holds the greatest key.
    for number in ones(tiny.reached).take_while(|_| tiny.dearest == Key::MAX) {
        let (state, cost) = (problem.bounds().state(number as u64), C::from_key(tiny.keys[number]));
        table.insert((&state, number as u64), cost, budget)?;
    }
    budget.spend(tiny.reached.count_ones().into(), 0.0).map(|()| table)
}
