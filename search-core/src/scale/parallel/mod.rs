//! Searches layer by layer on rayon's threads, where every move has a constant cost.

mod questions;
mod task;
mod visited;

use std::ops::Range;

use rayon::prelude::*;
use task::Task;
use visited::Visited;

use super::Schedule;
use crate::declare::{Declaration, Moves};
use crate::drive::Starts;
use crate::error::{Fault, Outcome};
use crate::limits::{Budget, Shared};
use crate::problem::Deadline;
use crate::store::Parent;

/// The most states that one task expands, so that a goal or an error soon ends the others.
const LONGEST_TASK: usize = 8192;

/// A declaration, and how its layers are shared out.
pub(crate) struct Threads<'a, 'w, S: Moves + 'w> {
    pub problem: &'a Declaration<'w, S>,
    /// The fewest states that are worth several threads.
    pub thick: usize,
}

/// What a question does with each layer, beside the threads that expand it.
trait Reader<S: Moves, P>: Send {
    fn read(&mut self, layer: &[(S, P)], cost: S::Cost, shared: &Shared<'_, '_>) -> Outcome;
}

/// Why the tasks of a turn end early.
enum Halt<S, P> {
    Goal((S, P)),
    Fault(Fault),
}

/// The states with their parents, of which the last is a goal, and the cost of that.
type Found<S, P> = (Vec<(S, P)>, <S as Moves>::Cost);

impl<'w, S: Moves + Send + Sync + 'w> Threads<'_, 'w, S>
where
    S::World<'w>: Sync,
{
    /// Searches until a goal is discovered, or nothing is left.
    fn search<P: Parent + Send + Sync>(
        &self,
        starts: &Starts<S, S::Cost>,
        goal: Option<&(dyn Fn(&S) -> bool + Sync)>,
        reader: &mut dyn Reader<S, P>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Option<Found<S, P>>> {
        let threads = rayon::current_num_threads();
        let (mut schedule, mut visited) =
            (Schedule::new(starts, S::__DECLARED, budget)?, Visited::new(threads));
        // The states in the order of discovery, less those that were dropped from the front.
        let (mut list, mut dropped) = (Vec::<(S, P)>::new(), 0);
        let mut unread: Option<(usize, S::Cost)> = None;
        loop {
            let Some(turn) = schedule.next_turn() else {
                let shared = Shared::new(budget, 1);
                unread
                    .map_or(Ok(()), |(first, cost)| reader.read(&list[first..], cost, &shared))?;
                return Ok(None);
            };
            let strategy = visited.review(&self.problem.bounds, budget)?;
            budget.note(strategy)?;
            let shared = Shared::new(budget, threads);
            let task = |places: Range<usize>| {
                let states = places.map(|place| (place, &list[place].0));
                let mut new = Task::run(self.problem, &visited, &turn, states, &shared)
                    .map_err(Halt::Fault)?;
                let Some(goal) = goal else { return Ok(new) };
                let mut share = shared.share(turn.progress());
                for (place, (state, _)) in new.iter().enumerate() {
                    if goal(state) {
                        return Err(Halt::Goal(new.swap_remove(place)));
                    }
                    share.tick().map_err(Halt::Fault)?;
                }
                Ok(new)
            };
            let mut read = || {
                unread
                    .take()
                    .map_or(Ok(()), |(first, cost)| reader.read(&list[first..], cost, &shared))
            };
            let [first, end] =
                [turn.states.start, turn.states.end].map(|it| it.saturating_sub(dropped) as usize);
            let (read, expanded) = if end - first < self.thick {
                (read(), task(first..end).map(|new| vec![new]))
            } else {
                let len = (end - first)
                    .div_ceil(16 * threads)
                    .clamp(self.thick.div_ceil(8), LONGEST_TASK);
                let tasks = (first..end).into_par_iter().step_by(len).with_max_len(1).panic_fuse();
                rayon::join(read, || tasks.map(|it| task(it..end.min(it + len))).collect())
            };
            read?;
            let new = match expanded {
                Ok(new) => new,
                Err(Halt::Fault(fault)) => return Err(fault),
                Err(Halt::Goal(goal)) => {
                    budget.push(&mut list, goal)?;
                    return Ok(Some((list, turn.cost()?)));
                }
            };

            let finished = schedule.first_needed().map_or(list.len(), |it| (it - dropped) as usize);
            if !P::KEPT && 4 * finished >= list.len() {
                list.drain(..finished);
                dropped += finished as u64;
            }
            let first = list.len();
            new.into_iter().try_for_each(|new| budget.append(&mut list, new))?;
            if list.len() > first {
                schedule.add(turn.cost()?, dropped + first as u64..dropped + list.len() as u64);
                unread = Some((first, turn.cost()?));
            }
        }
    }
}
