//! The best cost known for each state, for the engines that may find a better one later.

use super::sieve::Sieve;
use super::{Context, Hit, Link, Trail};
use crate::cost::{Key, Keyed, overflow};
use crate::error::Outcome;
use crate::limits::bytes;
use crate::moves::{Moves, costs};
use crate::space::Bounds;
use crate::table::{Offered, Table};

pub(crate) struct Labels<S: Moves> {
    pub table: Table<S>,
    pub trail: Trail<S>,
    overflows: Overflows<S>,
    /// Whether any label has fallen. None does where a move's cost depends on its result alone.
    lowered: bool,
    /// Room for a [`Sieve`].
    results: Vec<(Hit<S>, u64)>,
}

impl<S: Moves> Labels<S> {
    /// Whether a [`Sieve`] can ever run.
    pub const SIEVED: bool =
        Bounds::<S>::NUMBERED && (!S::Cost::WHOLE || costs::<S>().most < 1 << 31);

    /// Labels the starts with 0, and passes each to `queue` once.
    pub fn new(
        cx: &mut Context<'_, '_, S>,
        starts: Vec<S>,
        mut trail: Trail<S>,
        mut queue: impl FnMut(S, Link) -> Outcome,
    ) -> Outcome<Self> {
        let mut table = Table::new(&cx.problem.bounds, &mut cx.budget);
        for start in starts {
            if table.insert(&start, 0, |_| true, &mut cx.budget)? {
                cx.budget.discover(1)?;
                let link = trail.add(&start, Trail::<S>::ROOT)?;
                queue(start, link)?;
            }
        }
        Ok(Self {
            table,
            trail,
            overflows: Overflows::default(),
            lowered: false,
            results: Vec::new(),
        })
    }

    /// Whether no cheaper way to the state was found since it was queued.
    #[inline(always)]
    pub fn is_current(&self, hit: &Hit<S>) -> bool {
        !self.lowered || self.table.get(&hit.state) == Some(hit.cost)
    }

    /// Tries each move from some states of equal cost, and passes `queue` the states whose labels
    /// it lowers by more than `margin`.
    #[inline(always)]
    pub fn relax(
        &mut self,
        Context { problem, budget }: &mut Context<'_, '_, S>,
        batch: &[Hit<S>],
        margin: Key,
        mut queue: impl FnMut(Hit<S>) -> Outcome,
    ) -> Outcome {
        let Self { table, trail, overflows, lowered, results } = self;
        let Some(now) = batch.first().map(|from| from.cost) else { return Ok(()) };
        // Where no sum can overflow, exceed the limit or outgrow a cell, none needs checking.
        let dearest = S::Cost::add_keys(now, const { costs::<S>().most });
        if Self::SIEVED && dearest.is_some_and(|it| it <= table.most() && budget.affords(it)) {
            let sieve = Sieve { problem, batch, margin, results, trail: &mut *trail, lowered };
            match table.cells() {
                (cells, 2) if S::Cost::WHOLE => {
                    return budget.discover(sieve.relax::<2>(cells, queue)?);
                }
                (cells, 4) if S::Cost::WHOLE => {
                    return budget.discover(sieve.relax::<4>(cells, queue)?);
                }
                (cells, 8) if const { !S::Cost::WHOLE } => {
                    return budget.discover(sieve.relax::<8>(cells, queue)?);
                }
                _ => {}
            }
        }
        for from in batch {
            problem.expand(
                &from.state,
                now,
                None,
                #[inline(always)]
                |next, step, _| {
                    let Some(cost) = S::Cost::add_keys(now, step) else {
                        overflows.note(next, now, step);
                        return Ok(());
                    };
                    if !budget.affords(cost) {
                        return Ok(());
                    }
                    let (valid, lowers) =
                        (|it: &S| problem.valid(it), |label| cost + margin < label);
                    match table.offer(&next, cost, valid, Some(lowers), budget)? {
                        Offered::Refused => return Ok(()),
                        Offered::New => budget.discover(1)?,
                        Offered::Replaced => *lowered = true,
                    }
                    let link = trail.add(&next, from.link)?;
                    queue(Hit { state: next, cost, link })
                },
            )?;
        }
        Ok(())
    }

    /// To be called when the queue has run out.
    pub fn check_overflows(&self, cx: &Context<'_, '_, S>) -> Outcome {
        self.overflows.check(cx, &self.table)
    }

    pub fn bytes(&self) -> usize {
        self.trail.bytes() + self.overflows.bytes() + bytes(&self.results)
    }
}

/// The moves whose sums overflowed. They matter only if nothing else reaches their states.
pub(super) struct Overflows<S>(Vec<(S, Key, Key)>);

impl<S> Default for Overflows<S> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<S: Moves> Overflows<S> {
    #[cold]
    pub fn note(&mut self, state: S, now: Key, step: Key) {
        self.0.push((state, now, step));
    }

    pub fn check(&self, cx: &Context<'_, '_, S>, reached: &Table<S>) -> Outcome {
        let lost = |state| reached.get(state).is_none() && cx.problem.admits(state);
        match self.0.iter().find(|(state, ..)| cx.budget.max_cost.is_none() && lost(state)) {
            Some(&(_, now, step)) => Err(overflow::<S::Cost>(now, step)),
            None => Ok(()),
        }
    }

    pub fn bytes(&self) -> usize {
        bytes(&self.0)
    }
}
