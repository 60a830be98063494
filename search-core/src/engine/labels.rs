//! The best cost known for each state, for the engines that may find a better one later.

use super::{Context, Hit, Link, Trail};
use crate::cost::{Key, Keyed, overflow};
use crate::error::Outcome;
use crate::limits::bytes;
use crate::moves::{Moves, Problem, costs};
use crate::space::Bounds;
use crate::table::{Cells, Offered, Table};

pub(crate) struct Labels<S: Moves> {
    pub table: Table<S>,
    pub trail: Trail<S>,
    overflows: Overflows<S>,
}

impl<S: Moves> Labels<S> {
    /// Whether [`quick`] can ever run.
    const QUICK: bool = Bounds::<S>::NUMBERED && (!S::Cost::WHOLE || costs::<S>().most < 1 << 31);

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
        Ok(Self { table, trail, overflows: Overflows::default() })
    }

    /// Whether no cheaper way to the state was found since it was queued.
    #[inline(always)]
    pub fn is_current(&self, hit: &Hit<S>) -> bool {
        self.table.get(&hit.state) == Some(hit.cost)
    }

    /// Tries each move from a state, and passes `queue` the states whose labels it lowers by
    /// more than `margin`.
    #[inline(always)]
    pub fn relax(
        &mut self,
        Context { problem, budget }: &mut Context<'_, '_, S>,
        from: &Hit<S>,
        margin: Key,
        mut queue: impl FnMut(Hit<S>) -> Outcome,
    ) -> Outcome {
        let Self { table, trail, overflows } = self;
        // Where no sum can overflow, exceed the limit or outgrow a cell, none needs checking.
        let dearest = S::Cost::add_keys(from.cost, const { costs::<S>().most });
        if Self::QUICK && dearest.is_some_and(|it| it <= table.most() && budget.affords(it)) {
            let lowered = (&mut *trail, &mut queue);
            match table.cells() {
                (cells, 2) if S::Cost::WHOLE => {
                    return budget.discover(quick::<S, 2>(problem, cells, from, margin, lowered)?);
                }
                (cells, 4) if S::Cost::WHOLE => {
                    return budget.discover(quick::<S, 4>(problem, cells, from, margin, lowered)?);
                }
                (cells, 8) if const { !S::Cost::WHOLE } => {
                    return budget.discover(quick::<S, 8>(problem, cells, from, margin, lowered)?);
                }
                _ => {}
            }
        }
        problem.expand(
            &from.state,
            from.cost,
            None,
            #[inline(always)]
            |next, step, _| {
                let Some(cost) = S::Cost::add_keys(from.cost, step) else {
                    overflows.note(next, from.cost, step);
                    return Ok(());
                };
                if !budget.affords(cost) {
                    return Ok(());
                }
                let (valid, lowers) = (|it: &S| problem.valid(it), |label| cost + margin < label);
                match table.offer(&next, cost, valid, Some(lowers), budget)? {
                    Offered::Refused => return Ok(()),
                    Offered::New => budget.discover(1)?,
                    Offered::Replaced => {}
                }
                let link = trail.add(&next, from.link)?;
                queue(Hit { state: next, cost, link })
            },
        )
    }

    /// To be called when the queue has run out.
    pub fn check_overflows(&self, cx: &Context<'_, '_, S>) -> Outcome {
        self.overflows.check(cx, &self.table)
    }

    pub fn bytes(&self) -> usize {
        self.trail.bytes() + self.overflows.bytes()
    }
}

/// [`Labels::relax`] on cells of a known width. Says how many states were new.
#[inline(always)]
fn quick<S: Moves, const WIDTH: usize>(
    problem: &Problem<'_, S>,
    cells: &mut [u8],
    from: &Hit<S>,
    margin: Key,
    (trail, queue): (&mut Trail<S>, &mut impl FnMut(Hit<S>) -> Outcome),
) -> Outcome<usize> {
    let (mut cells, mut new) = (Cells::<WIDTH>::new(cells), 0);
    problem.expand(
        &from.state,
        from.cost,
        None,
        #[inline(always)]
        |next, step, _| {
            let Some(number) = problem.bounds.number(&next) else { return Ok(()) };
            let cost = if S::Cost::WHOLE {
                from.cost + step
            } else {
                S::Cost::add_keys(from.cost, step).unwrap_or(S::Cost::MAX_KEY)
            };
            match cells.lower(number, cost, margin, || problem.valid(&next)) {
                Offered::Refused => return Ok(()),
                offered => new += usize::from(offered == Offered::New),
            }
            let link = trail.add(&next, from.link)?;
            queue(Hit { state: next, cost, link })
        },
    )?;
    Ok(new)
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
