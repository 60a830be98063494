//! A worker that keeps its states in a hash table, and owns them by their hashes.

use super::mesh::{Address, NOWHERE, News, Parcel, Rounds};
use super::{Gathered, Process, ROUND, SharedGoal};
use crate::declare::Moves;
use crate::error::Outcome;
use crate::limits::{Share, lock};
use crate::problem::{Deadline, Problem};
use crate::scale::Tally;
use crate::store::{Hashed, StateHash};

/// How many states the table is asked for at once.
const BATCH: usize = 128;

/// The states that one worker owns.
struct Shard<S> {
    /// The address of its first state.
    first: Address,
    table: Hashed<S, ()>,
    /// For each state, where a path is asked for.
    parents: Vec<Address>,
}

impl<S: Moves> Shard<S> {
    /// Enters the states of some parcels, and tests the new ones until one is a goal.
    fn absorb(
        &mut self,
        parcels: Vec<Parcel<S>>,
        goal: Option<&SharedGoal<'_, S>>,
        share: &mut Share<'_, '_, '_>,
    ) -> Outcome<Address> {
        let (hasher, before, shared) = (StateHash::new(), self.table.len(), share.shared);
        let mut arrivals = parcels.into_iter().flat_map(|Parcel { words, states, .. }| {
            states.into_iter().zip(words.into_iter().chain(std::iter::repeat(NOWHERE)))
        });
        let mut batch = Vec::with_capacity(BATCH);
        loop {
            batch.extend(arrivals.by_ref().take(BATCH).map(|(state, parent)| {
                let hash = hasher.hash(&state);
                (state, parent, hash)
            }));
            if batch.is_empty() {
                break;
            }
            self.table.discover(&mut batch, shared)?;
            if goal.is_some() {
                let len = self.table.len();
                if len > self.parents.capacity() {
                    shared.with(|budget| budget.reserve(&mut self.parents, len + len / 2))?;
                }
                self.parents.extend(batch.iter().map(|&(_, parent, _)| parent));
            }
            batch.clear();
        }
        let Some(mut is_goal) = goal.map(lock) else { return Ok(NOWHERE) };
        for place in before..self.table.len() {
            if is_goal(self.table.state(place)) {
                return Ok(self.first + place as Address);
            }
            share.tick()?;
        }
        Ok(NOWHERE)
    }

    /// The states from a start to `goal`. Each owner in turn tells all the part that it knows.
    fn trace(&self, mut goal: Address, rounds: &mut Rounds<'_, '_, '_, S>) -> Outcome<Vec<S>> {
        let mut route = Vec::new();
        while goal != NOWHERE {
            let (owner, mut part) = ((goal >> 32) as usize, Vec::new());
            while goal >> 32 == self.first >> 32 {
                part.push(self.table.state(goal as u32 as usize).clone());
                goal = self.parents[goal as u32 as usize];
            }
            let told = rounds.broadcast(goal, part)?.swap_remove(owner);
            route.extend(told.states);
            goal = told.report[0];
        }
        route.reverse();
        Ok(route)
    }
}

impl<'w, S: Moves + 'w> Process<'_, 'w, '_, S> {
    /// Searches until a goal is found, nothing is left, or the trial is over.
    pub(super) fn search_hashed(&self, rounds: &mut Rounds<'_, '_, '_, S>) -> Outcome<Gathered<S>> {
        let (index, workers, shared) = (rounds.mesh.index(), rounds.mesh.workers(), rounds.shared);
        let hash = rounds.mesh.hasher();
        let owner = |state: &S| (((hash(state) >> 32) * workers as u64) >> 32) as usize;
        let mut own =
            Shard { first: (index as Address) << 32, table: Hashed::new(), parents: Vec::new() };
        let (mut schedule, mut tally) = (self.schedule(shared)?, Tally::NONE);
        while let Some(mut turn) = schedule.next_turn().filter(|_| rounds.trial > 0) {
            shared.with(|budget| budget.note("layers across processes; no queue; hashed"))?;
            let first = own.table.len();
            let news = rounds.turn(turn.progress(), |inbox, parcels, share| {
                let before = own.table.len();
                let goal = own.absorb(inbox, self.goal, share)?;
                let mut work = turn.starts.len();
                parcels[index]
                    .states
                    .extend(turn.starts.drain(..).filter(|it| owner(it) == index).cloned());
                for place in turn.states.by_ref() {
                    let from = own.table.state(place as usize);
                    self.problem.successors(
                        from,
                        turn.now,
                        Some(turn.step),
                        share,
                        |next, _, _| {
                            if self.problem.admits(&next) {
                                let parcel = &mut parcels[owner(&next)];
                                parcel.words.extend(self.goal.map(|_| own.first + place));
                                parcel.states.push(next);
                                work += 1;
                            }
                            Ok(())
                        },
                    )?;
                    share.tick()?;
                    work += 1;
                    if work >= ROUND {
                        break;
                    }
                }
                Ok(News { is_busy: work > 0, discovered: (own.table.len() - before) as u64, goal })
            })?;

            let layer = first..own.table.len();
            if news.discovered > 0 {
                let samples = layer.clone().map(|place| own.table.state(place).clone());
                shared.with(|budget| tally.add(turn.cost()?, news.discovered, samples, budget))?;
                schedule.add(turn.cost()?, layer.start as u64..layer.end as u64);
            }
            if news.goal != NOWHERE {
                return Ok(Gathered { tally, route: own.trace(news.goal, rounds)? });
            }
        }
        Ok(Gathered { tally, route: Vec::new() })
    }
}
