//! Lowers labels in a flat table whose cells have a known width.
//!
//! Whether a move lowers a label is a coin toss for the processor. So all moves run first, without
//! that branch, and note in a word which of their results are worth a second look.

use super::bits::ones;
use super::{Hit, Trail};
use crate::cost::{Key, Keyed};
use crate::error::Outcome;
use crate::moves::{Moves, Problem};
use crate::table::{Cells, Offered};

pub(super) struct Sieve<'a, 'w, S: Moves> {
    pub problem: &'a Problem<'w, S>,
    /// States of equal cost, whose sums with any move fit the cells and the limits.
    pub batch: &'a [Hit<S>],
    pub margin: Key,
    /// Each result with its parent's link, and its number.
    pub results: &'a mut Vec<(Hit<S>, u64)>,
    pub trail: &'a mut Trail<S>,
}

impl<S: Moves> Sieve<'_, '_, S> {
    /// Says how many states were new.
    #[inline(always)]
    pub fn relax<const WIDTH: usize>(
        self,
        cells: &mut [u8],
        mut queue: impl FnMut(Hit<S>) -> Outcome,
    ) -> Outcome<usize> {
        let Self { problem, batch, margin, results, trail } = self;
        let hopeful = sift::<S, WIDTH>(problem, batch, &Cells::new(cells), results)?;
        let (mut cells, mut new) = (Cells::<WIDTH>::new(cells), 0);
        for index in ones(hopeful).chain(64..results.len()) {
            let (Hit { state, cost, link }, number) = results[index].clone();
            match cells.lower(number, cost, margin, || problem.valid(&state)) {
                Offered::Refused => continue,
                offered => new += usize::from(offered == Offered::New),
            }
            let link = trail.add(&state, link)?;
            queue(Hit { state, cost, link })?;
        }
        Ok(new)
    }
}

/// Lists the results of the moves, and gives a bit for each of the first 64 that would lower a label.
#[inline(never)]
fn sift<S: Moves, const WIDTH: usize>(
    problem: &Problem<'_, S>,
    batch: &[Hit<S>],
    cells: &Cells<'_, WIDTH>,
    results: &mut Vec<(Hit<S>, u64)>,
) -> Outcome<u64> {
    let mut hopeful = 0;
    results.clear();
    for from in batch {
        problem.expand(
            &from.state,
            from.cost,
            None,
            #[inline(always)]
            |state, step, _| {
                let Some(number) = problem.bounds.number(&state) else { return Ok(()) };
                let cost = if S::Cost::WHOLE {
                    from.cost + step
                } else {
                    S::Cost::add_keys(from.cost, step).unwrap_or(S::Cost::MAX_KEY)
                };
                hopeful |=
                    u64::from(cells.is_above(number, cost)).wrapping_shl(results.len() as u32);
                results.push((Hit { state, cost, link: from.link }, number));
                Ok(())
            },
        )?;
    }
    Ok(hopeful)
}
