//! A worker that keeps two bits for each state, and owns every so many blocks of their numbers.

use super::mesh::{NOWHERE, News, Rounds};
use super::{Process, ROUND};
use crate::declare::Moves;
use crate::error::Outcome;
use crate::problem::{Deadline, Problem};
use crate::scale::Tally;
use crate::scale::census::Discovered;
use crate::store::{BLOCK, TwoBits};

impl<'w, S: Moves + 'w> Process<'_, 'w, '_, S> {
    /// Counts the states, whose bounds have `count` numbers.
    pub(super) fn count_in_two_bits(
        &self,
        count: u64,
        rounds: &mut Rounds<'_, '_, '_, S>,
    ) -> Outcome<Tally<S, S::Cost>> {
        let (index, workers) = (rounds.mesh.index(), rounds.mesh.workers() as u64);
        // A state's owner, and its number in that owner's table.
        let locate = |state: &S| {
            let number = self.problem.number(state)?;
            let block = number / BLOCK;
            Some(((block % workers) as usize, block / workers * BLOCK + number % BLOCK))
        };
        let state = |own: u64| {
            self.problem.state((own / BLOCK * workers + index as u64) * BLOCK + own % BLOCK)
        };

        let shared = rounds.shared;
        let mut table = shared.with(|budget| {
            budget.note("BFS across processes; no queue; two bits a state")?;
            TwoBits::new(count.div_ceil(BLOCK * workers) * BLOCK, false, budget)
        })?;
        let (mut schedule, mut tally) = (self.schedule(shared)?, Tally::NONE);
        while let Some(mut turn) = schedule.next_turn() {
            let (regions, mut new) = (table.next_layer(), Discovered::default());
            let mut layer = regions.into_iter().flat_map(|region| table.take(region));
            let news = rounds.turn(turn.progress(), |inbox, parcels, share| {
                let discovered =
                    inbox.into_iter().map(|mut it| new.enter(&table, &mut it.words)).sum();
                let mut work = turn.starts.len();
                let starts = turn.starts.drain(..).filter_map(locate);
                parcels[index].words.extend(starts.filter(|it| it.0 == index).map(|it| it.1));
                for own in layer.by_ref() {
                    self.problem.successors(&state(own), turn.now, None, share, |next, _, _| {
                        if let Some((owner, own)) =
                            locate(&next).filter(|_| self.problem.is_valid(&next))
                        {
                            parcels[owner].words.push(own);
                            work += 1;
                        }
                        Ok(())
                    })?;
                    share.tick()?;
                    work += 1;
                    if work >= ROUND {
                        break;
                    }
                }
                Ok(News { is_busy: work > 0, discovered, goal: NOWHERE })
            })?;
            if news.discovered > 0 {
                let samples = new.samples.iter().map(|&own| state(own));
                shared.with(|budget| tally.add(turn.cost()?, news.discovered, samples, budget))?;
                schedule.add(turn.cost()?, 0..0);
            }
        }
        Ok(tally)
    }
}
