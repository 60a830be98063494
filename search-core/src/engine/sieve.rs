//! Lowers labels in a flat table whose cells have a known width.
//!
//! Whether a move lowers a label is a coin toss for the processor. So all moves run first, without
//! that branch, and note in a word which of their results are worth a second look.

use super::bits::{BITS, ones};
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
    pub lowered: &'a mut bool,
}

impl<S: Moves> Sieve<'_, '_, S> {
    /// Says how many states were new.
    #[inline(always)]
    pub fn relax<const WIDTH: usize>(
        self,
        cells: &mut [u8],
        mut queue: impl FnMut(Hit<S>) -> Outcome,
    ) -> Outcome<usize> {
        let Self { problem, mut batch, margin, results, trail, lowered } = self;
        let mut new = 0;
        while !batch.is_empty() {
            let hopeful;
            (hopeful, batch) = sift::<S, WIDTH>(problem, batch, &Cells::new(cells), results)?;
            let mut cells = Cells::<WIDTH>::new(cells);
            for index in ones(hopeful).chain(BITS..results.len()) {
                let (Hit { state, cost, link }, number) = results[index].clone();
                match cells.lower(number, cost, margin, || problem.valid(&state)) {
                    Offered::Refused => continue,
                    Offered::New => new += 1,
                    Offered::Replaced => *lowered = true,
                }
                let link = trail.add(&state, link)?;
                queue(Hit { state, cost, link })?;
            }
        }
        Ok(new)
    }
}

/// Lists the results of as many states as seem to fit a word, and of any excess only the hopeful
/// ones: those that would lower a label. Gives a bit for each hopeful one, and the states left over.
#[inline(never)]
fn sift<'a, S: Moves, const WIDTH: usize>(
    problem: &Problem<'_, S>,
    mut batch: &'a [Hit<S>],
    cells: &Cells<'_, WIDTH>,
    results: &mut Vec<(Hit<S>, u64)>,
) -> Outcome<(u64, &'a [Hit<S>])> {
    let mut hopeful = 0;
    results.clear();
    while let Some(from) = batch.split_off_first() {
        let before = results.len();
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
                let lowers = cells.is_above(number, cost);
                if results.len() < BITS {
                    hopeful |= u64::from(lowers) << results.len();
                } else if !lowers {
                    return Ok(());
                }
                results.push((Hit { state, cost, link: from.link }, number));
                Ok(())
            },
        )?;
        if 2 * results.len() - before > BITS {
            break;
        }
    }
    Ok((hopeful, batch))
}
