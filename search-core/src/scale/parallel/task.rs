//! One thread's part in a turn.

use super::visited::{Placed, Visited};
use crate::cost::Cost;
use crate::error::Outcome;
use crate::limits::{Share, Shared};
use crate::problem::{Deadline, Problem};
use crate::scale::Turn;
use crate::space::SearchSpace;
use crate::store::Parent;

/// How many results of one part are looked up together.
const BATCH: usize = 128;
/// From here a task waits for a part that another thread holds.
const LONGEST_BATCH: usize = 64 * BATCH;

pub(super) struct Task<'a, S, P> {
    visited: &'a Visited<S>,
    /// For each part of the table, the results that have not been looked up.
    batches: Vec<Vec<Placed<S, P>>>,
    /// The new states with their parents.
    new: Vec<(S, P)>,
}

impl<'a, S: SearchSpace, P: Parent> Task<'a, S, P> {
    /// Gives the new states among `starts`, and among the results of `states`, each with its place.
    pub fn run<'s, C: Cost>(
        problem: &impl Problem<State = S, Cost = C>,
        visited: &'a Visited<S>,
        turn: &Turn<'_, S, C>,
        states: impl Iterator<Item = (usize, &'s S)>,
        shared: &Shared<'_, '_>,
    ) -> Outcome<Vec<(S, P)>>
    where
        S: 's,
    {
        let batches = (0..visited.parts()).map(|_| Vec::new()).collect();
        let mut task = Self { visited, batches, new: Vec::new() };
        let share = &mut shared.share(turn.progress());
        for &start in &turn.starts {
            task.offer(problem, start.clone(), P::ROOT, true, share)?;
        }
        for (place, state) in states {
            problem.successors(
                state,
                turn.now,
                Some(turn.step),
                share,
                #[cfg_attr(not(debug_assertions), inline(always))]
                |next, _, share| task.offer(problem, next, P::at(place), false, share),
            )?;
            share.tick()?;
        }
        (0..visited.parts()).try_for_each(|part| task.look_up(part, true, share))?;
        share.report().map(|()| task.new)
    }

    #[inline(always)]
    fn offer(
        &mut self,
        problem: &impl Problem<State = S>,
        state: S,
        parent: P,
        is_start: bool,
        share: &mut Share<'_, '_, '_>,
    ) -> Outcome {
        let placed = self.visited.place(problem, &state);
        let Some((part, place)) = placed.filter(|_| is_start || problem.is_valid(&state)) else {
            return Ok(());
        };
        self.batches[part].push((state, parent, place));
        let len = self.batches[part].len();
        if len.is_multiple_of(BATCH) {
            self.look_up(part, len >= LONGEST_BATCH, share)
        } else {
            Ok(())
        }
    }

    #[inline(never)]
    fn look_up(&mut self, part: usize, waits: bool, share: &mut Share<'_, '_, '_>) -> Outcome {
        let batch = &mut self.batches[part];
        if batch.is_empty() || !self.visited.discover(part, batch, waits, share.shared)? {
            return Ok(());
        }
        let len = self.new.len() + batch.len();
        if len > self.new.capacity() {
            share.shared.with(|budget| budget.reserve(&mut self.new, len + len / 2))?;
        }
        share.count(batch.len() as u64)?;
        self.new.extend(batch.drain(..).map(|(state, parent, _)| (state, parent)));
        Ok(())
    }
}
